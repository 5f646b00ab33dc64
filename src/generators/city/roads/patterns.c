/* Small grids from which edges are removed at random, stitched into one.
 *
 * Removing an edge of a planar graph disconnects it just if the same face lies on both sides, so disjoint sets of
 * faces keep the network connected in linear time. */
#include "generators/city/roads/draft.h"

enum { TRIES_FOR_A_NEW_PATTERN = 8 };

/* A rectangle of the grid's nodes. Edge 2 n leads from node n along +X, and edge 2 n + 1 along +Z. */
typedef struct grid_window {
    uint32_t x, z, columns, rows;
} grid_window;

typedef struct weaver {
    drafter *drafter;
    grid_window whole;
    bool *is_removed;
    uint8_t *degrees;
    uint32_t *faces, *pattern_faces;
    LIST(uint32_t) edges; /* to choose from */
    table seen;
} weaver;

static uint32_t far_node(const weaver *weaver, uint32_t edge) {
    return edge / 2 + (edge % 2 ? weaver->whole.columns : 1);
}

static bool is_avenue(const weaver *weaver, uint32_t edge) {
    uint32_t every = (uint32_t)weaver->drafter->city->options->avenues, columns = weaver->whole.columns;
    uint32_t line = edge % 2 ? edge / 2 % columns : edge / 2 / columns,
             lines = edge % 2 ? columns : weaver->whole.rows;
    if (every == 0) return false;
    /* The avenues are centred, and keep off the town's edge if they can. */
    uint32_t margin = lines < 3 ? 0 : 1 + (lines - 3) % every / 2;
    return line % every == margin % every;
}

/* The cell whose first corner is this node of the window, or 0 for all that lies outside it. */
static uint32_t face_at(grid_window window, uint32_t x, uint32_t z) {
    return x < window.columns - 1 && z < window.rows - 1 ? 1 + z * window.columns + x : 0;
}

static bool join_faces(const weaver *weaver, uint32_t *faces, grid_window window, uint32_t edge) {
    uint32_t x = edge / 2 % weaver->whole.columns - window.x, z = edge / 2 / weaver->whole.columns - window.z;
    return sets_unite(faces, face_at(window, x, z), face_at(window, x - edge % 2, z - (1 - edge % 2)));
}

static void set_removed(weaver *weaver, uint32_t edge, bool is_removed) {
    int change = (int)weaver->is_removed[edge] - (int)is_removed;
    weaver->is_removed[edge] = is_removed;
    weaver->degrees[edge / 2] = (uint8_t)(weaver->degrees[edge / 2] + change);
    weaver->degrees[far_node(weaver, edge)] = (uint8_t)(weaver->degrees[far_node(weaver, edge)] + change);
}

/* Removes the recipe's share of the listed edges, or as many as leave the window connected. */
static void thin_out(weaver *weaver, uint32_t *faces, grid_window window, random_stream *random) {
    const city_options *options = weaver->drafter->city->options;
    uint32_t *edges = weaver->edges.items, count = (uint32_t)weaver->edges.count;
    uint32_t wanted = (uint32_t)(options->remove * count + random_unit(random));
    for (uint32_t i = count; wanted > 0 && i > 1; i--) {
        uint32_t other = random_below(random, i), edge = edges[other];
        edges[other] = edges[i - 1], edges[i - 1] = edge;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count && wanted > 0; i++) {
            uint32_t edge = edges[i];
            if (weaver->is_removed[edge] || is_avenue(weaver, edge)) continue;
            bool leaves_dead_end = weaver->degrees[edge / 2] == 2 || weaver->degrees[far_node(weaver, edge)] == 2;
            if (pass == 0 && leaves_dead_end && random_unit(random) >= options->dead_ends) continue;
            if (join_faces(weaver, faces, window, edge)) set_removed(weaver, edge, true), wanted--;
        }
    }
}

static bool list_edges(weaver *weaver, grid_window window) {
    arena *scratch = weaver->drafter->scratch;
    weaver->edges.count = 0;
    for (uint32_t z = 0; z < window.rows; z++) {
        for (uint32_t x = 0; x < window.columns; x++) {
            uint32_t node = (window.z + z) * weaver->whole.columns + window.x + x;
            if (x + 1 < window.columns) TRY(LIST_PUSH(scratch, weaver->edges, 2 * node));
            if (z + 1 < window.rows) TRY(LIST_PUSH(scratch, weaver->edges, 2 * node + 1));
        }
    }
    return true;
}

