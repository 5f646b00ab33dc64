/* What the user has drawn or pinned, and what follows from it for the doors. */
#include "generators/cavern/draft.h"

#include <string.h>

static void give(draft *draft, mw_tile_box box, const uint8_t *tiles, int32_t across, int32_t down) {
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            uint8_t tile = tiles[y * down + x * across];
            if (tile != TILE_ANY) draft->given[(box.y + y) * draft->cavern->map_width + box.x + x] = tile;
        }
    }
}

bool drawing_gather(draft *draft, const cavern_plan *pinned, bool is_needed) {
    const cavern *cavern = draft->cavern;
    const cavern_options *options = cavern->terms.options;
    size_t count = (size_t)cavern->map_width * cavern->map_height;
    if (!is_needed && options->pins.count + draft->plan->stamps.count == 0 && (!pinned || pinned->pins.count == 0))
        return true;
    TRY(ALLOCATE_RAW(draft->scratch, draft->given, count));
    memset(draft->given, TILE_ANY, count);
    for (size_t i = 0; i < draft->plan->stamps.count; i++) {
        stamp stamp = draft->plan->stamps.items[i];
        const room_template *template = &cavern->templates[stamp.index];
        give(draft, (mw_tile_box){stamp.x, stamp.y, template->width, template->height}, template->tiles, 1,
             template->width);
    }
    for (size_t i = 0; i < options->pins.count; i++)
        give(draft, pin_box(&options->pins.items[i]), &(uint8_t){(uint8_t)options->pins.items[i].tile}, 0, 0);
    for (size_t i = 0; pinned && i < pinned->pins.count; i++) {
        mw_tile_box box = pinned->pins.items[i];
        give(draft, box, &pinned->tiles[box.y * cavern->map_width + box.x], 1, cavern->map_width);
    }
    return true;
}

/* A template that is smaller than the room keeps off its walls if it can. */
static int32_t draw_offset(random_stream *random, int32_t slack) {
    return slack < 2 ? (int32_t)random_below(random, (uint32_t)slack + 1)
                     : 1 + (int32_t)random_below(random, (uint32_t)slack - 1);
}

/* The sides on which the template has an opening that would face the outside. */
static int count_blind_openings(const cavern_terms *terms, const room_template *template, int32_t room) {
    int count = 0;
    for (side side = 0; side < SIDE_COUNT; side++) {
        bool is_wall = side < SIDE_TOP;
        if (room_beside(terms, room, side) >= 0 ||
            (is_wall ? template->width < terms->width : template->height < terms->height))
            continue;
        mw_tile_box edge = door_box((mw_tile_box){0, 0, template->width, template->height}, side,
                                    (door){0, (uint8_t)(is_wall ? template->height : template->width)});
        bool is_open = false;
        for (int32_t i = 0; i < edge.width * edge.height; i++)
            is_open |=
                template->tiles[(edge.y + i * is_wall) * template->width + edge.x + i * !is_wall] == MW_TILE_OPEN;
        count += is_open;
    }
    return count;
}

/* The index of a free room that suits the template, among a few. */
static int32_t draw_room(const cavern_terms *terms, const room_template *template, const int32_t *free,
                         int32_t count, random_stream *random) {
    int32_t best = 0;
    for (int i = 0, least = SIDE_COUNT + 1; i < 16 && least > 0; i++) {
        int32_t index = (int32_t)random_below(random, (uint32_t)count);
        int blind = count_blind_openings(terms, template, free[index]);
        if (blind < least) least = blind, best = index;
    }
    return best;
}

