#include "tile_view.h"

#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 200, MOST_ROWS = 130, EXCERPT_COLUMNS = 48, EXCERPT_ROWS = 15 };

/* Takes the library's text of a map: a line a row. */
typedef struct map_text {
    char *characters;
    size_t size, capacity;
    mw_output output;
} map_text;

static bool take_text(void *user, const char *path, const void *data, size_t size) {
    map_text *text = user;
    (void)path;
    TRY(size <= text->capacity - text->size);
    memcpy(text->characters + text->size, data, size);
    text->size += size;
    return true;
}

static bool text_open(map_text *text, const request *request, const mw_tile_map *map) {
    *text =
        (map_text){.capacity = ((size_t)map->columns + 1) * (size_t)map->rows, .output = request_output(request)};
    text->output.write = take_text, text->output.user = text;
    return (text->characters = calloc(text->capacity + 1, 1)) != NULL;
}

static const char *colour_of(char character) {
    static const char *const colours[][2] = {{"#+-|", "37;100"}, {".", "90"},      {"~", "93;41"}, {"^v", "91"},
                                             {"S", "1;92"},      {"G", "1;95"},    {"KD", "1;93"}, {"C", "1;96"},
                                             {"*o", "92"},       {"!@", "1;97;41"}};
    for (size_t i = 0; i < sizeof colours / sizeof colours[0]; i++)
        if (strchr(colours[i][0], character)) return colours[i][1];
    return "0";
}

static void print_row(const char *row, int32_t length) {
    bool has_colour = system_output_has_colour();
    for (int32_t x = 0; x < length; x++) {
        if (has_colour && (x == 0 || row[x] != row[x - 1])) printf("\033[0;%sm", colour_of(row[x]));
        putchar(row[x]);
    }
    puts(has_colour ? "\033[0m" : "");
}

void tile_view_print_level(const request *request, const mw_level *level) {
    const mw_tile_map *map = level->tile_map;
    const char *path = "map.txt";
    map_text text;
    if (map->columns > MOST_COLUMNS || map->rows > MOST_ROWS) {
        printf("The map of %d x %d tiles is too large to show here; add -o map.png or -o map.txt.\n", map->columns,
               map->rows);
        return;
    }
    if (text_open(&text, request, map) && mw_level_write(level, &path, 1, &text.output, NULL, NULL) == MW_OK)
        for (int32_t y = 0; y < map->rows; y++) print_row(text.characters + y * (map->columns + 1), map->columns);
    free(text.characters);
}

/* The first of `count` places round `middle`, among `all`. */
static int32_t window_start(int32_t middle, int32_t count, int32_t all) {
    int32_t first = middle - count / 2;
    return first < 0 ? 0 : first + count > all ? all - count : first;
}

static void print_excerpt(const mw_tile_map *map, const char *text, int32_t x, int32_t y) {
    int32_t columns = map->columns < EXCERPT_COLUMNS ? map->columns : EXCERPT_COLUMNS;
    int32_t rows = map->rows < EXCERPT_ROWS ? map->rows : EXCERPT_ROWS;
    int32_t left = window_start(x, columns, map->columns), top = window_start(y, rows, map->rows);
    printf("%*s| x %d\n", 8 + x - left, "", x);
    for (int32_t row = top; row < top + rows; row++) {
        printf("%5d %c ", row, row == y ? '>' : ' ');
        print_row(text + (size_t)row * ((size_t)map->columns + 1) + (size_t)left, columns);
    }
}

void tile_view_print_fault(const request *request, const mw_report *report) {
    const mw_tile_map *map = report->tile_map;
    const mw_finding *fault = report->findings, *end = fault + report->finding_count;
    while (fault < end && (fault->severity != MW_SEVERITY_FAULT || !fault->id)) fault++;
    const char *path = "map.txt";
    map_text text;
    if (fault == end || !text_open(&text, request, map)) return;
    if (mw_report_write(report, &path, 1, &text.output, NULL, NULL) == MW_OK) {
        const char *trap = strchr(text.characters, '@');
        int32_t at = trap ? (int32_t)(trap - text.characters) : 0;
        print_excerpt(map, text.characters, trap ? at % (map->columns + 1) : (int32_t)fault->position[0],
                      trap ? at / (map->columns + 1) : (int32_t)(map->rows - fault->position[1]));
        if (trap) puts("        @ stuck here, o the way there, ! stuck there too");
    }
    free(text.characters);
}
