/* The steps of the training environments, for the Python package alone. docs/training.md gives their rules.
 *
 * A world only reads its level, which must outlive it. A picture is rows of RGB bytes. */
#ifndef ENVIRONMENTS_H
#define ENVIRONMENTS_H

#include <mapwright/level.h>

typedef enum env_outcome {
    ENV_RUNNING,
    ENV_GOAL,
    ENV_COLLISION,
    ENV_OFF_ROAD,
    ENV_OFF_ROUTE,
    ENV_HAZARD
} env_outcome;

/* What the latest step came to. Each world begins with one. */
typedef struct env_result {
    env_outcome outcome;
    double reward;
} env_result;

typedef enum env_refusal { ENV_ACCEPTED, ENV_NO_MEMORY, ENV_NO_ROAD, ENV_TOO_STEEP } env_refusal;

/* ---- Driving ---- */

#define CAR_RAYS 15
#define CAR_LOOKS 4
#define CAR_OBSERVATIONS 28 /* 5 of the car, 2 for each look ahead, and the rays */

typedef struct car_rules {
    double distance;   /* metres of route in a city */
    double obstacles;  /* a kilometre */
    double road_width; /* the most that a track has, in metres */
} car_rules;

typedef struct car_state {
    env_result result;
    double x, z, heading; /* the car points along (cos heading, sin heading) */
    double speed, steering;
    double progress, length; /* along the route */
} car_state;

MW_API car_state *car_make(const mw_level *level, const car_rules *rules, env_refusal *refusal);
MW_API void car_free(car_state *state);
MW_API void car_step(car_state *state, double steer, double throttle);
MW_API void car_observe(const car_state *state, float observation[CAR_OBSERVATIONS]);
MW_API void car_draw(const car_state *state, uint8_t *pixels, int32_t side);

/* ---- The platformer ---- */

#define PLAYER_CHANNELS 6
#define PLAYER_FACTS 7

typedef enum player_action { PLAYER_WAIT, PLAYER_LEFT, PLAYER_RIGHT, PLAYER_ACT } player_action;

typedef struct player_state {
    env_result result;
    int32_t x, y, gravity; /* 1 for down, -1 for up */
    int32_t lift, glide;   /* tiles that it may yet rise, and go sideways without falling */
    int32_t keys, collectibles;
} player_state;

MW_API player_state *player_make(const mw_tile_map *map);
MW_API void player_free(player_state *state);
MW_API void player_step(player_state *state, player_action action);

/* `window` holds PLAYER_CHANNELS squares, each 2 * radius + 1 tiles a side. */
MW_API void player_observe(const player_state *state, uint8_t *window, int32_t radius, float facts[PLAYER_FACTS]);

/* The whole map, with `scale` pixels along each tile. */
MW_API void player_draw(const player_state *state, uint8_t *pixels, int32_t scale);

#endif