static bool make_pattern(weaver *weaver, grid_window window) {
    random_stream random = random_make(weaver->drafter->seed, "pattern", (uint64_t)window.z << 32 | window.x);
    for (int attempt = 0; attempt < TRIES_FOR_A_NEW_PATTERN; attempt++) {
        TRY(list_edges(weaver, window));
        for (size_t i = 0; i < weaver->edges.count; i++) set_removed(weaver, weaver->edges.items[i], false);
        for (uint32_t i = 0; i <= window.columns * window.rows; i++) weaver->pattern_faces[i] = i;
        thin_out(weaver, weaver->pattern_faces, window, &random);
        TRY(list_edges(weaver, window));
        uint64_t hash = window.columns;
        for (size_t i = 0; i < weaver->edges.count; i++)
            hash = hash_integer(hash, weaver->is_removed[weaver->edges.items[i]]);
        if (table_get(&weaver->seen, hash) != TABLE_NONE) continue;
        TRY(table_set(weaver->drafter->scratch, &weaver->seen, hash, 0));
        break;
    }
    for (size_t i = 0; i < weaver->edges.count; i++)
        if (weaver->is_removed[weaver->edges.items[i]])
            (void)join_faces(weaver, weaver->faces, weaver->whole, weaver->edges.items[i]);
    return true;
}

static bool stitch(weaver *weaver, uint32_t side) {
    TRY(list_edges(weaver, weaver->whole));
    size_t count = 0;
    for (size_t i = 0; i < weaver->edges.count; i++) {
        uint32_t edge = weaver->edges.items[i], columns = weaver->whole.columns;
        uint32_t along = edge % 2 ? edge / 2 / columns : edge / 2 % columns;
        if (along % side == side - 1) weaver->edges.items[count++] = edge;
    }
    weaver->edges.count = count;
    random_stream random = random_make(weaver->drafter->seed, "stitches", 0);
    thin_out(weaver, weaver->faces, weaver->whole, &random);
    return true;
}

static bool add_edges(weaver *weaver) {
    drafter *drafter = weaver->drafter;
    TRY(list_edges(weaver, weaver->whole) &&
        LIST_RESERVE(drafter->scratch, drafter->graph.edges, weaver->edges.count));
    for (size_t i = 0; i < weaver->edges.count; i++) {
        uint32_t edge = weaver->edges.items[i];
        uint8_t lanes = is_avenue(weaver, edge) ? (uint8_t)drafter->city->options->avenue_lanes : 1;
        drafter->graph.edges.items[drafter->graph.edges.count++] = (road_edge){
            {edge / 2, far_node(weaver, edge)}, .lanes = {lanes, lanes}, .is_spare = weaver->is_removed[edge]};
    }
    return true;
}

bool patterns_draft(drafter *drafter) {
    arena *scratch = drafter->scratch;
    uint32_t columns = drafter->city->columns, rows = drafter->city->rows;
    uint32_t side = (uint32_t)drafter->city->options->pattern;
    size_t count = (size_t)columns * rows;
    weaver weaver = {drafter,
                     {0, 0, columns, rows},
                     .faces = sets_singly(scratch, count + 1),
                     .pattern_faces = sets_singly(scratch, side * side + 1)};
    TRY(weaver.faces && weaver.pattern_faces && ALLOCATE(scratch, weaver.is_removed, 2 * count) &&
        ALLOCATE(scratch, weaver.degrees, count) && list_edges(&weaver, weaver.whole));
    for (size_t i = 0; i < weaver.edges.count; i++)
        weaver.degrees[weaver.edges.items[i] / 2]++, weaver.degrees[far_node(&weaver, weaver.edges.items[i])]++;
    for (uint32_t z = 0; z < rows; z += side) {
        TRY(progress(scratch->context, "making patterns", (double)z / rows));
        for (uint32_t x = 0; x < columns; x += side)
            TRY(make_pattern(&weaver, (grid_window){x, z, columns - x < side ? columns - x : side,
                                                    rows - z < side ? rows - z : side}));
    }
    return stitch(&weaver, side) && draft_grid_nodes(drafter) && add_edges(&weaver);
}
