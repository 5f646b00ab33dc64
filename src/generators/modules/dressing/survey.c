#include "generators/modules/dressing/survey.h"

#include "generators/modules/dressing/floor_grid.h"
#include "generators/modules/navigation/route.h"

/* A value for each cell, which spreads from a few of them. */
typedef struct field_value {
    double amount;
    vec3 source;  /* of a distance */
    int32_t from; /* the cell before it on the cheapest way */
    bool is_queued;
} field_value;

typedef struct surveyor {
    arena *arena, *scratch;
    const kit *kit;
    const agent *agent;
    uint32_t piece;
    survey *survey;
    floor_grid grid;
    size_t count;
    int32_t *queue;
    field_value *walls, *bones;
} surveyor;

static field_value *field_make(surveyor *surveyor) {
    field_value *field;
    if (!ALLOCATE_RAW(surveyor->scratch, field, surveyor->count)) return NULL;
    for (size_t i = 0; i < surveyor->count; i++) field[i] = (field_value){.amount = INFINITY, .from = NO_CELL};
    return field;
}

static void field_offer(const surveyor *surveyor, field_value *field, size_t cell, vec3 source) {
    double distance = vec3_distance(surveyor->grid.cells.items[cell].position, source);
    if (distance < field[cell].amount) field[cell].amount = distance, field[cell].source = source;
}

/* With `tolls`, a price a metre for each cell, it becomes the cost of the cheapest way; without, the distance to
 * the nearest source. */
static void field_spread(const surveyor *surveyor, field_value *field, const double *tolls) {
    const floor_cell *cells = surveyor->grid.cells.items;
    size_t count = surveyor->count, head = 0, tail = 0;
    for (size_t i = 0; i < count; i++)
        if ((field[i].is_queued = field[i].amount < INFINITY)) surveyor->queue[tail++] = (int32_t)i;
    while (head < tail) {
        int32_t cell = surveyor->queue[head++ % count];
        field[cell].is_queued = false;
        for (int direction = 0; direction < 8; direction++) {
            int32_t next = floor_grid_neighbour(&surveyor->grid, cell, direction);
            if (next == NO_CELL) continue;
            double amount = vec3_distance(cells[next].position, tolls ? cells[cell].position : field[cell].source);
            if (tolls) amount = field[cell].amount + amount * tolls[next];
            if (amount >= field[next].amount) continue;
            if (!field[next].is_queued) surveyor->queue[tail++ % count] = next;
            field[next] = (field_value){amount, field[cell].source, cell, true};
        }
    }
}

static bool measure_walls(surveyor *surveyor) {
    TRY(surveyor->walls = field_make(surveyor));
    for (size_t i = 0; i < surveyor->count; i++) {
        const floor_cell *cell = &surveyor->grid.cells.items[i];
        for (int d = 0; d < 4; d++)
            if (cell->edges >> d & 1)
                field_offer(surveyor, surveyor->walls, i,
                            vec3_add_scaled(cell->position, floor_directions[d], surveyor->grid.pitch));
    }
    field_spread(surveyor, surveyor->walls, NULL);
    return true;
}

/* How far each cell is from the lines that the bones make between the doorways. */
static bool measure_bones(surveyor *surveyor) {
    const piece *piece = &surveyor->kit->pieces[surveyor->piece];
    placement rest = {.piece = surveyor->piece, .rotation = QUAT_IDENTITY};
    posed posed = {0};
    line line = {0};
    TRY((surveyor->bones = field_make(surveyor)) &&
        ALLOCATE(surveyor->scratch, rest.dials, piece->rig.dials.count) &&
        pose_allocate(surveyor->scratch, &surveyor->kit->sizes, &posed.pose));
    posed_set(&posed, surveyor->kit, &rest);
    for (int32_t s = piece->sockets.count > 1; s < (int32_t)piece->sockets.count; s++)
        TRY(line_add_leg(surveyor->scratch, surveyor->kit, &posed, (leg){0, 0, s > 0 ? s : -1}, &line));
    for (size_t i = 0; i < surveyor->count; i++)
        for (size_t k = 0; k < line.count; k++) field_offer(surveyor, surveyor->bones, i, line.items[k].position);
    return true;
}

