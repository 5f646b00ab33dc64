/* The way is cut into short bins, and the structure at each is summed over the second or so to either side. A run
 * lasts for as long as the structure is like that at its start. Colour is no part of structure. */
#include "generators/formation/formation.h"

enum { MOST_BINS = 200000, WIDEST_WINDOW = 100 /* bins to either side */, MODEL_CLASSES = 16 };

#define BIN_SECONDS 0.1

/* Sums over objects, or else their means. */
typedef struct structure {
    double count, x, z, radius, size;
    double models[MODEL_CLASSES];
} structure;

static void add_scaled(structure *sum, const structure *part, double weight) {
    sum->count += part->count * weight;
    sum->x += part->x * weight, sum->z += part->z * weight;
    sum->radius += part->radius * weight, sum->size += part->size * weight;
    for (int i = 0; i < MODEL_CLASSES; i++) sum->models[i] += part->models[i] * weight;
}

/* The means, with the objects in a bin as the count. Nearer bins weigh more, which hides the layers' own rhythm. */
static structure structure_at(const structure *bins, size_t count, size_t middle, size_t reach) {
    structure sum = {0}, mean = {0};
    double weights = 0;
    /* Half a window would not hide it. */
    middle = count > 2 * reach ? (size_t)clamp((double)middle, (double)reach, (double)(count - 1 - reach)) : middle;
    for (size_t i = middle > reach ? middle - reach : 0; i <= middle + reach && i < count; i++) {
        double weight = (double)reach + 1 - fabs((double)i - (double)middle);
        if (bins[i].count > 0) add_scaled(&sum, &bins[i], weight);
        weights += weight;
    }
    if (sum.count > 0) add_scaled(&mean, &sum, 1 / sum.count);
    mean.count = sum.count / weights;
    return mean;
}

static bool differ(double a, double b, double factor) {
    return greater(a, b) > factor * lesser(a, b) + 1e-9;
}

static bool is_alike(const structure *a, const structure *b) {
    double other_models = 0, width = greater(a->radius, b->radius) + greater(a->size, b->size);
    for (int i = 0; i < MODEL_CLASSES; i++) other_models += fabs(a->models[i] - b->models[i]) / 2;
    return !differ(a->count, b->count, 1.6) && !differ(a->radius + a->size, b->radius + b->size, 1.25) &&
           !differ(a->size, b->size, 1.4) && other_models <= 0.4 &&
           vec3_length((vec3){a->x - b->x, 0, a->z - b->z}) <= 0.5 * width;
}

static size_t longest_run(const structure *bins, size_t count) {
    size_t filled = 0, top = 0, bottom = 0, longest = 0, start = 0;
    for (size_t i = 0; i < count; i++)
        if (bins[i].count > 0) top = filled++ == 0 ? i : top, bottom = i;
    double gap = filled > 2 ? (double)(bottom - top) / (double)(filled - 1) : 0;
    /* Sparse layers need a wider window, or each would count as a change. */
    size_t reach = (size_t)clamp(2 * gap, 1 / BIN_SECONDS, WIDEST_WINDOW);
    structure first = structure_at(bins, count, 0, reach);
    for (size_t i = 0; i < count; i++) {
        structure here = structure_at(bins, count, i, reach);
        if (!is_alike(&first, &here)) first = here, start = i;
        if (i + 1 - start > longest) longest = i + 1 - start;
    }
    return longest;
}

bool formation_monotony(context *context, const formation *formation, const object_list *objects, double *seconds) {
    double duration = formation->length / formation->options->speed;
    size_t count = (size_t)clamp(ceil(duration / BIN_SECONDS), 1, MOST_BINS);
    arena scratch = arena_make(context);
    structure *bins;
    TRY(ALLOCATE(&scratch, bins, count));
    for (size_t i = 0; i < objects->count; i++) {
        const object *object = &objects->items[i];
        vec3 at = object->position;
        double place = -at.y / formation->length * (double)count;
        if (place < 0 || place >= (double)count) continue;
        structure *bin = &bins[(size_t)place];
        bin->count++, bin->x += at.x, bin->z += at.z;
        bin->radius += sqrt(at.x * at.x + at.z * at.z), bin->size += object_size(formation, object);
        bin->models[(object->form - object_form(formation, object)->variant) % MODEL_CLASSES]++;
    }
    *seconds = duration * ((double)longest_run(bins, count) / (double)count);
    arena_free(&scratch);
    return true;
}
