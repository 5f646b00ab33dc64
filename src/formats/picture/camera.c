#include "formats/picture/camera.h"

/* Choosing a side needs only the rough outline of a large scene. */
enum { BATCHES_TO_CHOOSE_BY = 1024 };

camera camera_from_above(void) {
    return (camera){.right = {1, 0, 0}, .up = {0, 0, -1}, .back = {0, 1, 0}, .scale = 1};
}

camera camera_from(vec3 back) {
    back = vec3_normalize(back);
    vec3 right = vec3_normalize(vec3_cross((vec3){0, 1, 0}, back));
    return (camera){.right = right, .up = vec3_cross(back, right), .back = back, .scale = 1};
}

affine camera_projection(const camera *camera) {
    vec3 x = vec3_scale(camera->right, camera->scale), y = vec3_scale(camera->up, -camera->scale), z = camera->back;
    return (affine){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {camera->x, camera->y, 0}};
}

/* The box round the markers and every `stride`th batch, in the space of a camera that is not yet framed. */
static box3 extent(const camera *camera, const scene *scene, size_t stride) {
    affine projection = camera_projection(camera);
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < scene->batch_count; i += stride) {
        const batch *batch = &scene->batches[i];
        const part *part = &scene->parts[batch->part];
        affine transform = affine_multiply(&projection, &part->placement);
        for (uint32_t v = 0; v < 3 * batch->count; v++)
            box = box3_with(box, part_vertex(part, &transform, batch->indices[v]));
    }
    for (size_t i = 0; i < scene->marker_count; i++)
        box = box3_with(box, affine_point(&projection, scene->markers[i].position));
    /* Nothing, or what shows as a single point, is given an empty landscape to lie in. */
    if (box.low.x > box.high.x) box = (box3){{0, 0, 0}, {0, 0, 0}};
    vec3 size = box3_size(box), half = {0.8, 0.5, 0};
    return greater(size.x, size.y) > 1e-6 ? box : (box3){vec3_subtract(box.low, half), vec3_add(box.high, half)};
}

camera camera_isometric(const scene *scene) {
    static const double azimuths[] = {45, 135, 225, 315, 25, 65, 115, 155, 205, 245, 295, 335};
    const double landscape = 1.6;
    if (scene->has_front) return camera_from((vec3){0.3, 0.32, 1});
    camera best = {0};
    double least_room = INFINITY;
    for (size_t i = 0; i < COUNT_OF(azimuths); i++) {
        double angle = azimuths[i] * DEGREE;
        camera candidate = camera_from((vec3){sine(angle), sqrt(0.5), cosine(angle)});
        vec3 size = box3_size(extent(&candidate, scene, scene->batch_count / BATCHES_TO_CHOOSE_BY + 1));
        double room = greater(size.x / landscape, size.y);
        /* The true diagonals come first, and give way only to a clear gain. */
        if (i == 0 || room < least_room * (i < 4 ? 0.99 : 0.93)) best = candidate, least_room = room;
    }
    return best;
}

void camera_frame(camera *camera, const scene *scene, const framing *framing) {
    box3 box = box3_grown(extent(camera, scene, 1), 1e-7);
    vec3 size = box3_size(box), centre = box3_centre(box);
    double side = framing->longer_side, shortest = ceil(side / framing->longest_shape);
    double spare_x = 2 * framing->border, spare_y = spare_x + framing->footer;
    camera->scale = lesser((side - spare_x) / size.x, (side - spare_y) / size.y);
    camera->width = (int32_t)clamp(round(size.x * camera->scale + spare_x), shortest, side);
    camera->height = (int32_t)clamp(round(size.y * camera->scale + spare_y), shortest, side);
    camera->x = camera->width / 2.0 - centre.x * camera->scale;
    camera->y = (camera->height - framing->footer) / 2 - centre.y * camera->scale;
    camera->farthest = box.low.z;
    camera->nearest = box.high.z;
}

camera camera_resized(const camera *camera, double factor) {
    struct camera resized = *camera;
    resized.scale *= factor, resized.x *= factor, resized.y *= factor;
    resized.width = (int32_t)ceil(camera->width * factor);
    resized.height = (int32_t)ceil(camera->height * factor);
    return resized;
}
