#include "support/fixtures.h"

#include <stdlib.h>
#include <string.h>

size_t first_named(const mw_level *level, const char *name) {
    size_t index = 0;
    while (index < level->piece_count && !is_named(&level->pieces[index], name)) index++;
    assert_true(index < level->piece_count);
    return index;
}

const char *text_of(const mw_piece *piece, const char *property) {
    const mw_value *value = mw_value_find(piece->properties, piece->property_count, property);
    if (value && value->text) return value->text;
    fail_msg("%s has no text \"%s\"", piece->id, property);
    return "";
}

size_t count_markers(const mw_level *level, const char *type) {
    size_t count = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        count += is_kind(piece, "marker") && strcmp(text_of(piece, "type"), type) == 0;
    return count;
}

soup soup_of(const mw_level *level, const mw_piece *piece) {
    const mw_mesh *mesh = &level->meshes[piece->mesh];
    affine frame = frame_in_world(piece, NULL);
    size_t count = 1;
    for (size_t p = 0; p < mesh->primitive_count; p++) count += mesh->primitives[p].index_count;
    soup soup = {calloc(count, sizeof(vec3)), 0, BOX3_EMPTY};
    for (const mw_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++) {
        for (size_t i = 0; i < at->index_count; i++) {
            vec3 point = affine_point(&frame, vec3_from_floats(at->positions + 3 * at->indices[i]));
            soup.box = box3_with(soup.box, soup.points[soup.count++] = point);
        }
    }
    return soup;
}

double soup_ray(const soup *soup, vec3 from, vec3 direction) {
    double nearest = INFINITY;
    for (const vec3 *at = soup->points; at < soup->points + soup->count; at += 3) {
        vec3 normal = vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0]));
        double distance = vec3_dot(vec3_subtract(at[0], from), normal) / vec3_dot(direction, normal);
        vec3 hit = vec3_add_scaled(from, direction, distance);
        bool is_inside = distance >= 0 && distance < nearest;
        for (int k = 0; k < 3 && is_inside; k++)
            is_inside = vec3_dot(vec3_cross(vec3_subtract(at[(k + 1) % 3], at[k]), vec3_subtract(hit, at[k])),
                                 normal) >= -1e-9;
        if (is_inside) nearest = distance;
    }
    return nearest;
}

void assert_passes(const mw_level *level) {
    mw_error error;
    if (mw_level_check(level, NULL, NULL, &error) != MW_OK)
        fail_msg("seed %llu: %s", (unsigned long long)level->seed, error.message);
}

static bool has_fault(const mw_report *report, const char *rule, const char *words) {
    for (const mw_finding *at = report->findings; at < report->findings + report->finding_count; at++)
        if (at->severity == MW_SEVERITY_FAULT && strcmp(at->rule, rule) == 0 && strstr(at->message, words))
            return true;
    return false;
}

void assert_fault(const mw_level *level, const char *rule, const char *words) {
    mw_report *report;
    mw_error error;
    assert_int_equal(mw_level_check(level, NULL, &report, &error), MW_ERROR_CHECK);
    if (!has_fault(report, rule, words))
        fail_msg("no fault of \"%s\" says \"%s\"; the first is: %s", rule, words, error.message);
    mw_report_free(report);
}

void assert_saved_fault(json_t *saved, const char *rule, const char *words) {
    mw_level *level = level_from_json(saved);
    assert_fault(level, rule, words);
    mw_level_free(level);
}
