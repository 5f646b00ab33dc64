#include "api/api.h"

#include "analysis/navmesh/search.h"
#include "base/text.h"

#define LONGEST_REACH 1000.0

static bool require_navmesh(context *context, const mw_navmesh *navmesh) {
    return navmesh ||
           fail(context, MW_ERROR_USAGE,
                "the level has no navmesh: add \"navmesh: true\" to its recipe, and ask for MW_PART_NAVMESH");
}

static bool find_place(context *context, const navmesh *navmesh, const double point[3], double reach,
                       navmesh_place *place) {
    vec3 at = vec3_from_doubles(point);
    if (!(reach > 0 && reach <= LONGEST_REACH))
        return fail(context, MW_ERROR_USAGE, "\"reach\" must be above 0 and at most %d metres", (int)LONGEST_REACH);
    if (!isfinite(vec3_length(at))) return fail(context, MW_ERROR_USAGE, "a point must be three finite numbers");
    *place = navmesh_nearest(navmesh, at, reach);
    return place->polygon ||
           fail(context, MW_ERROR_RULES, "no point of the navmesh is within %s m of (%s, %s, %s); raise \"reach\"",
                number_rounded(reach).text, number_rounded(at.x).text, number_rounded(at.y).text,
                number_rounded(at.z).text);
}

mw_status mw_navmesh_nearest(const mw_navmesh *navmesh, const double point[3], double reach, double nearest[3],
                             mw_error *error) {
    context context;
    navmesh_place place;
    if (context_init(&context, NULL) && require_navmesh(&context, navmesh) && REQUIRE(&context, point) &&
        REQUIRE(&context, nearest) && find_place(&context, (const struct navmesh *)navmesh, point, reach, &place))
        vec3_to_doubles(place.position, nearest);
    return context_finish(&context, error);
}

void mw_path_query_init_sized(mw_path_query *query, size_t size) {
    const mw_path_query defaults = {.size = size, .reach = 2};
    memset(query, 0, size);
    memcpy(query, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

typedef struct owned_path {
    mw_path path; /* first, so that the caller's pointer is this one */
    arena arena;
} owned_path;

static bool shut_gate(context *context, const navmesh_scene *scene, const char *name, bool *is_shut) {
    if (!name) return fail(context, MW_ERROR_USAGE, "a name in \"shut_gates\" is NULL");
    for (size_t i = 0; i < scene->gate_count; i++)
        if (strcmp(scene->gates[i].name, name) == 0) return is_shut[i] = true;
    return fail(context, MW_ERROR_USAGE, "the level has no gate \"%.80s\"; give the \"name\" of a gate's marker",
                name);
}

static bool hand_over(context *context, const navmesh_path *found, mw_path **path) {
    arena arena = arena_make(context);
    owned_path *owned;
    double *points, length = 0;
    if (!ALLOCATE(&arena, owned, 1) || !ALLOCATE_RAW(&arena, points, 3 * found->count)) {
        arena_free(&arena);
        return false;
    }
    for (size_t i = 0; i < found->count; i++) {
        vec3_to_doubles(found->items[i], points + 3 * i);
        if (i > 0) length += vec3_distance(found->items[i - 1], found->items[i]);
    }
    arena_detach(&arena);
    *owned = (owned_path){{points, found->count, length}, arena};
    *path = &owned->path;
    return true;
}

static bool find_path(arena *scratch, const navmesh *navmesh, const mw_path_query *query, mw_path **path) {
    context *context = scratch->context;
    navmesh_place from, to;
    navmesh_path found;
    bool *is_shut;
    TRY(ALLOCATE(scratch, is_shut, navmesh->scene.gate_count));
    for (size_t i = 0; i < query->shut_gate_count; i++)
        TRY(shut_gate(context, &navmesh->scene, query->shut_gates[i], is_shut));
    TRY(find_place(context, navmesh, query->from, query->reach, &from) &&
        find_place(context, navmesh, query->to, query->reach, &to));
    for (int end = 0; end < 2; end++) {
        int32_t gate = recast_mesh_gate(navmesh->linked, end ? to.polygon : from.polygon);
        if (gate >= 0) is_shut[gate] = false;
    }
    TRY(navmesh_find_path(scratch, navmesh, from, to, is_shut, &found));
    if (found.count == 0)
        return fail(context, MW_ERROR_RULES, "no way leads from one point to the other%s",
                    query->shut_gate_count > 0 ? " while those gates are shut" : "");
    return hand_over(context, &found, path);
}

mw_status mw_navmesh_path(const mw_navmesh *navmesh, const mw_path_query *query, const mw_call *call,
                          mw_path **path, mw_error *error) {
    context context;
    mw_path_query settings;
    mw_path_query_init(&settings);
    if (path) *path = NULL;
    if (context_init(&context, call) && require_navmesh(&context, navmesh) && REQUIRE(&context, query) &&
        REQUIRE(&context, path) &&
        context_take_sized(&context, &settings, sizeof settings, query, "mw_path_query") &&
        (settings.shut_gate_count == 0 || REQUIRE(&context, settings.shut_gates))) {
        arena scratch = arena_make(&context);
        find_path(&scratch, (const struct navmesh *)navmesh, &settings, path);
        arena_free(&scratch);
    }
    return context_finish(&context, error);
}

void mw_path_free(mw_path *path) {
    if (path) arena_free(&((owned_path *)path)->arena);
}

static bool pose(context *context, level *level, size_t piece, const mw_value *dials, size_t dial_count) {
    const generator *generator = level->recipe->generator;
    if (piece >= level->model.piece_count)
        return fail(context, MW_ERROR_USAGE, "there is no piece %zu: the level has %zu", piece,
                    level->model.piece_count);
    if (!generator->pose)
        return fail(context, MW_ERROR_USAGE, "the pieces of a %s level cannot be posed", generator->name);
    context->call.allocator = level->arena.allocator;
    level->arena.context = context;
    bool is_posed = generator->pose(level, piece, dials, dial_count);
    arena_detach(&level->arena);
    return is_posed;
}

mw_status mw_level_pose(mw_level *level, size_t piece, const mw_value *dials, size_t dial_count,
                        const mw_call *call, mw_error *error) {
    context context;
    if (context_init(&context, call) && REQUIRE(&context, level) && (dial_count == 0 || REQUIRE(&context, dials)))
        pose(&context, (struct level *)level, piece, dials, dial_count);
    return context_finish(&context, error);
}
