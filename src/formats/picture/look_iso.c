#include "formats/picture/legend.h"
#include "formats/picture/look.h"
#include "formats/picture/occlusion.h"
#include "formats/picture/shadow.h"

static const vec3 sun_colour = {1.12, 0.97, 0.76}, sky_colour = {0.36, 0.43, 0.6},
                  ground_colour = {0.2, 0.17, 0.19};
static const vec3 haze_colour = {0.02, 0.03, 0.065};

typedef struct daylight {
    survey survey;
    occlusion occlusion;
    shadow_map shadows;
    vec3 to_sun, halfway; /* the normal that mirrors the sun into the camera */
    double exposure;
} daylight;

/* A highlight that is broad and faint on a rough surface. */
static vec3 highlight(const mw_material *material, vec3 base_colour, double alignment) {
    double roughness = clamp(material->roughness, 0.3, 1), width = roughness * roughness * roughness * roughness;
    double spread = alignment * alignment * (width - 1) + 1;
    vec3 tint = vec3_mix((vec3){0.04, 0.04, 0.04}, base_colour, 0.4 * material->metallic);
    return vec3_scale(tint, 0.4 * (1 - roughness) * width / (spread * spread));
}

static vec3 shade(const look *look, const facet *facet, const spot *spot) {
    const daylight *day = look->lighting;
    const camera *camera = &look->camera;
    double alpha, open = 1 - occlusion_at(&day->occlusion, spot->place);
    vec3 base_colour = facet_base_colour(facet, spot, &alpha), normal = facet_smooth_normal(facet, spot);

    double sun = vec3_dot(normal, day->to_sun);
    if (sun > 0) sun *= shadow_map_light(&day->shadows, camera_unproject(camera, spot->place), facet->normal);
    vec3 sunlight = vec3_scale(sun_colour, greater(sun, 0) * mix(0.55, 1, open));
    vec3 light = vec3_mix(ground_colour, sky_colour, 0.55 + 0.45 * normal.y);
    light = vec3_add_scaled(sunlight, light, mix(0.15, 1, open * open));

    /* Lamps light what is round them. */
    vec3 lamps = glow_at(&look->glow, spot->place.x, spot->place.y);
    light = vec3_add_scaled(light, lamps, 6 / (1 + 6 * colour_peak(lamps)));

    vec3 colour = vec3_scale(colour_multiply(base_colour, light), day->exposure);
    vec3 shine = highlight(facet->part->surface->material, base_colour, vec3_dot(normal, day->halfway));
    colour = vec3_add(colour, colour_multiply(shine, sunlight));

    /* Without perspective, a little haze is what tells far from near. */
    double distance = (camera->nearest - spot->place.z) / (camera->nearest - camera->farthest);
    colour = vec3_mix(colour, haze_colour, 0.35 * distance * distance);
    return colour_tone_map(vec3_add(colour, facet_emission(facet, spot)));
}

/* High, and to the viewer's left, so that the two sides of a box differ and shadows fall where they are seen.
 * Gentle hills need it lower. */
static vec3 sun_direction(const scene *scene, const camera *camera) {
    vec3 up = {0, scene->is_landscape ? 0.55 : 1, 0};
    vec3 to_viewer = vec3_cross(camera->right, (vec3){0, 1, 0});
    return vec3_normalize(vec3_add_scaled(vec3_add_scaled(up, camera->right, -0.68), to_viewer, 0.32));
}

bool look_daylight(arena *arena, const scene *scene, const camera *camera, look *look) {
    daylight *day;
    TRY(ALLOCATE(arena, day, 1));
    *look = (struct look){.scene = scene,
                          .camera = *camera,
                          .backs = BACKS_CULLED,
                          .shade = shade,
                          .lighting = day,
                          .outline = 0.45,
                          .overlay = {.arena = arena}};
    camera = &look->camera;
    day->to_sun = sun_direction(scene, camera);
    day->halfway = vec3_normalize(vec3_add(day->to_sun, camera->back));

    TRY(survey_make(arena, scene, camera, look->backs, &day->survey));
    /* Dark rock would be lost against the backdrop. */
    day->exposure =
        scene->is_landscape ? 1.1 : clamp(sqrt(0.6 / greater(survey_brightness(&day->survey), 0.01)), 0.85, 3);

    double radius = lesser(0.3 * scene->piece_size, 0.025 * greater(camera->width, camera->height) / camera->scale);
    return occlusion_make(arena, &day->survey, radius, 4 * radius, &day->occlusion) &&
           shadow_map_make(arena, scene, camera, day->to_sun, &day->shadows) &&
           glow_make(arena, &day->survey, &look->glow);
}

bool look_iso(arena *arena, const scene *scene, int32_t longer_side, look *look) {
    camera camera = camera_isometric(scene);
    camera_frame(&camera, scene,
                 &(framing){longer_side, 0.03 * longer_side, legend_key_height(scene, longer_side), 2});
    return look_daylight(arena, scene, &camera, look) && legend_add_key(&look->overlay, scene, &look->camera, 0);
}
