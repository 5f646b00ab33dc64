#include "generators/modules/kit/bake.h"

/* Each array is followed by the spare float that skin_bake needs. */
typedef struct float_layout {
    size_t normals, tangents, size; /* in floats */
} float_layout;

static float_layout layout_of(const skin *skin) {
    size_t vectors = 3 * skin->vertex_count + 1, tangents = skin->normals ? 2 * vectors : vectors;
    return (float_layout){vectors, tangents, tangents + (skin->tangents ? 4 * skin->vertex_count : 0)};
}

size_t surface_size(const surface *surface) {
    return surface->primitive_count * sizeof(mw_primitive) + layout_of(&surface->skin).size * sizeof(float);
}

bool surface_allocate(arena *arena, const surface *surface, mw_primitive **primitives, float **vertices) {
    float_layout layout = layout_of(&surface->skin);
    mw_primitive *at = *primitives = arena_copy(arena, surface->primitives, surface->primitive_count, sizeof *at);
    TRY(at && ALLOCATE_RAW(arena, *vertices, layout.size));
    for (size_t p = 0, first = 0; p < surface->primitive_count; first += at[p++].vertex_count) {
        at[p].positions = *vertices + 3 * first;
        if (at[p].normals) at[p].normals = *vertices + layout.normals + 3 * first;
        if (at[p].tangents) at[p].tangents = *vertices + layout.tangents + 4 * first;
    }
    return true;
}

void surface_bake(const surface *surface, const pose *pose, float *vertices) {
    float_layout layout = layout_of(&surface->skin);
    skin_bake(&surface->skin, &pose->skin, vertices, vertices + layout.normals, vertices + layout.tangents);
}
