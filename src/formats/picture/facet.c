#include "formats/picture/facet.h"

/* Scaled so that its square neither overflows nor vanishes. */
static vec3 tamed(vec3 a) {
    double largest = greater(fabs(a.x), greater(fabs(a.y), fabs(a.z)));
    return largest > 1e-300 ? vec3_scale(a, 1 / largest) : a;
}

static void find_normals(facet *facet, const vec3 corners[3], vec3 back) {
    const part *part = facet->part;
    vec3 front = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    bool is_reversed = vec3_dot(front, back) < 0;
    facet->normal = vec3_normalize(vec3_scale(front, is_reversed ? -1 : 1));
    for (int i = 0; i < 3; i++) facet->normals[i] = facet->normal;
    if (!part->primitive->normals) return;

    /* Cofactors carry normals as the cross product above carries the face's, so both turn over together. */
    const affine *a = &part->placement;
    affine cofactors = {vec3_cross(a->y, a->z), vec3_cross(a->z, a->x), vec3_cross(a->x, a->y), {0, 0, 0}};
    for (int i = 0; i < 3; i++) {
        vec3 given = vec3_from_floats(part->primitive->normals + 3 * (size_t)facet->indices[i]);
        facet->normals[i] =
            vec3_normalize(tamed(vec3_scale(affine_direction(&cofactors, given), 1 - 2 * is_reversed)));
    }
}

static void find_coordinates(facet *facet, double pixel_area) {
    const mw_attribute *attribute = facet->part->coordinates;
    const float *t = facet->part->surface->material->base_color_uv_transform;
    double *u = facet->u, *v = facet->v;
    for (int i = 0; i < 3; i++) {
        const float *given = attribute->values + (size_t)attribute->components * facet->indices[i];
        u[i] = (double)t[0] * given[0] + (double)t[1] * given[1] + t[2];
        v[i] = (double)t[3] * given[0] + (double)t[4] * given[1] + t[5];
    }
    /* A pixel never reads more than the triangle covers, or a palette's swatches would run into each other. */
    double area = fabs((u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]));
    facet->footprint = 0.7 * sqrt(area / greater(pixel_area, 4));
}

void facet_make(const scene *scene, const camera *camera, uint32_t triangle, facet *facet) {
    facet->triangle = triangle;
    facet->part = scene_part_of(scene, triangle);
    facet->indices = scene->batches[triangle / BATCH_SIZE].indices + 3 * (triangle % BATCH_SIZE);
    vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = part_vertex(facet->part, &facet->part->placement, facet->indices[i]);
    find_normals(facet, corners, camera->back);

    facet->corner = camera_project(camera, corners[0]);
    vec3 b = vec3_subtract(camera_project(camera, corners[1]), facet->corner);
    vec3 c = vec3_subtract(camera_project(camera, corners[2]), facet->corner);
    double area = b.x * c.y - b.y * c.x, inverse = fabs(area) > 1e-12 ? 1 / area : 0;
    facet->across = vec3_scale((vec3){c.y, -b.y, b.z * c.y - c.z * b.y}, inverse);
    facet->down = vec3_scale((vec3){-c.x, b.x, c.z * b.x - b.z * c.x}, inverse);
    if (facet->part->coordinates) find_coordinates(facet, fabs(area));
}

spot facet_spot(const facet *facet, double x, double y) {
    vec3 step = vec3_add_scaled(vec3_scale(facet->across, x - facet->corner.x), facet->down, y - facet->corner.y);
    return (spot){{1 - step.x - step.y, step.x, step.y}, {x, y, facet->corner.z + step.z}};
}

vec3 facet_smooth_normal(const facet *facet, const spot *spot) {
    if (!facet->part->primitive->normals) return facet->normal;
    vec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++) sum = vec3_add_scaled(sum, facet->normals[i], spot->weights[i]);
    double square = vec3_dot(sum, sum);
    return square > 1e-6 ? vec3_scale(sum, 1 / sqrt(square)) : facet->normal;
}

static vec3 read_at(const facet *facet, const spot *spot, const texture *texture, double *alpha) {
    *alpha = 1;
    if (!texture->image || !facet->part->coordinates) return (vec3){1, 1, 1};
    vec3 weights = vec3_from_doubles(spot->weights);
    return texture_read(texture, vec3_dot(weights, vec3_from_doubles(facet->u)),
                        vec3_dot(weights, vec3_from_doubles(facet->v)), facet->footprint, alpha);
}

vec3 facet_base_colour(const facet *facet, const spot *spot, double *alpha) {
    const surface *surface = facet->part->surface;
    const float *factor = surface->material->base_color;
    vec3 colour = colour_multiply(read_at(facet, spot, &surface->base_colour, alpha), vec3_from_floats(factor));
    *alpha *= factor[3];
    const mw_attribute *painted = facet->part->colours;
    if (!painted) return colour;

    vec3 tint = {0, 0, 0};
    double opacity = 0;
    for (int i = 0; i < 3; i++) {
        const float *corner = painted->values + (size_t)painted->components * facet->indices[i];
        tint = vec3_add_scaled(tint, vec3_from_floats(corner), spot->weights[i]);
        opacity += spot->weights[i] * (painted->components == 4 ? corner[3] : 1);
    }
    *alpha *= opacity;
    return colour_multiply(colour, tint);
}

vec3 facet_emission(const facet *facet, const spot *spot) {
    const surface *surface = facet->part->surface;
    vec3 factor = vec3_from_floats(surface->material->emissive);
    /* The factor of an emissive texture is usually white, which would light the whole surface without it. */
    bool lacks_texture = surface->material->emissive_texture >= 0 && !surface->emissive.image;
    if (colour_peak(factor) <= 0 || lacks_texture) return (vec3){0, 0, 0};
    double alpha;
    return colour_multiply(factor, read_at(facet, spot, &surface->emissive, &alpha));
}
