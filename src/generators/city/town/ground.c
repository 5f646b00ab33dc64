/* The ground as square pieces, each with the plots whose centres are on it, and the sea. */
#include "generators/city/town/works.h"

#include "base/text.h"
#include "formats/png.h"
#include "generators/city/town/clip.h"

#define FLAT_TILE 256.0 /* metres */
#define FLAT_DEPTH 8.0  /* of the flat ground's rim */

enum { TILE_CELLS = 64, MOST_TILES = 256 /* along a side of flat ground */ };

typedef struct tiler {
    works *works;
    uint32_t counts[2];
    double sizes[2];
    uint32_t *first_lots, *next_lots; /* chains of one more than a lot's index */
    int32_t material;                 /* of the land */
    footprint_set tunnels;

    vec3 origin; /* of the tile at hand */
    LIST(float) positions, normals, coordinates;
    LIST(uint32_t) indices;
    LIST(convex) fragments;
} tiler;

static bool add_vertex(tiler *tiler, vec3 at) {
    const mw_height_field *field = tiler->works->field;
    arena *arena = tiler->works->scratch;
    vec3 local = vec3_subtract(at, tiler->origin),
         normal = field_normal(field, at.x, at.z, tiler->works->stride * field->size[0] / (field->columns - 1));
    for (int i = 0; i < 3; i++)
        TRY(LIST_PUSH(arena, tiler->positions, (float)vec3_axis(local, i)) &&
            LIST_PUSH(arena, tiler->normals, (float)vec3_axis(normal, i)));
    for (int i = 0; i < 2; i++) {
        double pixels = i ? field->rows : field->columns;
        double share = (vec3_axis(at, 2 * i) - field->origin[2 * i]) / field->size[2 * i];
        TRY(LIST_PUSH(arena, tiler->coordinates, (float)((0.5 + share * (pixels - 1)) / pixels)));
    }
    return true;
}

static bool add_indices(tiler *tiler, uint32_t a, uint32_t b, uint32_t c) {
    arena *arena = tiler->works->scratch;
    return LIST_PUSH(arena, tiler->indices, a) && LIST_PUSH(arena, tiler->indices, b) &&
           LIST_PUSH(arena, tiler->indices, c);
}

static bool add_fragment(tiler *tiler, const convex *fragment) {
    uint32_t first = (uint32_t)(tiler->positions.count / 3);
    for (int i = 0; i < fragment->count; i++) TRY(add_vertex(tiler, fragment->corners[i]));
    for (uint32_t i = 2; i < (uint32_t)fragment->count; i++) {
        const vec3 *corners = fragment->corners;
        if (vec3_length(vec3_cross(vec3_subtract(corners[i - 1], corners[0]),
                                   vec3_subtract(corners[i], corners[0]))) > 1e-3)
            TRY(add_indices(tiler, first, first + i - 1, first + i));
    }
    return true;
}

/* Takes a tunnel's bore out of the fragments. The cut lies within its walls and its roof. */
static bool bore(tiler *tiler, const footprint *floor, bool *is_cut) {
    const vec3 *corners = floor->corners;
    vec3 up =
        vec3_normalize(vec3_cross(vec3_subtract(corners[2], corners[0]), vec3_subtract(corners[3], corners[1])));
    half_space walls[6] = {
        {up, vec3_dot(up, lifted(corners[0], TUNNEL_HEIGHT + TUNNEL_WALL / 2))},
        half_space_opposite((half_space){up, vec3_dot(up, lifted(corners[0], -GROUND_GAP / 2))})};
    int count = 2;
    for (int i = 0; i < 4; i++)
        if (vec3_distance(corners[i], corners[(i + 1) % 4]) > 1e-6)
            walls[count++] = left_of(corners[i], corners[(i + 1) % 4]);
    for (size_t f = 0, old = tiler->fragments.count; f < old; f++) {
        convex inside = tiler->fragments.items[f];
        size_t before = tiler->fragments.count;
        for (int i = 0; i < count && inside.count >= 3; i++) {
            convex outside = convex_clip(&inside, half_space_opposite(walls[i]));
            inside = convex_clip(&inside, walls[i]);
            if (outside.count >= 3) TRY(LIST_PUSH(tiler->works->scratch, tiler->fragments, outside));
        }
        if (inside.count < 3)
            tiler->fragments.count = before;
        else
            tiler->fragments.items[f].count = 0, *is_cut = true;
    }
    return true;
}

