/* A kinematic bicycle whose tyres hold only so much, on a course. */
#include "car.h"

#include <stdlib.h>

static const double SECONDS = 0.1; /* of a step, in which the car goes less than its length */
static const double WHEELBASE = 2.6, MOST_STEERING = 0.65, STEERING_RATE = 2.5;
static const double TOP_SPEED = 25, ENGINE = 4, BRAKES = 8, GRIP = 8, DRAG = 0.05;
static const double REWARD_A_METRE = 0.1, GOAL_REWARD = 10, CRASH_REWARD = -5;
static const double MOST_OFFSET = 15, GATHERING_SLACK = 8;
static const double LOOKS[CAR_LOOKS] = {5, 10, 20, 40};
static const double RAY_DEGREES[CAR_RAYS] = {-90, -60, -40, -25, -15, -8, -3, 0, 3, 8, 15, 25, 40, 60, 90};

static void gather_edges(car *car) {
    const course *course = &car->course;
    point place = car->gathered_at = car_place(car);
    double reach = RAY_RANGE + GATHERING_SLACK;
    car->near_count = 0;
    for (const edge *edge = course->edges; edge < course->edges + course->edge_count; edge++) {
        point a = minus(edge->a, place), b = minus(edge->b, place);
        if ((a.x > reach && b.x > reach) || (a.x < -reach && b.x < -reach) || (a.z > reach && b.z > reach) ||
            (a.z < -reach && b.z < -reach))
            continue;
        if (course_edge_counts(course, edge, car->state.progress) &&
            distance_to_line(edge->a, edge->b, place) < reach)
            car->near[car->near_count++] = edge;
    }
}

/* The line is in the car's frame. Three axes can separate it from the body: the body's two, and its own normal. */
static bool touches_body(point a, point b) {
    const point half = {CAR_LENGTH / 2, CAR_WIDTH / 2}, normal = right_of(minus(b, a));
    return !((a.x > half.x && b.x > half.x) || (a.x < -half.x && b.x < -half.x) || (a.z > half.z && b.z > half.z) ||
             (a.z < -half.z && b.z < -half.z)) &&
           fabs(dot(a, normal)) <= half.x * fabs(normal.x) + half.z * fabs(normal.z);
}

/* Casts the rays, and tells what the body touches. */
static env_outcome sense(car *car) {
    point place = car_place(car), forward = car_forward(car);
    if (length_of(minus(place, car->gathered_at)) > GATHERING_SLACK) gather_edges(car);
    env_outcome outcome = ENV_RUNNING;
    for (int i = 0; i < CAR_RAYS; i++) car->ray_lengths[i] = RAY_RANGE;
    for (size_t k = 0; k < car->near_count; k++) {
        point a = seen_from(place, forward, car->near[k]->a), b = seen_from(place, forward, car->near[k]->b);
        if (touches_body(a, b)) outcome = car->near[k]->outcome;
        for (int i = 0; (a.x >= 0 || b.x >= 0) && i < CAR_RAYS; i++) {
            double distance = ray_distance(car->ray_directions[i], a, b);
            if (distance < car->ray_lengths[i]) car->ray_lengths[i] = distance;
        }
    }
    return outcome;
}

/* Only the stretch round its last place is searched, since a route may cross itself. */
static void follow_route(car *car) {
    const station *stations = car->course.stations;
    const double window = 2 * TOP_SPEED * SECONDS, before = car->state.progress;
    point place = car_place(car);
    size_t i = car->station;
    while (i > 0 && stations[i].along > before - window) i--;
    for (double least = INFINITY; i + 1 < car->course.station_count && stations[i].along < before + window; i++) {
        point a = stations[i].place, b = stations[i + 1].place;
        double distance = distance_to_line(a, b, place);
        if (distance >= least) continue;
        least = distance, car->station = i;
        car->offset = copysign(distance, dot(minus(place, a), right_of(minus(b, a))));
        car->state.progress =
            stations[i].along + share_along(a, b, place) * (stations[i + 1].along - stations[i].along);
    }
}

