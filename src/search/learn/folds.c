/* A level that is judged must have no twin among those that were learnt from, or the accuracy would flatter. So
 * repeats are dropped, and levels of one seed, such as a level and its edits, share a fold. */
#include "search/learn/examples.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_look(const void *first, const void *second) {
    const example *a = first, *b = second;
    int order = compare(a->look, b->look);
    if (order == 0) order = compare(a->is_good, b->is_good);
    if (order == 0) order = compare(a->seed, b->seed);
    return order != 0 ? order : strcmp(a->path, b->path);
}

static int by_seed(const void *first, const void *second) {
    const example *a = first, *b = second;
    int order = compare(hash_integer(0, a->seed), hash_integer(0, b->seed));
    return order != 0 ? order : by_look(a, b);
}

static bool refuse_contradictions(context *context, const example_table *table) {
    const example *end = table->examples + table->count;
    for (const example *bad = table->examples; bad < end; bad++)
        for (const example *other = bad + 1; !bad->is_good && other < end && other->look == bad->look; other++)
            if (other->is_good && other->hash == bad->hash)
                return fail(context, MW_ERROR_INPUT,
                            "the same level is both good (%s) and bad (%s); take it out of one of them",
                            other->path, bad->path);
    return true;
}

static size_t drop_repeats(context *context, example_table *table) {
    size_t kept = 0, given = table->count;
    const char *repeat = NULL, *original = NULL;
    for (size_t i = 0; i < given; i++) {
        example next = table->examples[i];
        const example *last = kept > 0 ? &table->examples[kept - 1] : NULL;
        if (last && last->look == next.look && last->is_good == next.is_good) {
            repeat = next.path, original = last->path;
            continue;
        }
        table->examples[kept++] = next;
        table->good_count += next.is_good;
    }
    table->count = kept;
    if (repeat)
        warn(context, "left out %zu of the levels for looking exactly like another, as %s does like %s",
             given - kept, repeat, original);
    return given - kept;
}

/* Each run of examples goes to the fold with the fewest of its kinds. False if a fold lacks a kind. */
static bool deal(example_table *table, bool groups_seeds) {
    size_t counts[FOLDS][2] = {{0}};
    example *end = table->examples + table->count;
    for (example *first = table->examples, *next = first; first < end; first = next) {
        size_t own[2] = {0}, least = SIZE_MAX;
        while (next < end && (groups_seeds ? next->seed == first->seed : next == first)) own[next++->is_good]++;
        uint32_t chosen = 0;
        for (uint32_t fold = 0; fold < FOLDS; fold++) {
            size_t crowding = own[0] * counts[fold][0] + own[1] * counts[fold][1];
            if (crowding < least) least = crowding, chosen = fold;
        }
        for (example *member = first; member < next; member++) member->fold = chosen;
        counts[chosen][0] += own[0], counts[chosen][1] += own[1];
    }
    for (uint32_t fold = 0; fold < FOLDS; fold++) TRY(counts[fold][0] > 0 && counts[fold][1] > 0);
    return true;
}

bool examples_deal(context *context, example_table *table) {
    qsort(table->examples, table->count, sizeof *table->examples, by_look);
    TRY(refuse_contradictions(context, table));
    size_t repeats = drop_repeats(context, table), bad_count = table->count - table->good_count;
    if (table->good_count < FOLDS || bad_count < FOLDS)
        return fail(context, MW_ERROR_INPUT,
                    "too few examples: %zu good and %zu bad%s. Learning needs at least %d of each, and does well "
                    "from about 30",
                    table->good_count, bad_count, repeats > 0 ? ", without the repeats" : "", FOLDS);
    qsort(table->examples, table->count, sizeof *table->examples, by_seed);
    if (deal(table, true)) return true;
    warn(context, "the levels share too few seeds to keep each seed's together, so the accuracy may flatter if "
                  "they are edits of one another");
    return deal(table, false);
}
