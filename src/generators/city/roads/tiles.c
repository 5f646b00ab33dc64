/* The user's own patterns: read from their drawings, laid side by side and stitched together. */
#include "generators/city/roads/draft.h"

#include <string.h>

/* A place is a column and a row: of characters while the drawings are read, and of junctions after that. */
typedef struct tile_node {
    uint32_t place[2];
    bool is_ring;
} tile_node;

typedef struct tile_edge {
    uint32_t places[2][2];
    uint8_t lanes[2];
} tile_edge;

typedef struct road_tile {
    LIST(tile_node) nodes;
    LIST(tile_edge) edges;
} road_tile;

typedef struct road_tiles {
    road_tile *tiles;
    double *weights;
    uint32_t size[2]; /* junctions of the largest */
} road_tiles;

typedef struct drawing {
    char *cells; /* row after row, with a blank border. A street's characters are blanked as it is read */
    uint32_t width, height;
} drawing;

enum { MOST_CHARACTERS = 4096 /* along a side */ };

static bool read_cells(arena *arena, const road_tile_options *options, drawing *drawing) {
    *drawing = (struct drawing){.width = 2, .height = 3};
    uint32_t x = 1, y = 1;
    for (const char *at = options->drawing; *at; at++) {
        x = *at == '\n' ? 1 : x + 1;
        drawing->height += *at == '\n';
        if (x + 1 > drawing->width) drawing->width = x + 1;
    }
    if (drawing->width > MOST_CHARACTERS || drawing->height > MOST_CHARACTERS)
        return fail_at(arena->context, options->source, "a tile has at most %d characters each way; split it up",
                       MOST_CHARACTERS - 3);
    TRY(ALLOCATE(arena, drawing->cells, (size_t)drawing->width * drawing->height));
    x = 1;
    for (const char *at = options->drawing; *at; at++) {
        if (*at == '\t') {
            at += strspn(at, " \t") - 1;
            if (strchr("\r\n", at[1])) continue;
            return fail_at(arena->context, options->source, "line %u of this tile has a tab; draw with spaces", y);
        }
        if (!strchr(" .\r\n", *at)) drawing->cells[y * drawing->width + x] = *at;
        x = *at == '\n' ? 1 : x + 1;
        y += *at == '\n';
    }
    return true;
}

static bool is_node(char cell) {
    return cell && strchr("+oO", cell);
}

/* The streets that lead right or down from a node. */
static bool read_edges(arena *arena, const city_options *options, drawing *drawing, const uint32_t from[2],
                       road_tile *tile) {
    static const struct {
        int step[2];
        const char *characters;
    } ways[] = {{{1, 0}, "-=<>"}, {{0, 1}, "|Hh^vV"}, {{1, 1}, "\\"}, {{-1, 1}, "/"}};
    for (size_t w = 0; w < COUNT_OF(ways); w++) {
        int stride = ways[w].step[1] * (int)drawing->width + ways[w].step[0], length = 1;
        char *start = drawing->cells + from[1] * drawing->width + from[0], *at = start + stride;
        tile_edge edge = {{{from[0], from[1]}}, {1, 1}};
        for (; *at && strchr(ways[w].characters, *at); at += stride, length++) {
            if (strchr("=Hh", *at)) edge.lanes[0] = edge.lanes[1] = (uint8_t)options->avenue_lanes;
            if (strchr("<>^vV", *at)) edge.lanes[0] = strchr(">vV", *at) != NULL, edge.lanes[1] = !edge.lanes[0];
        }
        if (length == 1 || !is_node(*at)) continue;
        for (at -= stride; at != start; at -= stride) *at = 0;
        for (int axis = 0; axis < 2; axis++)
            edge.places[1][axis] = (uint32_t)((int)from[axis] + ways[w].step[axis] * length);
        TRY(LIST_PUSH(arena, tile->edges, edge));
    }
    return true;
}

