#include "api/api.h"

#include "analysis/roads/lanes.h"
#include "analysis/roads/nearest.h"

typedef struct owned_drive {
    mw_drive drive; /* first, so that the caller's pointer is this one's */
    arena arena;
} owned_drive;

static bool need_finite(context *context, const double *numbers, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i])) return fail(context, MW_ERROR_USAGE, "\"%s\" is not finite", name);
    return true;
}

static bool need_lane(context *context, const mw_road_network *roads, int32_t lane, double along) {
    if (lane < 0 || (size_t)lane >= roads->lane_count)
        return fail(context, MW_ERROR_USAGE, "there is no lane %d; the network has %zu", lane, roads->lane_count);
    return need_finite(context, &along, 1, "along");
}

mw_status mw_roads_place(const mw_road_network *roads, int32_t lane, double along, mw_lane_place *place,
                         mw_error *error) {
    context context;
    if (context_init(&context, NULL) && REQUIRE(&context, roads) && REQUIRE(&context, place) &&
        need_lane(&context, roads, lane, along))
        *place = lane_place_at(roads, lane, along);
    return context_finish(&context, error);
}

mw_status mw_roads_nearest(const mw_road_network *roads, const double point[3], const double forward[3],
                           mw_lane_place *place, mw_error *error) {
    context context;
    if (context_init(&context, NULL) && REQUIRE(&context, roads) && REQUIRE(&context, point) &&
        REQUIRE(&context, place) && need_finite(&context, point, 3, "point") &&
        need_finite(&context, forward, forward ? 3 : 0, "forward")) {
        vec3 heading = forward ? vec3_normalize(levelled(vec3_from_doubles(forward))) : (vec3){0};
        *place = nearest_find_lane(roads, vec3_from_doubles(point), vec3_length(heading) > 0 ? &heading : NULL);
        if (place->lane < 0) context_record(&context, MW_ERROR_RULES, "no lane runs that way");
    }
    return context_finish(&context, error);
}

static bool find_drive(context *context, const mw_road_network *roads, const mw_lane_place *from,
                       const mw_lane_place *to, mw_drive **drive) {
    mw_lane_place start = lane_place_at(roads, from->lane, from->along),
                  goal = lane_place_at(roads, to->lane, to->along);
    arena results = arena_make(context), scratch = arena_make(context);
    owned_drive *owned = arena_allocate(&results, 1, sizeof *owned);
    bool is_found = owned && lanes_find_drive(&results, &scratch, roads, &start, &goal, &owned->drive);
    arena_free(&scratch);
    if (!is_found) {
        arena_free(&results);
        return false;
    }
    owned->arena = results;
    arena_detach(&owned->arena);
    *drive = &owned->drive;
    return true;
}

mw_status mw_roads_route(const mw_road_network *roads, const mw_lane_place *from, const mw_lane_place *to,
                         const mw_call *call, mw_drive **drive, mw_error *error) {
    context context;
    if (drive) *drive = NULL;
    if (context_init(&context, call) && REQUIRE(&context, roads) && REQUIRE(&context, from) &&
        REQUIRE(&context, to) && REQUIRE(&context, drive) && need_lane(&context, roads, from->lane, from->along) &&
        need_lane(&context, roads, to->lane, to->along))
        find_drive(&context, roads, from, to, drive);
    return context_finish(&context, error);
}

void mw_drive_free(mw_drive *drive) {
    if (drive) arena_free(&((owned_drive *)drive)->arena);
}