/* Seen from above. */
static shares shares_of(const triangle *face, vec3 offset) {
    vec3 b = vec3_subtract(face->at[1], face->at[0]), c = vec3_subtract(face->at[2], face->at[0]);
    double area = b.x * c.z - b.z * c.x;
    return (shares){(float)((offset.x * c.z - offset.z * c.x) / area),
                    (float)((b.x * offset.z - b.z * offset.x) / area)};
}

static bool pin_spots(surveyor *surveyor) {
    const piece *piece = &surveyor->kit->pieces[surveyor->piece];
    survey *survey = surveyor->survey;
    body visible;
    TRY(body_at_rest(surveyor->scratch, &piece->visible.hull.shape, &visible) &&
        LIST_RESERVE(surveyor->arena, survey->spots, surveyor->count));
    for (size_t i = 0; i < surveyor->count; i++) {
        const floor_cell *cell = &surveyor->grid.cells.items[i];
        triangle face = corners_triangle(cell->triangle, piece_walked_hull(piece)->shape.rest);
        turned_box room = floor_grid_headroom(&surveyor->grid, surveyor->agent, cell->position);
        vec3 head = vec3_add(cell->position, (vec3){0, room.box.high.y, 0});
        bool has_wall = surveyor->walls[i].amount < INFINITY;
        vec3 outward = has_wall ? vec3_subtract(surveyor->walls[i].source, cell->position) : floor_directions[0];
        survey->spots.items[survey->spots.count++] =
            (spot){.triangle = cell->triangle,
                   .at = shares_of(&face, vec3_subtract(cell->position, face.at[0])),
                   .outward = shares_of(&face, outward),
                   .clearance = (float)lesser(surveyor->walls[i].amount, 1e6),
                   .is_roofed = body_ray(&visible, head, (vec3){0, 1, 0}, NULL) < INFINITY,
                   .is_cluttered = body_enters(&visible, &room)};
    }
    return true;
}

/* Within a large boulder that has no collider there is room, but no way to it. If most of the floor is shut off
 * like that, it is rather a room with curtains. */
static bool find_hollows(surveyor *surveyor) {
    spot *spots = surveyor->survey->spots.items;
    field_value *ways = field_make(surveyor);
    double *tolls;
    size_t shut_off = 0;
    TRY(ways && ALLOCATE_RAW(surveyor->scratch, tolls, surveyor->count));
    for (size_t i = 0; i < surveyor->count; i++) {
        tolls[i] = spots[i].is_cluttered ? INFINITY : 0;
        if (surveyor->grid.cells.items[i].doorway >= 0) ways[i].amount = tolls[i];
    }
    field_spread(surveyor, ways, tolls);
    for (size_t i = 0; i < surveyor->count; i++) shut_off += ways[i].amount > tolls[i];
    for (size_t i = 0; i < surveyor->count && 2 * shut_off < surveyor->count; i++)
        spots[i].is_cluttered = ways[i].amount > 0;
    return true;
}

/* What a cell lacks of the room that a lane should have, from 0 to 1. */
static double crampedness(const surveyor *surveyor, size_t cell) {
    return greater(1 - surveyor->walls[cell].amount / (surveyor->agent->lane + surveyor->grid.pitch), 0);
}

/* Lanes follow the bones, but go round what is in the way and keep off walls. */
static double toll_of(const surveyor *surveyor, size_t cell) {
    double cramped = crampedness(surveyor, cell);
    return 1 + surveyor->bones[cell].amount / surveyor->agent->lane + 400 * cramped * cramped +
           20 * surveyor->survey->spots.items[cell].is_cluttered;
}

/* The best of the cells that border a doorway or, if that is -1, of all. It must be one that `ways` reach, if
 * given. */
static int32_t best_cell(const surveyor *surveyor, const double *tolls, const field_value *ways, int32_t doorway,
                         vec3 near) {
    int32_t best = NO_CELL;
    double least = INFINITY;
    for (size_t i = 0; i < surveyor->count; i++) {
        const floor_cell *cell = &surveyor->grid.cells.items[i];
        if ((doorway >= 0 && cell->doorway != doorway) || (ways && ways[i].amount == INFINITY)) continue;
        double cost = tolls[i] + vec3_distance(cell->position, near) / surveyor->agent->lane;
        if (cost < least) least = cost, best = (int32_t)i;
    }
    return best;
}

