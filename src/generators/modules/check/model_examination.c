/* What the examinations of a piece share: posing it, and wording what they find. */
#include "generators/modules/check/model.h"

#include "generators/modules/rules.h"

#include <stdarg.h>
#include <stdio.h>

bool examination_begin(arena *arena, const kit *kit, const piece *piece, report *report, examination *exam) {
    kit_sizes sizes = {0};
    kit_sizes_include(&sizes, piece);
    *exam = (examination){arena, kit, piece, report, .size = vec3_length(box3_size(piece->bounds))};
    return pose_allocate(arena, &sizes, &exam->pose) && ALLOCATE(arena, exam->dials, sizes.dials) &&
           body_allocate(arena, sizes.points[0], sizes.boxes[0], &exam->visible) &&
           body_allocate(arena, sizes.points[1], sizes.boxes[1], &exam->collider);
}

void examination_pose(examination *exam) {
    pose_dials(&exam->pose, exam->piece, exam->dials);
    pose_twist(&exam->pose, NULL);
    pose_palette(&exam->pose, &AFFINE_IDENTITY);
    pose_body(&exam->pose, &exam->piece->visible.hull, (vec3){0}, &exam->visible);
    pose_body(&exam->pose, &exam->piece->collider.hull, (vec3){0}, &exam->collider);
}

void examination_pose_dial(examination *exam, int32_t dial, double value) {
    dials_reset(exam->piece, exam->dials);
    if (dial >= 0) exam->dials[dial] = value;
    examination_pose(exam);
}

bool examination_folds(examination *exam, vec3 *place) {
    return body_folds(&exam->visible, PLANNING_TOLERANCE, place) != CONTACT_APART;
}

static vec3 in_model(const examination *exam, vec3 point) {
    const rig_node *root = exam->piece->rig.nodes;
    return vec3_scale(vec3_subtract(point, root->position), 1 / root->scale.x);
}

bool examination_find(const examination *exam, mw_severity severity, const char *rule, vec3 place,
                      const char *format, ...) {
    char text[800];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!exam->is_alone)
        return severity == MW_SEVERITY_NOTE ||
               report_warning(exam->report, rule, "%s: %s", exam->piece->options->file, text);
    if (severity == MW_SEVERITY_FAULT)
        return report_fault(exam->report, rule, exam->piece->name, in_model(exam, place), "%s", text);
    return (severity == MW_SEVERITY_NOTE ? report_note : report_warning)(exam->report, rule, "%s", text);
}

number_string phrase_length(double metres) {
    return number_rounded(round(metres * 1e4) / 1e4 + 0.0);
}

phrase phrase_direction(vec3 direction) {
    phrase phrase = {""};
    text_append(phrase.text, sizeof phrase.text, "(%s, %s, %s)", phrase_length(direction.x).text,
                phrase_length(direction.y).text, phrase_length(direction.z).text);
    return phrase;
}

phrase phrase_point(const examination *exam, vec3 point) {
    return phrase_direction(in_model(exam, point));
}
