#include "generators/modules/planner/circuit.h"

#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/course.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/planner/route.h"

enum { ROUNDS = 12, SHAPES_A_ROUND = 60, CORKSCREW_LINKS = 10, PIECES_A_CORKSCREW = 40 };

typedef struct circuit {
    site *site;
    chain *chain;
    course course;
    double daring; /* falls as tries fail */
} circuit;

static double heading_of(const affine *frame) {
    return arc_tangent(frame->z.x, frame->z.z);
}

static bool is_plain_straight(const site *site, const link *link) {
    const affine *step = &link->step;
    return link_piece(site, link)->is_corridor &&
           fabs(step->origin.x) + fabs(step->origin.y) + fabs(step->z.x) + fabs(step->z.y) + fabs(step->x.y) < 1e-5;
}

/* A corkscrew is a run of straight links that together roll once round. */
static bool add_corkscrews(circuit *circuit) {
    site *site = circuit->site;
    const modules_options *options = site->options;
    chain *chain = circuit->chain;
    bool is_given = IS_GIVEN(options, "corkscrews");
    size_t wanted = is_given ? (size_t)options->corkscrews
                    : options->gravity == GRAVITY_SURFACE && circuit->daring > 0.3
                        ? (size_t)site->target / PIECES_A_CORKSCREW
                        : 0;
    for (size_t n = 0; n < wanted; n++) {
        size_t span = chain->count / wanted, run = 0, at = n * span;
        if (span < CORKSCREW_LINKS + 4) return false;
        at += 2 + random_below(&site->random, (uint32_t)(span - CORKSCREW_LINKS - 3));
        for (; run < CORKSCREW_LINKS && at + 2 < (n + 1) * span + 1; at++)
            run = is_plain_straight(site, &chain->links[at]) ? run + 1 : 0;
        if (run < CORKSCREW_LINKS && is_given) return false;
        double side = random_below(&site->random, 2) ? 360 : -360;
        for (size_t i = 0; run == CORKSCREW_LINKS && i < run; i++) {
            link *link = &chain->links[at - run + i];
            link->is_rigid = true;
            link->roll = i + 1 < run ? side * (double)(i + 1) / CORKSCREW_LINKS : 0;
        }
    }
    return true;
}

static void describe_course(circuit *circuit) {
    site *site = circuit->site;
    const chain *chain = circuit->chain;
    course *course = &circuit->course;
    double tallest = 0;
    course->count = chain->count, course->width = 0;
    course->start = chain->start.origin, course->end = chain->end.origin;
    course->start_heading = heading_of(&chain->start), course->end_heading = heading_of(&chain->end);
    for (size_t i = 0; i < chain->count; i++) {
        link *link = &chain->links[i];
        const piece *piece = link_piece(site, link);
        const axis *pitch =
            piece->pitch_axis < 0 || piece->stands_level ? NULL : &piece->axes.items[piece->pitch_axis];
        vec3 chord = link->step.origin, size = box3_size(piece->bounds);
        course->legs[i] = (leg){
            .turns = link_turns(site, link),
            .rest_turn = link_turn(link),
            .length = vec3_length((vec3){chord.x, 0, chord.z}) + 1e-9,
            .skew = arc_tangent(-chord.x, -chord.z),
            .pitch_change = pitch ? pitch->pitch * greater(lesser(pitch->range.high, -pitch->range.low), 0) : 0,
            .is_straight = link->is_rigid};
        if (piece->yaw_axis < 0) continue;
        course->width = greater(course->width, fabs(vec3_dot(size, piece->sockets.items[0].rest.x)));
        tallest = greater(tallest, size.y);
    }
    course->headroom = 1.2 * (tallest + course->width * (0.35 + sine(site->options->banking * DEGREE)));
    course->steepest = 0.7 * sine(steepest_exit(site->options));
}

static bool is_within_region(const circuit *circuit) {
    const modules_options *options = circuit->site->options;
    const course *course = &circuit->course;
    for (const leg *leg = course->legs; leg < course->legs + course->count; leg++) {
        vec3 half = {course->width / 2, 0, course->width / 2};
        box3 box = {vec3_subtract(leg->end, half), vec3_add(leg->end, half)};
        TRY(!options->bounds.source || box3_contains(box3_grown(box_options_box(&options->bounds), 1e-5), box));
        for (size_t i = 0; i < options->keep_out.count; i++)
            TRY(!box3_overlaps(box_options_box(&options->keep_out.items[i]), box));
    }
    return true;
}

static bool turns_both_ways(const course *course) {
    double left = 0, right = 0;
    for (const leg *leg = course->legs; leg < course->legs + course->count; leg++)
        *(leg->turn > 0 ? &left : &right) += fabs(leg->turn);
    return lesser(left, right) > lesser((double)course->count, 60) * DEGREE;
}

