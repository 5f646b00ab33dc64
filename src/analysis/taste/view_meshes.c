/* A piece fills one span of heights in each pixel, so a tunnel's roof and floor are one layer. Spans that touch are
 * one layer too, as at a joint. */
#include "analysis/taste/view.h"

enum { MOST_SPANS = 6 }; /* kept for a pixel; further layers are only counted */

typedef struct span {
    float low, high;
} span;

typedef struct stack {
    span own; /* of the piece in hand */
    uint32_t owner, span_count, layers;
    span spans[MOST_SPANS];
} stack;

typedef struct painter {
    top_view *view;
    stack *stacks;
    uint32_t *touched; /* the pixels of the piece in hand */
    size_t touched_count;
    uint32_t owner;    /* its number, from 1 */
    LIST(vec3) places; /* its vertices: x and z in pixels, whose centres are whole numbers */
} painter;

static void touch(painter *painter, uint32_t index, float height) {
    stack *stack = &painter->stacks[index];
    if (stack->owner != painter->owner) {
        stack->owner = painter->owner, stack->own = (span){height, height};
        painter->touched[painter->touched_count++] = index;
    }
    if (height < stack->own.low) stack->own.low = height;
    if (height > stack->own.high) stack->own.high = height;
    top_pixel *pixel = &painter->view->pixels[index];
    if (pixel->faces < UINT16_MAX) pixel->faces++;
}

/* Twice the area, signed, that the point makes with the edge. */
static double beside(vec3 from, vec3 to, double x, double z) {
    return (from.x - x) * (to.z - z) - (from.z - z) * (to.x - x);
}

static void draw_triangle(painter *painter, vec3 a, vec3 b, vec3 c) {
    const top_view *view = painter->view;
    /* No vertex is as much as a pixel outside, so adding 2 makes a cast round down. */
    int32_t left = (int32_t)(lesser(a.x, lesser(b.x, c.x)) + 2) - 1;
    int32_t right = (int32_t)(greater(a.x, greater(b.x, c.x)) + 2) - 2;
    if (left > right) return;
    int32_t first = (int32_t)(lesser(a.z, lesser(b.z, c.z)) + 2) - 1;
    int32_t last = (int32_t)(greater(a.z, greater(b.z, c.z)) + 2) - 2;
    for (int32_t row = first < 0 ? 0 : first; row <= last && row < view->rows; row++) {
        for (int32_t column = left < 0 ? 0 : left; column <= right && column < view->columns; column++) {
            double of_a = beside(b, c, column, row), of_b = beside(c, a, column, row);
            double of_c = beside(a, b, column, row), whole = of_a + of_b + of_c;
            if (whole == 0 || of_a * whole < 0 || of_b * whole < 0 || of_c * whole < 0) continue;
            touch(painter, (uint32_t)(row * view->columns + column),
                  (float)((of_a * a.y + of_b * b.y + of_c * c.y) / whole));
        }
    }
}

static bool draw_primitive(arena *arena, painter *painter, const mw_primitive *primitive, const affine *placement) {
    const top_view *view = painter->view;
    if (primitive->topology != MW_TRIANGLES || primitive->vertex_count == 0) return true;
    TRY(LIST_RESERVE(arena, painter->places, primitive->vertex_count));
    vec3 *places = painter->places.items, middle = box3_centre(view->bounds);
    double shrink = 1 / view->pitch;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        vec3 place = affine_point(placement, vec3_from_floats(primitive->positions + 3 * i));
        places[i] = (vec3){clamp((place.x - middle.x) * shrink + (view->columns - 1) / 2.0, -1, TOP_VIEW_SIDE),
                           place.y - view->base,
                           clamp((place.z - middle.z) * shrink + (view->rows - 1) / 2.0, -1, TOP_VIEW_SIDE)};
    }
    const uint32_t *indices = primitive->indices;
    for (size_t i = 0; i + 2 < primitive->index_count; i += 3)
        draw_triangle(painter, places[indices[i]], places[indices[i + 1]], places[indices[i + 2]]);
    return true;
}

static void stack_own_span(stack *stack, float gap) {
    span own = stack->own;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stack->span_count; i++) {
        span other = stack->spans[i];
        if (other.low > own.high + gap || own.low > other.high + gap) {
            stack->spans[kept++] = other;
            continue;
        }
        own = (span){other.low < own.low ? other.low : own.low, other.high > own.high ? other.high : own.high};
        stack->layers--;
    }
    if (kept < MOST_SPANS) stack->spans[kept++] = own;
    stack->span_count = kept, stack->layers++;
}

static void finish_piece(painter *painter, uint8_t sight) {
    for (size_t i = 0; i < painter->touched_count; i++) {
        stack *stack = &painter->stacks[painter->touched[i]];
        top_pixel *pixel = &painter->view->pixels[painter->touched[i]];
        bool is_first = pixel->sight == SIGHT_NOTHING;
        stack_own_span(stack, (float)(painter->view->pitch / 4));
        if (is_first || stack->own.high > pixel->top) pixel->top = stack->own.high, pixel->sight = sight;
        if (is_first || stack->own.low < pixel->bottom) pixel->bottom = stack->own.low;
        pixel->layers = (uint16_t)(stack->layers < UINT16_MAX ? stack->layers : UINT16_MAX);
    }
    painter->touched_count = 0;
}

bool top_view_draw_meshes(arena *arena, const mw_level *level, top_view *view) {
    painter painter = {.view = view};
    size_t count = (size_t)view->columns * (size_t)view->rows;
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        if (!top_view_shows_mesh(level, piece)) continue;
        if (painter.owner++ == 0)
            TRY(ALLOCATE(arena, painter.stacks, count) && ALLOCATE_RAW(arena, painter.touched, count));
        if (i % 256 == 255) TRY(progress(arena->context, "judging", (double)i / (double)level->piece_count));
        const mw_mesh *mesh = &level->meshes[piece->mesh];
        affine placement = transform_to_affine(&piece->transform);
        for (size_t k = 0; k < mesh->primitive_count; k++)
            TRY(draw_primitive(arena, &painter, &mesh->primitives[k], &placement));
        finish_piece(&painter, level->roads ? SIGHT_BUILDING : SIGHT_BODY);
    }
    return true;
}
