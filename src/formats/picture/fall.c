#include "formats/picture/fall.h"

#include "formats/picture/survey.h"
#include "level/level.h"

#include <string.h>

enum { MOST_VERTICES = 4000000, DEPTH_BINS = 256 };

#define LANDSCAPE 1.6 /* a picture's width over its height */

/* In the level's radii: how far the eye is above its top, and how far it sees. */
#define EYE_HEIGHT 0.55
#define SIGHT 22.0

#define ROW_PITCH 2.8 /* likewise, from one row to the next */
#define ROW_TILT (28 * DEGREE)
#define ROW_ROLL (13 * DEGREE) /* so that the near side of a regular structure does not hide the far one */

bool fall_is_level(const mw_level *level) {
    for (size_t i = 0; i < level->piece_count; i++)
        TRY(strcmp(level->pieces[i].kind, "object") == 0 && level->pieces[i].mesh >= 0);
    return level->piece_count > 0;
}

typedef struct extent {
    box3 *boxes; /* of each piece */
    box3 whole;
    double radius; /* of a typical piece's outer edge, from the axis */
    double hole;   /* likewise of its inner edge; 0 for a piece that spans the axis */
} extent;

static double radius_of(box3 box) {
    return greater(greater(box.high.x, -box.low.x), greater(box.high.z, -box.low.z));
}

static bool measure(arena *arena, const mw_level *level, extent *extent) {
    box3 *at_rest;
    *extent = (struct extent){.whole = BOX3_EMPTY};
    TRY(ALLOCATE_RAW(arena, at_rest, level->mesh_count) && ALLOCATE_RAW(arena, extent->boxes, level->piece_count));
    for (size_t i = 0; i < level->mesh_count; i++)
        at_rest[i] = box3_with(mesh_bounds(&level->meshes[i], &AFFINE_IDENTITY), (vec3){0, 0, 0});
    for (size_t i = 0; i < level->piece_count; i++) {
        affine placement = transform_to_affine(&level->pieces[i].transform);
        box3 own = at_rest[level->pieces[i].mesh], box = BOX3_EMPTY;
        for (int k = 0; k < 8; k++) {
            vec3 corner = {k & 1 ? own.high.x : own.low.x, k & 2 ? own.high.y : own.low.y,
                           k & 4 ? own.high.z : own.low.z};
            box = box3_with(box, affine_point(&placement, corner));
        }
        extent->boxes[i] = box, extent->whole = box3_join(extent->whole, box);
        extent->radius += radius_of(box) / (double)level->piece_count;
        extent->hole += greater(greater(greater(box.low.x, -box.high.x), greater(box.low.z, -box.high.z)), 0) /
                        (double)level->piece_count;
    }
    extent->radius = greater(extent->radius, 1e-3);
    return true;
}

bool look_along_fall(arena *arena, const mw_level *level, int32_t longer_side, look *look) {
    extent extent;
    mw_level shown = *level;
    mw_piece *pieces = arena_copy(arena, level->pieces, level->piece_count, sizeof *pieces);
    scene *scene;
    TRY(pieces && measure(arena, level, &extent) && ALLOCATE_RAW(arena, scene, 1));
    double pitch = ROW_PITCH * lesser(radius_of(extent.whole), 2 * extent.radius),
           length = box3_size(extent.whole).y;
    double rows = greater(round(sqrt(length * cosine(ROW_TILT) / (LANDSCAPE * pitch))), 1),
           row_length = greater(length / rows, 1e-9);
    /* The top of each row leans toward the viewer, so that layers show as rings and not as lines. */
    quat lay = quat_from_vector((vec3){0, 0, PI / 2 - ROW_TILT});
    lay = quat_multiply(lay, quat_from_vector((vec3){0, ROW_ROLL, 0}));
    affine frame = affine_rigid((vec3){0, 0, 0}, lay);
    for (mw_piece *piece = pieces; piece < pieces + level->piece_count; piece++) {
        const double *r = piece->transform.rotation;
        vec3 at = vec3_from_doubles(piece->transform.position);
        double row = clamp(floor((extent.whole.high.y - at.y) / row_length), 0, rows - 1);
        at.y += row * row_length;
        mw_transform laid =
            transform_rigid(affine_point(&frame, at), quat_multiply(lay, (quat){r[0], r[1], r[2], r[3]}));
        laid.position[2] += row * pitch;
        memcpy(laid.scale, piece->transform.scale, sizeof laid.scale);
        piece->transform = laid;
    }
    shown.pieces = pieces;
    TRY(scene_make(arena, &shown, true, scene));
    camera camera = camera_from_above();
    camera_frame(&camera, scene, &(framing){longer_side, 0.03 * longer_side, 0, 2});
    return look_daylight(arena, scene, &camera, look);
}

/* The rasteriser knows no perspective, so the vertices are projected for it: x and z are divided by the depth, and
 * y becomes the inverse of the depth, which keeps triangles flat. Normals stay as they are in the world. */
typedef struct lens {
    vec3 eye;
    double radius, sight;
    survey survey;
} lens;