static bool add_to_lane(surveyor *surveyor, field_value *lanes, int32_t cell) {
    survey *survey = surveyor->survey;
    const spot *spot = &survey->spots.items[cell];
    field_offer(surveyor, lanes, (size_t)cell, surveyor->grid.cells.items[cell].position);
    bool has_room = !spot->is_cluttered && spot->clearance >= surveyor->agent->radius + surveyor->grid.pitch / 2;
    return LIST_PUSH(surveyor->arena, survey->lane, (uint32_t)cell) &&
           (!has_room || LIST_PUSH(surveyor->arena, survey->stations, (uint32_t)cell));
}

static bool lay_lanes(surveyor *surveyor) {
    const piece *piece = &surveyor->kit->pieces[surveyor->piece];
    field_value *reached = field_make(surveyor), *ways = field_make(surveyor), *lanes = field_make(surveyor);
    double *tolls;
    TRY(reached && ways && lanes && ALLOCATE_RAW(surveyor->scratch, tolls, surveyor->count));
    for (size_t i = 0; i < surveyor->count; i++) tolls[i] = toll_of(surveyor, i);
    /* The hub must be on the floor that a doorway leads to, and not on a ledge beside it. */
    int32_t entry = best_cell(surveyor, tolls, NULL, 0, piece->sockets.items[0].rest.origin);
    reached[entry == NO_CELL ? 0 : entry].amount = 0;
    field_spread(surveyor, reached, tolls);
    int32_t hub = best_cell(surveyor, tolls, reached, -1, surveyor->kit->footings[surveyor->piece].centre);
    ways[hub].amount = 0;
    field_spread(surveyor, ways, tolls);
    TRY(add_to_lane(surveyor, lanes, hub));
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const kit_socket *socket = &piece->sockets.items[s];
        int32_t cell = best_cell(surveyor, tolls, ways, (int32_t)s, socket->rest.origin);
        surveyor->survey->is_blocked |= cell == NO_CELL && !socket->is_vertical;
        for (; cell != NO_CELL && lanes[cell].amount > 0; cell = ways[cell].from)
            TRY(add_to_lane(surveyor, lanes, cell));
    }
    field_spread(surveyor, lanes, NULL);
    /* What no lane leads to is of no use, and counts as on one. */
    for (size_t i = 0; i < surveyor->count; i++)
        surveyor->survey->spots.items[i].off_lane = lanes[i].amount < INFINITY ? (float)lanes[i].amount : 0;
    return true;
}

static bool run_survey(surveyor *surveyor) {
    const kit *kit = surveyor->kit;
    const piece *piece = &kit->pieces[surveyor->piece];
    TRY(floor_grid_make(surveyor->scratch, piece, &kit->footings[surveyor->piece], surveyor->agent,
                        &surveyor->grid));
    surveyor->count = surveyor->grid.cells.count;
    *surveyor->survey = (survey){.pitch = surveyor->grid.pitch, .is_blocked = surveyor->count == 0};
    return surveyor->count == 0 ||
           (ALLOCATE_RAW(surveyor->scratch, surveyor->queue, surveyor->count) && measure_walls(surveyor) &&
            measure_bones(surveyor) && pin_spots(surveyor) && find_hollows(surveyor) && lay_lanes(surveyor));
}

bool survey_piece(arena *arena, const kit *kit, const agent *agent, uint32_t piece, survey *survey) {
    struct arena scratch = arena_make(arena->context);
    bool is_made = run_survey(&(surveyor){
        .arena = arena, .scratch = &scratch, .kit = kit, .agent = agent, .piece = piece, .survey = survey});
    arena_free(&scratch);
    return is_made;
}

static vec3 along_edges(const triangle *face, shares shares) {
    return vec3_add_scaled(vec3_scale(vec3_subtract(face->at[1], face->at[0]), shares.second),
                           vec3_subtract(face->at[2], face->at[0]), shares.third);
}

vec3 spot_position(const spot *spot, const body *walked) {
    triangle face = corners_triangle(spot->triangle, walked->points);
    return vec3_add(vec3_add(face.at[0], along_edges(&face, spot->at)), walked->origin);
}

posed_spot spot_pose(const spot *spot, const body *walked) {
    triangle face = corners_triangle(spot->triangle, walked->points);
    return (posed_spot){spot_position(spot, walked), vec3_normalize(triangle_normal(&face)),
                        vec3_normalize(along_edges(&face, spot->outward))};
}