static void drive(car_state *state, double steer, double throttle) {
    double turn = STEERING_RATE * SECONDS;
    state->steering += clamp(MOST_STEERING * clamp(steer, -1, 1) - state->steering, -turn, turn);
    double push = clamp(throttle, -1, 1) * (throttle > 0 ? ENGINE : BRAKES) - DRAG * state->speed;
    state->speed = clamp(state->speed + push * SECONDS, 0, TOP_SPEED);

    /* The place is the car's middle, half a wheelbase ahead of the axle that it turns about. */
    double sharpest = GRIP / fmax(state->speed * state->speed, 1), distance = state->speed * SECONDS;
    double slip = atan(tan(state->steering) / 2), curvature = clamp(2 * sin(slip) / WHEELBASE, -sharpest, sharpest);
    double bearing = state->heading + asin(curvature * WHEELBASE / 2) + curvature * distance / 2;
    state->x += distance * cos(bearing), state->z += distance * sin(bearing);
    state->heading += curvature * distance;
}

void car_step(car_state *state, double steer, double throttle) {
    car *car = (struct car *)state;
    state->result.reward = 0;
    if (state->result.outcome != ENV_RUNNING) return;
    double before = state->progress;
    drive(state, steer, throttle);
    follow_route(car);
    env_outcome outcome = sense(car);
    if (outcome == ENV_RUNNING && fabs(car->offset) > MOST_OFFSET) outcome = ENV_OFF_ROUTE;
    if (outcome == ENV_RUNNING && state->progress >= state->length - 1e-6) outcome = ENV_GOAL;
    double bonus = outcome == ENV_RUNNING ? 0 : outcome == ENV_GOAL ? GOAL_REWARD : CRASH_REWARD;
    state->result = (env_result){outcome, REWARD_A_METRE * (state->progress - before) + bonus};
}

void car_observe(const car_state *state, float observation[CAR_OBSERVATIONS]) {
    const car *car = (const struct car *)state;
    point place = car_place(car), forward = car_forward(car), along;
    course_place(&car->course, state->progress, &along);
    double values[CAR_OBSERVATIONS] = {state->speed / TOP_SPEED, state->steering / MOST_STEERING,
                                       car->offset / MOST_OFFSET, dot(along, forward),
                                       dot(along, right_of(forward))};
    double *value = values + 5;
    for (int i = 0; i < CAR_LOOKS; i++) {
        point ahead = seen_from(place, forward, course_place(&car->course, state->progress + LOOKS[i], NULL));
        *value++ = ahead.x / LOOKS[i], *value++ = ahead.z / LOOKS[i];
    }
    for (int i = 0; i < CAR_RAYS; i++) *value++ = car->ray_lengths[i] / RAY_RANGE;
    for (int i = 0; i < CAR_OBSERVATIONS; i++) observation[i] = (float)clamp(values[i], -1, 1);
}

static void start(car *car) {
    point forward, place = course_place(&car->course, 0, &forward);
    car->state = (car_state){
        .x = place.x, .z = place.z, .heading = atan2(forward.z, forward.x), .length = course_length(&car->course)};
    for (int i = 0; i < CAR_RAYS; i++) {
        double angle = RAY_DEGREES[i] * atan(1) / 45;
        car->ray_directions[i] = (point){cos(angle), sin(angle)};
    }
    gather_edges(car);
    sense(car);
}

car_state *car_make(const mw_level *level, const car_rules *rules, env_refusal *refusal) {
    car *car = calloc(1, sizeof *car);
    *refusal = car ? course_make(&car->course, level, rules) : ENV_NO_MEMORY;
    if (car && *refusal == ENV_ACCEPTED) {
        car->near = calloc(car->course.edge_count, sizeof(const edge *));
        if (car->near) {
            start(car);
            return &car->state;
        }
        *refusal = ENV_NO_MEMORY;
    }
    car_free((car_state *)car);
    return NULL;
}

void car_free(car_state *state) {
    car *car = (struct car *)state;
    if (!car) return;
    course_free(&car->course);
    free(car->near);
    free(car);
}
