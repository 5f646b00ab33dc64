#include "generators/modules/navigation/agent.h"

#include "generators/modules/navigation/footing.h"

/* A navmesh loses the radius in whole cells, up to a cell more at an obstacle, and must keep a cell or two. */
#define SPARE_CELLS 2.25

agent agent_of(const kit *kit) {
    const navmesh_options *given = &kit->options->navmesh;
    agent agent = {given->radius, given->height, given->climb, given->slope, given->cell, 0};
    if (!given->source) {
        agent.radius = 0.4;
        for (size_t i = 0; i < kit->piece_count; i++)
            agent.radius = lesser(agent.radius, kit->footings[i].width / 8);
        agent.height = 4.5 * agent.radius;
    }
    if (agent.climb == 0) agent.climb = agent.height / 4;
    if (agent.slope == 0) agent.slope = clamp(kit->options->max_slope + 5, 45, 85);
    /* Recast takes a floor for a ledge if it rises by more than a step across two cells. */
    double coarsest = agent.climb * cosine(agent.slope * DEGREE) / sine(agent.slope * DEGREE) / 2;
    if (agent.cell == 0) agent.cell = clamp(coarsest, agent.radius / 8, agent.radius / 2);
    agent.lane = (ceil(agent.radius / agent.cell - 1e-9) + SPARE_CELLS) * agent.cell;
    return agent;
}
