/* Traffic lights. Arms that face each other are green together, and the pairs take turns. */
#include "generators/city/roads/network.h"

#define PHASE_SECONDS 25.0
#define CLEARING_SECONDS 5.0 /* amber, then red for all */
#define FACING_COSINE (-0.85)

static bool comes_in(const mw_lane *lane, mw_arm arm) {
    return lane->type == MW_LANE_DRIVING && (lane->number < 0) == (arm.end == 1);
}

/* -1 for an arm that only leads out. Returns how many phases there are. */
static int assign_phases(const mw_road_network *network, const mw_junction *junction, int *phases) {
    int count = 0;
    bool is_shared[MOST_ARMS] = {false};
    for (uint32_t i = 0; i < junction->arm_count; i++) {
        mw_arm arm = junction->arms[i];
        const mw_road *road = &network->roads[arm.road];
        phases[i] = -1;
        if (!comes_in(&network->lanes[road->first_lane + (arm.end ? road->lane_count - 2 : 1)], arm)) continue;
        for (uint32_t k = 0; k < i && phases[i] < 0; k++)
            if (phases[k] >= 0 && !is_shared[phases[k]] &&
                vec3_dot(arm_pose(network, arm).forward, arm_pose(network, junction->arms[k]).forward) <
                    FACING_COSINE)
                phases[i] = phases[k], is_shared[phases[k]] = true;
        if (phases[i] < 0) phases[i] = count++;
    }
    return count;
}

bool signals_add(paver *paver) {
    mw_road_network *network = paver->network;
    LIST(mw_signal) signals = {0};
    for (uint32_t j = 0; j < network->junction_count; j++) {
        const mw_junction *junction = &network->junctions[j];
        if (junction->type != MW_JUNCTION_PLAIN || !node_is(&paver->layout, paver->nodes[j], NODE_SIGNALS))
            continue;
        int phases[MOST_ARMS], count = assign_phases(network, junction, phases);
        for (uint32_t i = 0; count > 1 && i < junction->arm_count; i++) {
            mw_arm arm = junction->arms[i];
            const mw_road *road = &network->roads[arm.road];
            if (phases[i] < 0) continue;
            mw_signal signal = {
                .cycle = count * PHASE_SECONDS,
                .green = {phases[i] * PHASE_SECONDS, (phases[i] + 1) * PHASE_SECONDS - CLEARING_SECONDS},
                .junction = (int32_t)j,
                .arm = arm};
            double aside = street_half_width(network, road) + lesser(0.5, paver->city->sizes.sidewalk / 2);
            vec3_to_doubles(pose_shifted(arm_pose(network, arm), -aside).position, signal.position);
            signal.position[1] += network->kerb_height;
            for (mw_lane *lane = paver->lanes + road->first_lane;
                 lane < paver->lanes + road->first_lane + road->lane_count; lane++)
                if (comes_in(lane, arm)) lane->signal = (int32_t)signals.count;
            TRY(LIST_PUSH(paver->scratch, signals, signal));
        }
    }
    network->signals = arena_copy(paver->arena, signals.items, signals.count, sizeof *signals.items);
    network->signal_count = signals.count;
    return network->signals != NULL;
}
