/* The cavern generator: its prepared recipe, its plan, and its stages. */
#ifndef GENERATORS_CAVERN_CAVERN_H
#define GENERATORS_CAVERN_CAVERN_H

#include "base/text.h"
#include "generators/cavern/clingo/rules.h"
#include "generators/cavern/solver.h"
#include "generators/edit.h"
#include "level/tile_map.h"

extern const generator cavern_generator;

/* In a template, and among the tiles that are given to the planner. */
enum { TILE_ANY = 0xff };

typedef struct room_template {
    int32_t width, height;
    const uint8_t *tiles;
    int32_t room; /* that it is for, or -1 */
} room_template;

typedef struct cavern {
    cavern_terms terms;
    int32_t room_count, map_width, map_height, collectibles;
    room_template *templates; /* one for each of the options' */
    user_rules rules;
} cavern;

/* An opening in the wall between two rooms, counted along it from 0. */
typedef struct door {
    uint8_t at, size; /* a size of 0 is none, or not yet chosen */
} door;

typedef enum thing_type { THING_START, THING_GOAL, THING_KEY, THING_COLLECTIBLE } thing_type;

extern const char *const thing_names[]; /* ends in NULL */

typedef struct thing {
    thing_type type;
    int32_t number; /* of a key or a collectible, from 1 */
    int32_t x, y;
} thing;

/* A template where it was put. */
typedef struct stamp {
    int32_t index, x, y;
} stamp;

typedef struct cavern_plan {
    uint8_t *tiles;
    graph_room *rooms;
    door (*doors)[2];   /* by room: on its right, and below it */
    LIST(thing) things; /* the start and the goal first, so that their types index them */
    LIST(stamp) stamps;
    LIST(mw_tile_box) pins;  /* that edits have made */
    int32_t solved, refused; /* how often a solver found a room, and did not */
} cavern_plan;

static inline const cavern *cavern_of(const level *level) {
    return level->recipe->prepared;
}

static inline mw_tile_box room_box(const cavern *cavern, int32_t room) {
    const cavern_terms *terms = &cavern->terms;
    return (mw_tile_box){room % terms->columns * terms->width, room / terms->columns * terms->height, terms->width,
                         terms->height};
}

static inline int32_t room_at(const cavern *cavern, int32_t x, int32_t y) {
    return y / cavern->terms.height * cavern->terms.columns + x / cavern->terms.width;
}

static inline int32_t thing_room(const cavern *cavern, const thing *thing) {
    return room_at(cavern, thing->x, thing->y);
}

/* "start", "goal", "key1", "collectible7". */
number_string thing_id(const thing *thing);

static inline mw_tile_box pin_box(const tile_pin_options *pin) {
    return (mw_tile_box){pin->at.items[0], pin->at.items[1], pin->size.items[0],
                         pin->size.items[pin->size.count - 1]};
}

/* The room has a neighbour on that side. */
static inline door *door_of(const cavern *cavern, const cavern_plan *plan, int32_t room, side side) {
    int32_t owner = side == SIDE_LEFT ? room - 1 : side == SIDE_TOP ? room - cavern->terms.columns : room;
    return &plan->doors[owner][side >= SIDE_TOP];
}

/* The door's tiles within the room whose tiles are `room`. */
static inline mw_tile_box door_box(mw_tile_box room, side side, door door) {
    if (side >= SIDE_TOP)
        return (mw_tile_box){room.x + door.at, side == SIDE_TOP ? room.y : room.y + room.height - 1, door.size, 1};
    return (mw_tile_box){side == SIDE_LEFT ? room.x : room.x + room.width - 1, room.y + door.at, 1, door.size};
}

bool cavern_prepare(mw_recipe *recipe);
bool templates_prepare(mw_recipe *recipe, cavern *cavern);

/* The room at a column and row that the recipe gives at `node`, or -1 if it gives none. */
bool cavern_read_room(context *context, const cavern_terms *terms, const document *node, integer_list place,
                      int32_t *room);

/* The tile that a letter of a template or a saved plan stands for, TILE_ANY, or -1. */
int tile_of_letter(char letter);

/* An empty plan in the level's arena, which becomes the level's. NULL on failure. */
cavern_plan *cavern_plan_make(level *level);

/* The same, as a copy. */
cavern_plan *cavern_plan_copy(level *level, const cavern_plan *from);

/* Undoes a try at rerolling a copy. */
void cavern_plan_restore(const cavern *cavern, cavern_plan *plan, const cavern_plan *from);

bool cavern_plan_level(level *level);

/* Plans afresh, but for the tiles that are pinned in `earlier`, whose map has the same size. */
bool cavern_plan_around(level *level, const cavern_plan *earlier);

/* Draws the unpinned tiles of the box again. The level's plan is a copy of `old`. */
bool cavern_reroll(level *level, const cavern_plan *old, mw_tile_box box, uint64_t seed);

bool cavern_read_plan(level *level, const document *source);
void cavern_write_plan(const level *level, json_writer *writer);

bool cavern_name_metrics(mw_recipe *recipe);
bool cavern_build(level *level);
bool cavern_check(const level *level, report *report);
bool cavern_edit(level *edited, const level *old, const edit *edit);

#endif