static block find_shape(circuit *circuit) {
    site *site = circuit->site;
    course *course = &circuit->course;
    /* Half of all circuits hold out for a bridge for a while. */
    bool may_cross = site->kit->can_pitch && course->steepest > 0.01 && circuit->daring > 0.3;
    bool wants_crossing = may_cross && random_below(&site->random, 2);
    block outcome = BLOCK_REACH;
    for (int i = 0; i < SHAPES_A_ROUND; i++) {
        double daring = circuit->daring * (0.5 + site->options->winding) * (1 - 0.5 * i / SHAPES_A_ROUND);
        site->attempts += course->count / 16;
        if (!course_draw(course, daring, may_cross) || (circuit->daring > 0.5 && !turns_both_ways(course)))
            continue;
        if (!course_find_crossings(course)) return BLOCK_ERROR;
        size_t crossings = course->crossings.count;
        outcome = BLOCK_OVERLAP;
        if (crossings > (may_cross ? 6 + course->count / 6 : 0) ||
            (wants_crossing && crossings < 3 && i < SHAPES_A_ROUND / 2))
            continue;
        if (!course_raise(course, site->kit->can_pitch ? circuit->daring : 0)) continue;
        if (is_within_region(circuit)) return BLOCK_NONE;
        outcome = site->options->bounds.source ? BLOCK_BOUNDS : BLOCK_KEEP_OUT;
    }
    return site_tally(site, outcome);
}

/* Sets each link's dials to the course. Each also corrects the heading that those before it left. */
static void follow_course(const circuit *circuit) {
    site *site = circuit->site;
    const chain *chain = circuit->chain;
    affine frame = chain->start;
    double heading = circuit->course.start_heading;
    for (size_t i = 0; i < chain->count; i++) {
        link *link = &chain->links[i];
        const leg *leg = &circuit->course.legs[i];
        size_t size = link_piece(site, link)->rig.dials.count * sizeof(double);
        double behind = heading - heading_of(&frame);
        heading += leg->turn;
        if (!link->is_rigid)
            link_set_turn(site, link, leg->turn + behind - 2 * PI * floor(behind / (2 * PI) + 0.5));
        if (!link->is_rigid && leg->pitch_change > 0) {
            affine entry = frame_mate(&frame, site->options->gap);
            fitting_begin(site, link->way);
            memcpy(site->fitting.dials, link->dials, size);
            fitting_aim_pitch(site, &entry, leg->pitch);
            memcpy(link->dials, site->fitting.dials, size);
            link_pose(site, link);
        }
        frame = chain_advance(chain, &frame, &link->step, 0);
    }
}

static bool can_bank(const site *site, const link *link) {
    const piece *piece = link_piece(site, link);
    return piece->is_corridor && piece->yaw_axis >= 0 && !link->is_rigid;
}

static void bank(const circuit *circuit) {
    site *site = circuit->site;
    const modules_options *options = site->options;
    for (link *link = circuit->chain->links; link + 1 < circuit->chain->links + circuit->chain->count; link++) {
        if (!can_bank(site, link) || !can_bank(site, link + 1)) continue;
        double sharpest = link_piece(site, link)->sharpest + link_piece(site, link + 1)->sharpest;
        double most = options->banking;
        /* Bank and climb together make the floor's slope. */
        if (options->gravity == GRAVITY_DOWN) {
            double pitch = greater(fabs(frame_pitch(&link->frame)), fabs(frame_pitch(&link[1].frame))) / DEGREE;
            most =
                lesser(most, sqrt(greater(0.6 * options->max_slope * options->max_slope - 2 * pitch * pitch, 0)));
        }
        link->roll = -most * clamp(1.25 * (link_turn(link) + link_turn(link + 1)) / sharpest, -1, 1);
    }
}

static block try_round(circuit *circuit) {
    site *site = circuit->site;
    uint32_t sockets = (uint32_t)site_piece(site, 0)->sockets.count;
    site_reseed(site, "circuit");
    uint32_t from = random_below(&site->random, sockets),
             to = (from + 1 + random_below(&site->random, sockets - 1)) % sockets;
    int32_t count = site->target - site->count +
                    (int32_t)(site->ports.items[from].state.cap_count + site->ports.items[to].state.cap_count);
    if (count < 2) return site_tally(site, BLOCK_REACH);
    circuit->chain = chain_begin(site, from, to, (size_t)count);
    if (!circuit->chain) return BLOCK_ERROR;
    circuit->chain->is_upright = true;
    if (!chain_draw(site, circuit->chain, count, false) || !add_corkscrews(circuit))
        return site_tally(site, BLOCK_NO_PIECE);
    describe_course(circuit);
    TRY_BLOCK(find_shape(circuit));
    follow_course(circuit);
    TRY_BLOCK(chain_solve(site, circuit->chain));
    bank(circuit);
    return chain_place(site, circuit->chain);
}

block circuit_close(site *site) {
    circuit circuit = {.site = site, .course = {.arena = site->arena, .random = &site->random}};
    uint32_t last = 0;
    site->goal = 0;
    if (site->kit->can_bend && !ALLOCATE(site->arena, circuit.course.legs, (size_t)site->target))
        return BLOCK_ERROR;
    for (int round = 0; site->kit->can_bend && round < ROUNDS; round++) {
        circuit.daring = clamp(1.5 - 1.5 * round / (ROUNDS - 1), 0, 1);
        block outcome = try_round(&circuit);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
        if (!progress(site->context, "planning", 0)) return BLOCK_ERROR;
    }
    /* A kit of mostly rigid pieces is laid piece by piece instead. That knows no banking or corkscrews. */
    if (site->kit->can_bend && (site->options->banking > 0 || site->options->corkscrews > 0)) return BLOCK_REACH;
    return route_grow(site, &last, 0, ROUTE_BY_COUNT);
}
