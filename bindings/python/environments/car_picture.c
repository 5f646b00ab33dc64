/* The car's surroundings from above, with the car pointing up. */
#include "canvas.h"
#include "car.h"

enum {
    GRASS = 0x7fa868,
    ASPHALT = 0x4a4e57,
    FAR_ASPHALT = 0x5d6a5e,
    PAVING = 0xb9b6ad,
    KERB = 0xe9e6dc,
    WALL = 0xd9534a,
    ROUTE = 0x58b7f0,
    RAY = 0xc9b65a,
    BODY = 0xffcf33,
    STALLED = 0xe2603f,
    GLASS = 0x27303d
};

static const double METRES = 64; /* along a side */

typedef struct camera {
    canvas canvas;
    point place, forward;
    double scale;
} camera;

static point pixel_of(const camera *camera, point place) {
    point seen = seen_from(camera->place, camera->forward, place);
    return (point){camera->canvas.width * 0.5 + seen.z * camera->scale,
                   camera->canvas.height * 0.75 - seen.x * camera->scale};
}

static void stroke(const camera *camera, point a, point b, double width, uint32_t color) {
    canvas_stroke(&camera->canvas, pixel_of(camera, a), pixel_of(camera, b), width / 2 * camera->scale, color);
}

static void draw_lanes(const camera *camera, const mw_road_network *roads, mw_lane_type type) {
    /* Asphalt is drawn wide, to fill the junctions. The sidewalks, of which the first lane is one, then trim it. */
    double spare = type == MW_LANE_DRIVING ? 1.8 * roads->lanes[0].width : 0;
    for (const mw_lane *lane = roads->lanes; lane < roads->lanes + roads->lane_count; lane++)
        for (size_t i = 1; lane->type == type && i < lane->point_count; i++)
            stroke(camera, point_of(lane->points + 3 * (i - 1)), point_of(lane->points + 3 * i),
                   lane->width + spare, type == MW_LANE_DRIVING ? ASPHALT : PAVING);
}

/* A track's edges come in pairs, left and right. */
static void draw_track(const camera *camera, const car *car, bool is_near) {
    const course *course = &car->course;
    for (const edge *left = course->edges; left < course->edges + course->first_obstacle_edge; left += 2) {
        if (course_edge_counts(course, left, car->state.progress) != is_near) continue;
        for (int i = 0; i < 4; i++) {
            point a = moved(left->a, minus(left->b, left->a), i / 4.0);
            point b = moved(left[1].a, minus(left[1].b, left[1].a), i / 4.0);
            double depth = fmax(length_of(minus(left->b, left->a)), length_of(minus(left[1].b, left[1].a))) / 4;
            canvas_bar(&camera->canvas, pixel_of(camera, a), pixel_of(camera, b), depth * camera->scale,
                       is_near ? ASPHALT : FAR_ASPHALT);
        }
    }
}

static void draw_car(const camera *camera, point centre, point forward, uint32_t color) {
    const double parts[][3] = {{-0.5, 0.5, 0.5}, {-0.32, 0.24, 0.42}, {-0.22, 0.08, 0.42}};
    for (int i = 0; i < 3; i++)
        canvas_bar(&camera->canvas, pixel_of(camera, moved(centre, forward, parts[i][0] * CAR_LENGTH)),
                   pixel_of(camera, moved(centre, forward, parts[i][1] * CAR_LENGTH)),
                   parts[i][2] * CAR_WIDTH * camera->scale, i == 1 ? GLASS : color);
}

static void draw_edges(const camera *camera, const car *car) {
    const course *course = &car->course;
    for (size_t i = 0; i < course->edge_count; i++) {
        const edge *edge = &course->edges[i];
        if (!course_edge_counts(course, edge, car->state.progress)) continue;
        if (i < course->first_obstacle_edge)
            stroke(camera, edge->a, edge->b, 0.35, edge->outcome == ENV_COLLISION ? WALL : KERB);
        else if ((i - course->first_obstacle_edge) % 4 == 0 && i + 3 < course->edge_count)
            draw_car(camera, moved(edge->a, minus(edge[2].a, edge->a), 0.5), unit(minus(edge->a, edge[3].a)),
                     STALLED);
    }
}

void car_draw(const car_state *state, uint8_t *pixels, int32_t side) {
    const car *car = (const struct car *)state;
    const mw_road_network *roads = car->course.level->roads;
    const camera camera = {canvas_of(pixels, side, side), car_place(car), car_forward(car), side / METRES};
    canvas_fill(&camera.canvas, 0, 0, side, side, GRASS);
    if (roads)
        draw_lanes(&camera, roads, MW_LANE_DRIVING), draw_lanes(&camera, roads, MW_LANE_SIDEWALK);
    else
        draw_track(&camera, car, false), draw_track(&camera, car, true);
    for (int i = 0; i < CAR_RAYS; i++) {
        point ray = car->ray_directions[i], end = moved(camera.place, camera.forward, ray.x * car->ray_lengths[i]);
        stroke(&camera, camera.place, moved(end, right_of(camera.forward), ray.z * car->ray_lengths[i]), 0.02, RAY);
    }
    for (int i = 1; i < 25; i++) {
        double along = 2 * (floor(state->progress / 2) + i);
        point place = course_place(&car->course, fmin(along, state->length), NULL);
        stroke(&camera, place, place, 0.7, ROUTE);
    }
    draw_edges(&camera, car);
    draw_car(&camera, camera.place, camera.forward, BODY);
}
