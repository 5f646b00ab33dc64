/* Swelling each part by a few tolerances so that nothing merely touches, and taking that back afterwards. */
#include "geometry/solid/arrangement.h"

#define LONGEST_OFFSET 32.0 /* at a sharp tip, as a multiple of what the faces move */
#define LONGEST_SLIDE 1e3   /* in tolerances: how far a point may move to get back onto a plane */
#define LEAST_SINE 1e-3     /* flatter crossings are accidents of the swelling */
#define SLACK 1e-6

enum { MOST_NORMALS = 64, MOST_STEPS = 16 };

/* The shortest offset that moves each of up to three planes out by exactly 1. False if they are not independent. */
static bool offset_for(const vec3 *normals, int count, vec3 *offset) {
    vec3 a = normals[0], sum = a;
    double divisor = 1;
    if (count == 2) {
        sum = vec3_add(a, normals[1]), divisor = 1 + vec3_dot(a, normals[1]);
    } else if (count == 3) {
        sum = vec3_cross(vec3_subtract(normals[1], a), vec3_subtract(normals[2], a)), divisor = vec3_dot(a, sum);
    }
    if (fabs(divisor) < 1e-9) return false;
    *offset = vec3_scale(sum, 1 / divisor);
    return true;
}

/* Makes the offset serve `added` too, keeping in `holding` the planes that then decide it. */
static bool hold_also(vec3 *holding, int *count, vec3 added, vec3 *offset) {
    vec3 best[3];
    int best_count = 0;
    double shortest = 1e3 * LONGEST_OFFSET;
    for (unsigned subset = 0; subset < 1u << *count && subset < 7; subset++) {
        vec3 tried[3] = {added}, candidate;
        int size = 1;
        for (int k = 0; k < *count; k++)
            if (subset >> k & 1) tried[size++] = holding[k];
        bool serves = offset_for(tried, size, &candidate) && vec3_length(candidate) < shortest;
        for (int k = 0; serves && k < *count; k++) serves = vec3_dot(holding[k], candidate) > 1 - SLACK;
        if (!serves) continue;
        *offset = candidate, shortest = vec3_length(candidate), best_count = size;
        for (int k = 0; k < size; k++) best[k] = tried[k];
    }
    for (int k = 0; k < best_count; k++) holding[k] = best[k];
    *count = best_count;
    return best_count > 0;
}

/* The shortest offset that moves every plane out by at least 1. At some saddles there is none, and planes that face
 * each other are then left where they are. */
static vec3 outward_offset(const vec3 *normals, int count) {
    vec3 sum = {0, 0, 0}, holding[3], offset = sum;
    for (int i = 0; i < count; i++) sum = vec3_add(sum, normals[i]);
    sum = vec3_normalize(sum);
    double least = 1;
    for (int i = 0; i < count; i++) least = lesser(least, vec3_dot(normals[i], sum));
    if (least > 0.98) return sum;
    for (int step = 0, held = 0; step < MOST_STEPS; step++) {
        int worst = 0;
        for (int i = 1; i < count; i++)
            if (vec3_dot(normals[i], offset) < vec3_dot(normals[worst], offset)) worst = i;
        if (vec3_dot(normals[worst], offset) > 0.999) break;
        if (!hold_also(holding, &held, normals[worst], &offset)) return vec3_scale(sum, 1.5);
    }
    return vec3_scale(offset, lesser(1, LONGEST_OFFSET / vec3_length(offset)));
}

static vec3 offset_at(const arrangement *work, const vec3 *face_normals, uint32_t first_side) {
    vec3 normals[MOST_NORMALS];
    int count = 0;
    uint32_t side = first_side, seen = 0;
    do {
        vec3 normal = face_normals[side / 3];
        bool is_new = vec3_dot(normal, normal) > 0;
        for (int i = count; is_new && i-- > 0;) is_new = vec3_dot(normals[i], normal) < 1 - SLACK;
        if (is_new && count < MOST_NORMALS)
            normals[count++] = normal;
        else if (is_new) /* a sample from all the way round */
            normals[hash_integer(0, ++seen) % MOST_NORMALS] = normal;
    } while ((side = work->twins[side_previous(side)]) != first_side);
    return outward_offset(normals, count);
}

/* In tolerances. Parts differ, so that faces in one plane nest rather than cross, with the later on top. A first
 * operand shrinks by more than a second grows, so that one which only touches it leaves no mark. */
static double swelling_of(const arrangement *work, uint32_t face) {
    double order = (work->parts[face_corners(work, face)[0]] + 1.0) / (double)work->part_count;
    if (work->operation == SOLID_UNION) return 0.5 + order;
    if (face < work->second_start) return -2;
    return work->operation == SOLID_DIFFERENCE ? 0.5 + 0.5 * order : -1;
}

