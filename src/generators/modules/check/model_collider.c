/* A piece's collider: where the mesh is, and staying with it under every dial. */
#include "generators/modules/check/model.h"

enum { MOST_PROBES = 192 };

/* Shares of the piece's size that a collider may slip by under a dial, and reach beyond the mesh at rest. */
#define MOST_SLIP 0.03
#define MOST_OFFSET 0.25

static double distance_to_face(const triangle *face, vec3 point) {
    vec3 normal = vec3_normalize(triangle_normal(face));
    double nearest = lesser(triangle_ray(face, point, normal), triangle_ray(face, point, vec3_scale(normal, -1)));
    for (int k = 0; k < 3; k++)
        nearest = lesser(nearest, vec3_distance(segment_nearest(face->at[k], face->at[(k + 1) % 3], point), point));
    return nearest;
}

/* Stops at the first face that is within `enough`. */
static double distance_to_mesh(const body *body, vec3 point, double enough) {
    const bvh *tree = &body->shape->tree;
    double nearest = INFINITY;
    for (size_t t = 0; t < tree->triangle_count && nearest > enough; t++) {
        box3 box = box4_to_box3(corners_box(tree->triangles[t], body->points));
        if (!box3_contains(box3_grown(box, nearest), (box3){point, point})) continue;
        triangle face = corners_triangle(tree->triangles[t], body->points);
        nearest = lesser(nearest, distance_to_face(&face, point));
    }
    return nearest;
}

/* A face's middle shows a collider that is too coarse to bend, which its corners would not. */
static vec3 middle_of(const body *body, size_t index) {
    triangle face = corners_triangle(body->shape->tree.triangles[index], body->points);
    return triangle_centre(&face);
}

static bool examine_slip(examination *exam) {
    const piece *piece = exam->piece;
    size_t faces = piece->collider.hull.shape.tree.triangle_count, stride = faces / MOST_PROBES + 1, worst_dial = 0;
    double allowed[MOST_PROBES], worst = 0;
    vec3 worst_place = {0};
    examination_pose_dial(exam, -1, 0);
    for (size_t i = 0; i < faces / stride; i++)
        allowed[i] = 2 * distance_to_mesh(&exam->visible, middle_of(&exam->collider, i * stride), 0) +
                     MOST_SLIP * exam->size;
    for (size_t dial = 0; dial < piece->rig.dials.count; dial++) {
        examination_pose_dial(exam, (int32_t)dial, piece->dial_ranges[dial].high);
        for (size_t i = 0; i < faces / stride; i++) {
            vec3 place = middle_of(&exam->collider, i * stride);
            double enough = greater(allowed[i], worst), distance = distance_to_mesh(&exam->visible, place, enough);
            if (distance > enough) worst = distance, worst_place = place, worst_dial = dial;
        }
    }
    return worst == 0 || examination_find(exam, MW_SEVERITY_FAULT, "collider", worst_place,
                                          "dial \"%s\" leaves the collider %s m off the mesh. Give TrueCollider "
                                          "the mesh's armature, weights and shape keys, and enough cuts to bend",
                                          piece->rig.dials.items[worst_dial], phrase_length(worst).text);
}

bool examine_collider(examination *exam) {
    const shape *collider = &exam->piece->collider.hull.shape;
    if (collider->tree.triangle_count == 0) return true;
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < collider->point_count; i++) box = box3_with(box, float4_to_vec3(collider->rest[i]));
    if (box3_contains(box3_grown(exam->piece->bounds, MOST_OFFSET * exam->size), box)) return examine_slip(exam);
    return examination_find(
        exam, MW_SEVERITY_FAULT, "collider", box3_centre(box),
        "the collider reaches from %s to %s, far outside the mesh. Move and scale TrueCollider onto it",
        phrase_point(exam, box.low).text, phrase_point(exam, box.high).text);
}