static bool read_tile(arena *arena, const city_options *city, const road_tile_options *options, road_tile *tile) {
    drawing drawing;
    TRY(read_cells(arena, options, &drawing));
    for (uint32_t i = 0; i < drawing.width * drawing.height; i++) {
        char cell = drawing.cells[i];
        tile_node node = {{i % drawing.width, i / drawing.width}, cell != '+'};
        if (is_node(cell))
            TRY(LIST_PUSH(arena, tile->nodes, node) && read_edges(arena, city, &drawing, node.place, tile));
        else if (cell)
            return fail_at(
                arena->context, options->source,
                "character %u of line %u of this tile is no junction (+ o), nor part of a street (- | / \\ = H < "
                "> ^ v) that runs straight between two. Write a tile of several lines after a \"|\"",
                node.place[0], node.place[1]);
    }
    return tile->nodes.count > 0 ||
           fail_at(arena->context, options->source, "a tile needs a junction; draw one as \"+\"");
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

static uint32_t first_place(const road_tile *tile, int axis) {
    uint32_t first = UINT32_MAX;
    for (size_t i = 0; i < tile->nodes.count; i++)
        if (tile->nodes.items[i].place[axis] < first) first = tile->nodes.items[i].place[axis];
    return first;
}

/* A block is the widest spacing of characters on which all junctions lie, so both +-+ and +---+ may stand for one.
 */
static void count_in_blocks(road_tiles *tiles, size_t count, int axis) {
    uint32_t pitch = 0;
    for (road_tile *tile = tiles->tiles; tile < tiles->tiles + count; tile++) {
        uint32_t first = first_place(tile, axis);
        for (size_t i = 0; i < tile->nodes.count; i++)
            pitch = common_divisor(pitch, tile->nodes.items[i].place[axis] - first);
    }
    pitch += pitch == 0;
    for (road_tile *tile = tiles->tiles; tile < tiles->tiles + count; tile++) {
        uint32_t first = first_place(tile, axis);
        for (tile_node *node = tile->nodes.items; node < tile->nodes.items + tile->nodes.count; node++) {
            node->place[axis] = (node->place[axis] - first) / pitch;
            if (node->place[axis] >= tiles->size[axis]) tiles->size[axis] = node->place[axis] + 1;
        }
        for (size_t i = 0; i < 2 * tile->edges.count; i++) {
            uint32_t *place = tile->edges.items[i / 2].places[i % 2];
            place[axis] = (place[axis] - first) / pitch;
        }
    }
}

bool tiles_prepare(arena *arena, city *city) {
    const city_options *options = city->options;
    road_tiles *tiles;
    if (options->tiles.count == 0)
        return fail_at(arena->context, option_place(options->source, "roads"),
                       "\"roads: tiles\" needs \"tiles\": a list of drawings");
    TRY(ALLOCATE(arena, tiles, 1) && ALLOCATE(arena, tiles->tiles, options->tiles.count) &&
        ALLOCATE(arena, tiles->weights, options->tiles.count));
    for (size_t i = 0; i < options->tiles.count; i++) {
        TRY(read_tile(arena, options, &options->tiles.items[i], &tiles->tiles[i]));
        tiles->weights[i] = options->tiles.items[i].weight;
    }
    for (int axis = 0; axis < 2; axis++) {
        count_in_blocks(tiles, options->tiles.count, axis);
        uint32_t *side = axis ? &city->rows : &city->columns, size = tiles->size[axis];
        if (size > MOST_SIDE)
            return fail_at(arena->context, option_place(options->source, "tiles"),
                           "a tile has at most %d junctions each way", MOST_SIDE);
        *side = (*side + size - 1) / size * size;
        city->district[axis] = size;
    }
    city->tiles = tiles;
    return true;
}

enum { IS_USED = 1, HAS_AVENUE = 2 /* along x; twice that along z */ };

typedef struct laying {
    uint32_t corner[2];
    uint32_t symmetry; /* bits: mirrored along x, mirrored along z, and with x and z exchanged */
} laying;

static uint32_t node_at(const city *city, const laying *laying, const uint32_t place[2]) {
    uint32_t at[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t own = place[laying->symmetry & 4 ? 1 - axis : axis];
        at[axis] = laying->corner[axis] + (laying->symmetry >> axis & 1 ? city->tiles->size[axis] - 1 - own : own);
    }
    return at[1] * city->columns + at[0];
}

static bool lay_tile(drafter *drafter, laying laying, uint8_t *uses) {
    const city *city = drafter->city;
    const road_tiles *tiles = city->tiles;
    random_stream random = random_make(drafter->seed, "tile", (uint64_t)laying.corner[1] << 32 | laying.corner[0]);
    int32_t chosen = random_weighted(&random, tiles->weights, city->options->tiles.count);
    const road_tile *tile = &tiles->tiles[chosen];
    if (city->options->tiles.items[chosen].is_turned)
        laying.symmetry = random_below(&random, tiles->size[0] == tiles->size[1] ? 8 : 4);
    for (size_t i = 0; i < tile->nodes.count; i++) {
        uint32_t node = node_at(city, &laying, tile->nodes.items[i].place);
        uses[node] |= IS_USED;
        if (tile->nodes.items[i].is_ring) drafter->graph.nodes.items[node].marks |= NODE_WANTS_RING;
    }
    for (size_t i = 0; i < tile->edges.count; i++) {
        const tile_edge *own = &tile->edges.items[i];
        road_edge edge = {{node_at(city, &laying, own->places[0]), node_at(city, &laying, own->places[1])},
                          .lanes = {own->lanes[0], own->lanes[1]}};
        for (int end = 0; end < 2 && edge_is_avenue(&edge); end++)
            uses[edge.nodes[end]] |=
                edge.nodes[0] / city->columns == edge.nodes[1] / city->columns ? HAS_AVENUE : 2 * HAS_AVENUE;
        TRY(LIST_PUSH(drafter->scratch, drafter->graph.edges, edge));
    }
    return true;
}

/* Along a line of the grid, joins each tile's last junction to the next tile's first. */
static bool stitch_line(drafter *drafter, const uint8_t *uses, uint32_t axis, uint32_t line) {
    const city *city = drafter->city;
    uint32_t stride = axis ? city->columns : 1, first = axis ? line : line * city->columns,
             size = city->tiles->size[axis];
    random_stream random = random_make(drafter->seed, "stitches", 2 * line + axis);
    for (uint32_t i = 0, last = NO_INDEX; i < (axis ? city->rows : city->columns); i++) {
        if (!uses[first + i * stride]) continue;
        if (last != NO_INDEX && last / size != i / size) {
            road_edge edge = {{first + last * stride, first + i * stride}, .lanes = {1, 1}};
            if (uses[edge.nodes[0]] & uses[edge.nodes[1]] & HAS_AVENUE << axis)
                edge.lanes[0] = edge.lanes[1] = (uint8_t)city->options->avenue_lanes;
            else
                edge.is_spare = i - last > 1 || random_unit(&random) < city->options->remove;
            TRY(LIST_PUSH(drafter->scratch, drafter->graph.edges, edge));
        }
        last = i;
    }
    return true;
}

bool tiles_draft(drafter *drafter) {
    const city *city = drafter->city;
    uint8_t *uses;
    TRY(draft_grid_nodes(drafter) && ALLOCATE(drafter->scratch, uses, drafter->graph.nodes.count));
    for (uint32_t z = 0; z < city->rows; z += city->tiles->size[1])
        for (uint32_t x = 0; x < city->columns; x += city->tiles->size[0])
            TRY(lay_tile(drafter, (laying){{x, z}, 0}, uses));
    for (uint32_t axis = 0; axis < 2; axis++)
        for (uint32_t line = 0; line < (axis ? city->columns : city->rows); line++)
            TRY(stitch_line(drafter, uses, axis, line));
    return true;
}