bool drawing_place_templates(draft *draft, arena *arena, random_stream *random) {
    const cavern *cavern = draft->cavern;
    const cavern_options *options = cavern->terms.options;
    int32_t *free, free_count = 0;
    draft->plan->stamps.count = 0;
    if (options->templates.count == 0) return true;
    TRY(ALLOCATE(draft->scratch, free, cavern->room_count));
    for (size_t i = 0; i < options->templates.count; i++)
        if (cavern->templates[i].room >= 0) free[cavern->templates[i].room] = options->templates.items[i].count;
    for (int32_t room = 0; room < cavern->room_count; room++)
        if (free[room] == 0) free[free_count++] = room;
    for (int32_t i = 0; i < (int32_t)options->templates.count; i++) {
        const room_template *template = &cavern->templates[i];
        for (int32_t copy = 0; copy < options->templates.items[i].count; copy++) {
            int32_t room = template->room;
            if (room < 0) {
                int32_t index = draw_room(draft->terms, template, free, free_count, random);
                room = free[index], free[index] = free[--free_count];
            }
            mw_tile_box box = room_box(cavern, room);
            box.x += draw_offset(random, box.width - template->width);
            box.y += draw_offset(random, box.height - template->height);
            TRY(LIST_PUSH(arena, draft->plan->stamps, (stamp){i, box.x, box.y}));
        }
    }
    return true;
}

/* Whether any tile just within the room from its half of a door, `box`, can be open. */
static bool leads_inward(const draft *draft, mw_tile_box box, side side) {
    box.x += (side == SIDE_LEFT) - (side == SIDE_RIGHT), box.y += (side == SIDE_TOP) - (side == SIDE_BOTTOM);
    for (int i = 0; i < box.width * box.height; i++) {
        int given = draft_given(draft, box.x + i % box.width, box.y + i / box.width);
        if (given == TILE_ANY || given == MW_TILE_OPEN) return true;
    }
    return false;
}

bool drawing_admits_door(const draft *draft, int32_t room, side side, door door, int *open_tiles) {
    *open_tiles = 0;
    for (int half = 0; draft->given && half < 2; half++) {
        mw_tile_box box = half ? door_box(room_box(draft->cavern, room_beside(draft->terms, room, side)),
                                          side_opposite(side), door)
                               : door_box(room_box(draft->cavern, room), side, door);
        for (int i = -1; i <= door.size; i++) {
            int given = draft_given(draft, box.x + i * (side >= SIDE_TOP), box.y + i * (side < SIDE_TOP));
            TRY(given == TILE_ANY || given == (i < 0 || i == door.size ? MW_TILE_SOLID : MW_TILE_OPEN));
            *open_tiles += given == MW_TILE_OPEN;
        }
        TRY(leads_inward(draft, box, half ? side_opposite(side) : side));
    }
    return true;
}

static void survey_side(const draft *draft, int32_t room, side side, room_site *site) {
    int length = side < SIDE_TOP ? draft->terms->height : draft->terms->width, open_tiles;
    site->closed |= (uint8_t)(1 << side);
    for (int at = 1; room_beside(draft->terms, room, side) >= 0 && at < length - 1; at++) {
        for (int size = 1; at + size < length; size++) {
            if (!drawing_admits_door(draft, room, side, (door){(uint8_t)at, (uint8_t)size}, &open_tiles) ||
                (size == 1 && open_tiles == 0))
                continue;
            site->closed &= (uint8_t) ~(1 << side);
            site->drawn |= (uint8_t)((open_tiles > 0) << side);
        }
    }
}

void drawing_survey(const draft *draft, room_site *sites) {
    const cavern *cavern = draft->cavern;
    for (int32_t room = 0; draft->given && room < cavern->room_count; room++) {
        mw_tile_box box = room_box(cavern, room);
        int count = 0;
        for (int32_t y = box.y; y < box.y + box.height; y++) {
            for (int32_t x = box.x; x < box.x + box.width; x++) {
                int given = draft_given(draft, x, y);
                count += given != TILE_ANY;
                sites[room].hazards |= given == MW_TILE_LAVA     ? HAZARD_LAVA
                                       : given == MW_TILE_SPIKES ? HAZARD_SPIKES
                                                                 : 0;
            }
        }
        sites[room].is_drawn = sites[room].hazards || 8 * count > box.width * box.height;
        for (side side = 0; count > 0 && side < SIDE_COUNT; side++) survey_side(draft, room, side, &sites[room]);
    }
}
