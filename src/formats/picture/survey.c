#include "formats/picture/survey.h"

#include "formats/picture/facet.h"

enum { LONGEST_SIDE = 2560, BRIGHTNESS_STRIDE = 5 };

bool survey_make(arena *arena, const scene *scene, const camera *camera, back_faces backs, survey *result) {
    double shrink = lesser(1, LONGEST_SIDE / greater(camera->width, camera->height));
    *result = (survey){.scene = scene, .camera = camera_resized(camera, shrink), .shrink = shrink};
    raster_pass pass = {scene, result->camera, backs, camera->back, 1, NULL};
    return raster_draw_whole(arena, pass, "surveying the picture", true, &result->raster);
}

void survey_range(const survey *survey, double *low, double *high) {
    const raster *raster = &survey->raster;
    *low = INFINITY, *high = -INFINITY;
    for (size_t i = 0; i < (size_t)raster->width * raster->height; i++)
        if (raster->triangles[i] != NO_TRIANGLE)
            *low = lesser(*low, raster->nearness[i]), *high = greater(*high, raster->nearness[i]);
    if (*low > *high) *low = *high = 0;
}

double survey_brightness(const survey *survey) {
    const raster *raster = &survey->raster;
    double sum = 0, count = 0;
    for (int32_t y = 0; y < raster->height; y += BRIGHTNESS_STRIDE) {
        for (int32_t x = y % 4; x < raster->width; x += BRIGHTNESS_STRIDE) {
            uint32_t triangle = raster->triangles[(size_t)y * raster->width + x];
            if (triangle == NO_TRIANGLE) continue;
            facet facet;
            facet_make(survey->scene, &survey->camera, triangle, &facet);
            spot spot = facet_spot(&facet, x + 0.5, y + 0.5);
            double alpha;
            sum += clamp(colour_peak(facet_base_colour(&facet, &spot, &alpha)), 0, 1);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}