static bool lay_grid(arrangement *work) {
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < 3 * work->input.triangle_count; i++)
        bounds = box3_with(bounds, work->input.positions[work->input.indices[i]]);
    work->grid_origin = box3_centre(bounds);
    work->grid_scale = GRID_REACH / (vec3_length(box3_size(bounds)) + 4 * LONGEST_OFFSET * work->tolerance);
    TRY(LIST_RESERVE(work->arena, work->points, 2 * work->input.vertex_count) &&
        LIST_RESERVE(work->arena, work->sources, 2 * work->input.vertex_count));
    for (size_t i = 0; i < work->input.vertex_count; i++) TRY(point_add_whole(work, (vec3){0, 0, 0}));
    return true;
}

bool arrangement_swell(arrangement *work) {
    const solid *input = &work->input;
    vec3 *normals;
    bool *is_placed;
    TRY(lay_grid(work) && ALLOCATE_RAW(work->arena, normals, input->triangle_count) &&
        ALLOCATE(work->arena, is_placed, input->vertex_count));
    for (uint32_t face = 0; face < input->triangle_count; face++) {
        vec3 normal = face_normal(work, input->positions, face);
        bool has_area = vec3_length(normal) > 1e-2 * work->tolerance * work->tolerance;
        normals[face] = has_area ? vec3_normalize(normal) : (vec3){0, 0, 0};
    }
    double jitter = greater(0x1p10, 0x1p-18 * work->tolerance * work->grid_scale);
    for (uint32_t side = 0; side < 3 * input->triangle_count; side++) {
        uint32_t vertex = input->indices[side];
        if (is_placed[vertex]) continue;
        is_placed[vertex] = true;
        vec3 swollen =
            vec3_add_scaled(vec3_subtract(input->positions[vertex], work->grid_origin),
                            offset_at(work, normals, side), swelling_of(work, side / 3) * work->tolerance);
        double place[3];
        for (int k = 0; k < 3; k++)
            place[k] =
                floor(vec3_axis(swollen, k) * work->grid_scale + random_between(&work->random, -jitter, jitter));
        work->points.items[vertex] = vec3_from_doubles(place);
    }
    return true;
}

static vec3 restore_piercing(const arrangement *work, uint32_t point, vertex_rank *rank) {
    const uint32_t *of = work->sources.items[point].of;
    const vec3 *swollen = work->points.items, *positions = work->input.positions;
    double share = vec3_distance(swollen[of[0]], swollen[point]) / vec3_distance(swollen[of[0]], swollen[of[1]]);
    vec3 from = positions[of[0]], along = vec3_subtract(positions[of[1]], from);
    vec3 normal = vec3_normalize(face_normal(work, positions, of[2]));
    double length = vec3_length(along), rise = vec3_dot(normal, along);
    *rank = RANK_ACCIDENT;
    if (fabs(rise) > LEAST_SINE * length) {
        double exact =
            clamp(vec3_dot(normal, vec3_subtract(positions[face_corners(work, of[2])[0]], from)) / rise, 0, 1);
        if (fabs(exact - share) * length < LONGEST_SLIDE * work->tolerance) share = exact, *rank = RANK_CROSSING;
    }
    return vec3_add_scaled(from, along, share);
}

/* Onto each plane in turn, staying on the earlier ones. */
static vec3 restore_meeting(const arrangement *work, uint32_t point, vertex_rank *rank) {
    vec3 place = vec3_add_scaled(work->grid_origin, work->points.items[point], 1 / work->grid_scale), fixed[3];
    int fixed_count = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t face = work->sources.items[point].of[i];
        vec3 normal = vec3_normalize(face_normal(work, work->input.positions, face)), way = normal;
        for (int k = 0; k < fixed_count; k++) way = vec3_add_scaled(way, fixed[k], -vec3_dot(normal, fixed[k]));
        double freedom = vec3_length(way);
        double gap = vec3_dot(normal, vec3_subtract(work->input.positions[face_corners(work, face)[0]], place));
        if (freedom < LEAST_SINE || fabs(gap) > LONGEST_SLIDE * work->tolerance * freedom) continue;
        fixed[fixed_count] = vec3_scale(way, 1 / freedom);
        place = vec3_add_scaled(place, fixed[fixed_count++], gap / freedom);
    }
    *rank = fixed_count == 3 ? RANK_CROSSING : RANK_ACCIDENT;
    return place;
}

vec3 arrangement_restore(const arrangement *work, uint32_t point, vertex_rank *rank) {
    if (work->sources.items[point].kind == POINT_PIERCING) return restore_piercing(work, point, rank);
    if (work->sources.items[point].kind == POINT_MEETING) return restore_meeting(work, point, rank);
    *rank = RANK_GIVEN;
    return work->input.positions[point];
}