static bool add_triangle(tiler *tiler, const vec3 *points, uint32_t a, uint32_t b, uint32_t c) {
    footprint_set *tunnels = &tiler->tunnels;
    bool is_cut = false;
    if (tunnels->shapes.count == 0) return add_indices(tiler, a, b, c);
    grid_search(&tunnels->grid, footprint_bounds(&(footprint){{points[a], points[b], points[c], points[c]}}));
    tiler->fragments.count = 0;
    TRY(LIST_PUSH(tiler->works->scratch, tiler->fragments, (convex){3, {points[a], points[b], points[c]}}));
    for (size_t i = 0; i < tunnels->grid.found.count; i++)
        TRY(bore(tiler, &tunnels->shapes.items[tunnels->grid.found.items[i]], &is_cut));
    for (size_t i = 0; is_cut && i < tiler->fragments.count; i++)
        TRY(add_fragment(tiler, &tiler->fragments.items[i]));
    return is_cut || add_indices(tiler, a, b, c);
}

static bool mesh_land(tiler *tiler, const uint32_t tile[2], vec3 *points) {
    const mw_height_field *field = tiler->works->field;
    uint32_t stride = tiler->works->stride, last[2] = {field->columns - 1, field->rows - 1}, cells[2];
    for (int i = 0; i < 2; i++)
        cells[i] = (uint32_t)lesser(ceil((double)last[i] / stride) - tile[i] * TILE_CELLS, TILE_CELLS);
    tiler->positions.count = tiler->normals.count = tiler->coordinates.count = tiler->indices.count = 0;
    for (uint32_t j = 0, v = 0; j <= cells[1]; j++) {
        for (uint32_t i = 0; i <= cells[0]; i++, v++) {
            double column = lesser((tile[0] * TILE_CELLS + i) * stride, last[0]),
                   row = lesser((tile[1] * TILE_CELLS + j) * stride, last[1]);
            /* A height field cannot go under a road at 0, but the mesh can. */
            double height = field->heights[(size_t)row * field->columns + (size_t)column];
            points[v] =
                (vec3){field->origin[0] + column * field->size[0] / last[0], height > 0 ? height : -GROUND_GAP,
                       field->origin[2] + row * field->size[2] / last[1]};
            TRY(add_vertex(tiler, points[v]));
        }
    }
    for (uint32_t j = 0; j < cells[1]; j++) {
        for (uint32_t near = j * (cells[0] + 1), end = near + cells[0]; near < end; near++) {
            uint32_t far = near + cells[0] + 1;
            TRY(add_triangle(tiler, points, near, far + 1, near + 1) &&
                add_triangle(tiler, points, near, far, far + 1));
        }
    }
    return true;
}

static bool finish_land(const tiler *tiler, mw_piece *piece) {
    arena *arena = tiler->works->arena;
    mw_attribute coordinates = {
        "TEXCOORD_0", arena_copy(arena, tiler->coordinates.items, tiler->coordinates.count, sizeof(float)), 2};
    mw_primitive land = {.topology = MW_TRIANGLES,
                         .material = tiler->material,
                         .vertex_count = tiler->positions.count / 3,
                         .positions =
                             arena_copy(arena, tiler->positions.items, tiler->positions.count, sizeof(float)),
                         .normals = arena_copy(arena, tiler->normals.items, tiler->normals.count, sizeof(float)),
                         .attributes = arena_copy(arena, &coordinates, 1, sizeof coordinates),
                         .attribute_count = 1,
                         .indices = arena_copy(arena, tiler->indices.items, tiler->indices.count, sizeof(uint32_t)),
                         .index_count = tiler->indices.count};
    return coordinates.values && land.positions && land.normals && land.attributes && land.indices &&
           works_finish_piece(tiler->works, piece, land.index_count > 0 ? &land : NULL);
}

static void draw_flat(const tiler *tiler, const uint32_t tile[2]) {
    works *works = tiler->works;
    vec3 low = lifted(tiler->origin, works->flat_height),
         high = vec3_add(low, (vec3){tiler->sizes[0], 0, tiler->sizes[1]});
    const vec3 corners[] = {low, {low.x, low.y, high.z}, high, {high.x, low.y, low.z}, low};
    const bool is_rim[] = {tile[0] == 0, tile[1] + 1 == tiler->counts[1], tile[0] + 1 == tiler->counts[0],
                           tile[1] == 0};
    sketch_floor(&works->sketch, PAINT_GRASS, low, high);
    for (int i = 0; i < 4; i++)
        if (is_rim[i])
            sketch_quad(&works->sketch, PAINT_WOOD, lifted(corners[i], -FLAT_DEPTH),
                        lifted(corners[i + 1], -FLAT_DEPTH), corners[i + 1], corners[i]);
}

