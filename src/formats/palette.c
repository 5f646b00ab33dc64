/* Colours are chosen by k-means over the cells of a coarse colour cube, each new one starting at the cell that is
 * worst served. A cell counts by the root of its pixels, so that a small key keeps its colour beside acres of rock.
 */
#include "formats/palette.h"

#include <math.h>
#include <string.h>

enum { CELL_COUNT = 1 << 15, ROUNDS = 4 };

typedef struct cell {
    double colour[3], weight;
    double distance; /* squared, to the nearest colour of the palette */
    uint32_t nearest;
} cell;

typedef struct palette {
    LIST(cell) cells;
    uint32_t *cell_of; /* for each place in the cube: 0 if it is empty, or its cell's index and 1 */
    double colours[256][3];
    uint32_t count;
} palette;

static size_t place_of(const uint8_t *pixel) {
    return (size_t)(pixel[0] >> 3) << 10 | (size_t)(pixel[1] >> 3) << 5 | (size_t)(pixel[2] >> 3);
}

static bool gather_cells(arena *arena, palette *palette, const uint8_t *pixels, size_t count) {
    TRY(ALLOCATE(arena, palette->cell_of, CELL_COUNT));
    for (const uint8_t *pixel = pixels; pixel < pixels + 3 * count; pixel += 3) {
        uint32_t *number = &palette->cell_of[place_of(pixel)];
        if (*number == 0) {
            TRY(LIST_PUSH(arena, palette->cells, (cell){.distance = 1e9}));
            *number = (uint32_t)palette->cells.count;
        }
        cell *cell = &palette->cells.items[*number - 1];
        for (int channel = 0; channel < 3; channel++) cell->colour[channel] += pixel[channel];
        cell->weight++;
    }
    for (size_t i = 0; i < palette->cells.count; i++) {
        cell *cell = &palette->cells.items[i];
        for (int channel = 0; channel < 3; channel++) cell->colour[channel] /= cell->weight;
        cell->weight = sqrt(cell->weight);
    }
    return true;
}

/* Gives the colour every cell that is nearer to it than to its own. */
static void offer_colour(palette *palette, uint32_t index) {
    const double *colour = palette->colours[index];
    for (size_t i = 0; i < palette->cells.count; i++) {
        cell *cell = &palette->cells.items[i];
        double red = cell->colour[0] - colour[0], green = cell->colour[1] - colour[1],
               blue = cell->colour[2] - colour[2], distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
        if (distance < cell->distance) cell->distance = distance, cell->nearest = index;
    }
}

static bool add_colour(palette *palette) {
    const cell *worst = NULL;
    for (size_t i = 0; i < palette->cells.count; i++) {
        const cell *cell = &palette->cells.items[i];
        if (cell->distance * cell->weight > (worst ? worst->distance * worst->weight : 0)) worst = cell;
    }
    TRY(worst);
    memcpy(palette->colours[palette->count], worst->colour, sizeof worst->colour);
    offer_colour(palette, palette->count++);
    return true;
}

static void centre_colours(palette *palette) {
    double sums[256][4] = {{0}};
    for (size_t i = 0; i < palette->cells.count; i++) {
        cell *cell = &palette->cells.items[i];
        for (int channel = 0; channel < 3; channel++)
            sums[cell->nearest][channel] += cell->colour[channel] * cell->weight;
        sums[cell->nearest][3] += cell->weight;
        cell->distance = 1e9;
    }
    for (uint32_t i = 0; i < palette->count; i++) {
        for (int channel = 0; channel < 3 && sums[i][3] > 0; channel++)
            palette->colours[i][channel] = sums[i][channel] / sums[i][3];
        offer_colour(palette, i);
    }
}

bool palette_write_png(arena *arena, sink *sink, const bitmap *picture, uint32_t most_colours) {
    size_t pixel_count = (size_t)picture->width * picture->height;
    palette *palette;
    uint8_t *indices, colours[256 * 3];
    TRY(ALLOCATE(arena, palette, 1) && ALLOCATE_RAW(arena, indices, pixel_count) &&
        gather_cells(arena, palette, picture->pixels, pixel_count));
    while (palette->count < most_colours && add_colour(palette)) continue;
    for (int round = 0; round < ROUNDS; round++) centre_colours(palette);

    for (uint32_t i = 0; i < 3 * palette->count; i++) colours[i] = (uint8_t)(palette->colours[i / 3][i % 3] + 0.5);
    for (size_t i = 0; i < pixel_count; i++)
        indices[i] = (uint8_t)palette->cells.items[palette->cell_of[place_of(picture->pixels + 3 * i)] - 1].nearest;
    png_encoder *encoder =
        png_encoder_open_indexed(arena, sink, picture->width, picture->height, colours, palette->count);
    return encoder && png_encoder_add_rows(encoder, indices, picture->height);
}
