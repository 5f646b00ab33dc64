#include "support/atlas.h"

#include <stdlib.h>
#include <string.h>

atlas *atlas_of(const mw_level *level) {
    world world = world_of_glb(level_saved_as(level, "atlas.glb").text);
    atlas *atlas = calloc(1, sizeof *atlas);
    size_t *owners = calloc(world.point_count, sizeof *owners); /* plus 1 */
    assert_in_range(atlas->count = world.piece_count, 1, ATLAS_PIECES);
    for (size_t i = 0; i < world.piece_count; i++) {
        const world_piece *piece = &world.pieces[i];
        memcpy(atlas->ids[i], piece->id, sizeof piece->id);
        for (size_t k = 0; k < 3 * piece->face_count; k++) {
            size_t *owner = &owners[world.welded[world.faces[piece->first_face + k / 3].at[k % 3]]];
            if (*owner != 0 && *owner != i + 1) atlas_join(atlas, i, *owner - 1, true);
            *owner = i + 1;
        }
    }
    free(owners);
    world_free(&world);
    return atlas;
}

size_t atlas_find(const atlas *atlas, const char *id) {
    size_t index = 0;
    while (index < atlas->count && strcmp(atlas->ids[index], id) != 0) index++;
    assert_true(index < atlas->count);
    return index;
}

static size_t atlas_neighbours(const atlas *atlas, size_t piece) {
    size_t count = 0;
    for (size_t i = 0; i < atlas->count; i++) count += atlas->is_joined[piece][i];
    return count;
}

void atlas_join(atlas *atlas, size_t a, size_t b, bool is_joined) {
    atlas->is_joined[a][b] = atlas->is_joined[b][a] = is_joined;
}

size_t atlas_distance(const atlas *atlas, size_t from, size_t to) {
    size_t queue[ATLAS_PIECES] = {from}, distances[ATLAS_PIECES] = {0};
    for (size_t next = 0, count = 1; next < count; next++) {
        size_t at = queue[next];
        if (at == to) return distances[at];
        for (size_t i = 0; i < atlas->count; i++)
            if (atlas->is_joined[at][i] && i != from && distances[i] == 0)
                distances[queue[count++] = i] = distances[at] + 1;
    }
    return UNREACHABLE;
}

size_t atlas_loops(const atlas *atlas) {
    size_t ends = 0;
    for (size_t i = 0; i < atlas->count; i++) {
        assert_true(atlas_distance(atlas, 0, i) != UNREACHABLE);
        ends += atlas_neighbours(atlas, i);
    }
    return ends / 2 + 1 - atlas->count;
}

size_t atlas_shortest_loop(atlas *atlas) {
    size_t shortest = UNREACHABLE;
    for (size_t a = 0; a < atlas->count; a++) {
        for (size_t b = 0; b < a; b++) {
            if (!atlas->is_joined[a][b]) continue;
            atlas_join(atlas, a, b, false);
            size_t length = atlas_distance(atlas, a, b) + 1;
            atlas_join(atlas, a, b, true);
            if (length < shortest) shortest = length;
        }
    }
    return shortest;
}