static bool add_tile(tiler *tiler, size_t index, vec3 *points) {
    works *works = tiler->works;
    const uint32_t tile[2] = {(uint32_t)(index % tiler->counts[0]), (uint32_t)(index / tiler->counts[0])};
    tiler->origin =
        (vec3){works->extent.x0 + tile[0] * tiler->sizes[0], 0, works->extent.z0 + tile[1] * tiler->sizes[1]};
    affine placement = works_start_at(works, tiler->origin);
    mw_piece *piece =
        works_add_piece(works, text_format(works->arena, "ground%u_%u", tile[0], tile[1]), "terrain", &placement);
    TRY(piece);
    if (!wants_meshes(works)) return true;
    for (uint32_t lot = tiler->first_lots[index]; lot > 0; lot = tiler->next_lots[lot - 1])
        plot_draw(works, &works->plan->lots.items[lot - 1]);
    if (works->field) return mesh_land(tiler, tile, points) && finish_land(tiler, piece);
    draw_flat(tiler, tile);
    return works_finish_piece(works, piece, NULL);
}

static bool divide(tiler *tiler) {
    works *works = tiler->works;
    const mw_height_field *field = works->field;
    const double extents[] = {works->extent.x1 - works->extent.x0, works->extent.z1 - works->extent.z0};
    for (int i = 0; i < 2; i++) {
        double tiles = field ? ((i ? field->rows : field->columns) - 1.0) / (TILE_CELLS * works->stride)
                             : lesser(ceil(extents[i] / FLAT_TILE), MOST_TILES);
        tiler->counts[i] = (uint32_t)ceil(tiles);
        /* Whole metres, so that flat tiles meet exactly. */
        tiler->sizes[i] = field ? extents[i] / tiles : ceil(extents[i] / tiles);
    }
    TRY(ALLOCATE(works->scratch, tiler->first_lots, (size_t)tiler->counts[0] * tiler->counts[1]) &&
        ALLOCATE(works->scratch, tiler->next_lots, works->plan->lots.count));
    for (uint32_t i = 0; i < works->plan->lots.count; i++) {
        vec3 at = works->plan->lots.items[i].centre;
        size_t column = (size_t)clamp((at.x - works->extent.x0) / tiler->sizes[0], 0, tiler->counts[0] - 1),
               row = (size_t)clamp((at.z - works->extent.z0) / tiler->sizes[1], 0, tiler->counts[1] - 1);
        uint32_t *first = &tiler->first_lots[row * tiler->counts[0] + column];
        if (works->plan->lots.items[i].use != USE_PARK) tiler->next_lots[i] = *first, *first = i + 1;
    }
    return true;
}

static bool paint_land(tiler *tiler) {
    static const uint8_t grass[] = {0x78, 0x9e, 0x52};
    works *works = tiler->works;
    const mw_height_field *field = works->field;
    uint32_t columns = field->colors ? field->columns : 1, rows = field->colors ? field->rows : 1;
    sink *sink = sink_in_memory(works->scratch);
    png_encoder *encoder = sink ? png_encoder_open(works->scratch, sink, columns, rows, PIXELS_RGB8) : NULL;
    bytes png;
    TRY(encoder);
    for (size_t row = 0; row < rows; row++)
        TRY((row % 256 != 255 || progress(works->arena->context, "painting the ground", (double)row / rows)) &&
            png_encoder_add_rows(encoder, field->colors ? field->colors + 3 * row * columns : grass, 1));
    return sink_contents(sink, &png) &&
           paint_add_image(&works->materials, "Land", png.data, png.size, &tiler->material);
}

static bool add_tunnel(void *set, const footprint *patch, mw_structure structure) {
    return structure != MW_TUNNEL || footprint_set_add(set, patch);
}

static bool add_sea(works *works) {
    area sea = works->extent;
    affine placement = works_start_at(works, (vec3){sea.x0, works->field->sea_level, sea.z0});
    mw_piece *piece = works_add_piece(works, "sea", "object", &placement);
    TRY(piece && works_set_properties(works, piece, &(mw_value){"type", 0, "sea"}, 1));
    if (!(works->parts & MW_PART_MESHES)) return true;
    sketch_floor(&works->sketch, PAINT_SEA, placement.origin, (vec3){sea.x1, 0, sea.z1});
    return works_finish_piece(works, piece, NULL);
}

bool ground_build(works *works) {
    tiler tiler = {.works = works, .tunnels = footprint_set_make(works->scratch)};
    vec3 *points;
    TRY(divide(&tiler) && ALLOCATE_RAW(works->scratch, points, (size_t)(TILE_CELLS + 1) * (TILE_CELLS + 1)));
    if (works->field && wants_meshes(works))
        TRY(paint_land(&tiler) && paving_visit(&works->paving, add_tunnel, &tiler.tunnels));
    size_t count = (size_t)tiler.counts[0] * tiler.counts[1];
    for (size_t i = 0; i < count; i++)
        TRY(progress(works->arena->context, "meshing the ground", (double)i / (double)count) &&
            add_tile(&tiler, i, points));
    return !works->field || works->field->sea_level <= 0 || add_sea(works);
}
