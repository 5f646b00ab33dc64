#include "formats/picture/legend.h"
#include "formats/picture/look.h"
#include "formats/picture/occlusion.h"

/* The rainbow spans at least this share of the level's longest side, so that a flat level has one colour. */
#define LEAST_SPAN 0.005

typedef struct relief {
    survey survey;
    occlusion occlusion;
    double low, high; /* the heights of blue and red, in scene space */
} relief;

static vec3 shade(const look *look, const facet *facet, const spot *spot) {
    const relief *relief = look->lighting;
    const vec3 to_light = {-0.48, 0.7343, -0.48}; /* from the top left, as on maps */
    vec3 normal = facet_smooth_normal(facet, spot);
    double light = 0.22 + 0.2 * greater(normal.y, 0) + 0.5 * greater(vec3_dot(normal, to_light), 0) / to_light.y;
    light *= 1 - 0.75 * occlusion_at(&relief->occlusion, spot->place);
    double share = (spot->place.z - relief->low) / (relief->high - relief->low);
    return vec3_scale(colour_rainbow(&look->scene->colours, share), lesser(light, 1));
}

bool look_top(arena *arena, const scene *scene, int32_t longer_side, look *look) {
    relief *relief;
    TRY(ALLOCATE(arena, relief, 1));
    *look = (struct look){.scene = scene,
                          .camera = camera_from_above(),
                          .backs = BACKS_BEHIND,
                          .shade = shade,
                          .lighting = relief,
                          .outline = 0.75,
                          .overlay = {.arena = arena}};
    camera *camera = &look->camera;
    double scales = legend_scales_height(longer_side), footer = scales + legend_key_height(scene, longer_side);
    camera_frame(camera, scene, &(framing){longer_side, 0.03 * longer_side, footer, 2});
    /* Seams between pieces of a few pixels would only darken the whole. */
    look->seam = 0.45 * clamp(scene->piece_size * camera->scale / 16 - 0.25, 0, 1);

    TRY(survey_make(arena, scene, camera, look->backs, &relief->survey));
    survey_range(&relief->survey, &relief->low, &relief->high);
    double missing = greater(LEAST_SPAN - (relief->high - relief->low), 0);
    relief->low -= missing / 2, relief->high += missing / 2;

    double radius = lesser(0.4 * scene->piece_size, 0.012 * longer_side / camera->scale);
    return occlusion_make(arena, &relief->survey, radius, 4, &relief->occlusion) &&
           (scene->batch_count == 0 ||
            legend_add_scales(&look->overlay, scene, camera, relief->low, relief->high)) &&
           legend_add_key(&look->overlay, scene, camera, scales);
}