static bool project_primitive(arena *arena, const lens *lens, const affine *placement, mw_primitive *primitive) {
    affine cofactors = {vec3_cross(placement->y, placement->z),
                        vec3_cross(placement->z, placement->x),
                        vec3_cross(placement->x, placement->y),
                        {0, 0, 0}};
    float *positions, *normals = NULL;
    TRY(ALLOCATE_RAW(arena, positions, 3 * primitive->vertex_count));
    if (primitive->normals) TRY(ALLOCATE_RAW(arena, normals, 3 * primitive->vertex_count));
    for (size_t i = 0; i < 3 * primitive->vertex_count; i += 3) {
        vec3 at = vec3_subtract(affine_point(placement, vec3_from_floats(primitive->positions + i)), lens->eye);
        vec3_to_floats(vec3_scale((vec3){at.x, lens->radius, at.z}, -1 / at.y), positions + i);
        if (normals)
            vec3_to_floats(vec3_normalize(affine_direction(&cofactors, vec3_from_floats(primitive->normals + i))),
                           normals + i);
    }
    primitive->positions = positions, primitive->normals = normals;
    return true;
}

/* The share of the sight at which the piece begins, or more than 1 if it is out of view. */
static double depth_of(const lens *lens, box3 box) {
    box = box3_moved(box, vec3_scale(lens->eye, -1));
    double aside = greater(greater(box.low.x, -box.high.x), greater(box.low.z, -box.high.z));
    return aside > -1.1 * box.low.y ? 2 : -box.high.y / lens->sight;
}

/* A dense level is seen less far. */
static void limit_sight(const mw_level *level, const extent *extent, lens *lens) {
    size_t vertices[DEPTH_BINS] = {0}, sum = 0, bins = 0;
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_mesh *mesh = &level->meshes[level->pieces[i].mesh];
        double depth = depth_of(lens, extent->boxes[i]);
        for (size_t k = 0; depth < 1 && k < mesh->primitive_count; k++)
            vertices[(size_t)(depth * DEPTH_BINS)] += mesh->primitives[k].vertex_count;
    }
    while (bins < DEPTH_BINS && sum <= MOST_VERTICES) sum += vertices[bins++];
    lens->sight *= (double)bins / DEPTH_BINS;
}

static bool project(arena *arena, const extent *extent, const lens *lens, mw_level *level) {
    LIST(mw_piece) pieces = {0};
    LIST(mw_mesh) meshes = {0};
    for (size_t i = 0; i < level->piece_count; i++) {
        if (depth_of(lens, extent->boxes[i]) >= 1) continue;
        mw_piece piece = level->pieces[i];
        mw_mesh mesh = level->meshes[piece.mesh];
        affine placement = transform_to_affine(&piece.transform);
        mw_primitive *primitives = arena_copy(arena, mesh.primitives, mesh.primitive_count, sizeof *primitives);
        TRY(primitives);
        for (size_t k = 0; k < mesh.primitive_count; k++)
            TRY(project_primitive(arena, lens, &placement, &primitives[k]));
        mesh.primitives = primitives;
        piece.mesh = (int32_t)meshes.count, piece.transform = transform_rigid((vec3){0, 0, 0}, QUAT_IDENTITY);
        TRY(LIST_PUSH(arena, meshes, mesh) && LIST_PUSH(arena, pieces, piece));
    }
    level->pieces = pieces.items, level->piece_count = pieces.count;
    level->meshes = meshes.items, level->mesh_count = meshes.count;
    return true;
}

/* A lamp at the eye, a little sun from one side, and fog. */
static vec3 shade(const look *look, const facet *facet, const spot *spot) {
    static const vec3 fog = {0.017, 0.024, 0.05}, to_sun = {-0.62, 0.45, -0.64};
    const lens *lens = look->lighting;
    vec3 at =
        vec3_add_scaled(look->scene->centre, camera_unproject(&look->camera, spot->place), look->scene->metres);
    vec3 normal = facet_smooth_normal(facet, spot), to_eye = vec3_normalize((vec3){-at.x, 1, -at.z});
    double alpha, left = clamp(1 - lens->radius / greater(at.y, 1e-9) / lens->sight, 0, 1);
    double light = 0.16 + 0.6 * fabs(vec3_dot(normal, to_eye)) + 0.55 * greater(vec3_dot(normal, to_sun), 0);
    vec3 colour = vec3_add(vec3_scale(facet_base_colour(facet, spot, &alpha), light), facet_emission(facet, spot));
    return colour_tone_map(vec3_mix(fog, colour, left * left * left * left));
}

bool look_down_fall(arena *arena, const mw_level *level, int32_t longer_side, look *look) {
    extent extent;
    mw_level shown = *level;
    lens *lens;
    scene *scene;
    TRY(measure(arena, level, &extent) && ALLOCATE(arena, lens, 1) && ALLOCATE_RAW(arena, scene, 1));
    /* A column would hide behind its first object, so it is seen from beside it. */
    bool is_column = extent.hole < 0.05 * extent.radius;
    lens->radius = extent.radius * (is_column ? 6 : 1), lens->sight = SIGHT * lens->radius;
    lens->eye = (vec3){is_column ? 3 * extent.radius : 0, extent.whole.high.y + EYE_HEIGHT * lens->radius, 0};
    limit_sight(level, &extent, lens);
    TRY(project(arena, &extent, lens, &shown) && scene_make(arena, &shown, true, scene));
    camera camera = camera_from_above();
    camera.width = longer_side, camera.height = (int32_t)round(longer_side / LANDSCAPE);
    camera.scale = longer_side / 2.0 * scene->metres;
    camera.x = camera.width / 2.0 + scene->centre.x * longer_side / 2;
    camera.y = camera.height / 2.0 + scene->centre.z * longer_side / 2;
    camera.farthest = -0.5, camera.nearest = 0.5;
    *look = (struct look){
        scene, camera, BACKS_CULLED, shade, .lighting = lens, .outline = 0.3, .overlay = {.arena = arena}};
    return survey_make(arena, scene, &look->camera, look->backs, &lens->survey) &&
           glow_make(arena, &lens->survey, &look->glow);
}
