#ifndef CAR_H
#define CAR_H

#include "course.h"

#define RAY_RANGE 40.0

typedef struct car {
    car_state state;
    course course;
    size_t station; /* the last that it has passed */
    double offset;  /* to the right of the route */
    point ray_directions[CAR_RAYS];
    double ray_lengths[CAR_RAYS];

    /* The edges that a ray can reach until the car is some way from where they were gathered. */
    const edge **near;
    size_t near_count;
    point gathered_at;
} car;

static inline point car_place(const car *car) {
    return (point){car->state.x, car->state.z};
}

static inline point car_forward(const car *car) {
    return (point){cos(car->state.heading), sin(car->state.heading)};
}

#endif
