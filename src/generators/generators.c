#include "generators/generator.h"

#include "base/text.h"

/* Their own headers are for their own folders, and may use the same names. */
extern const generator modules_generator, terrain_generator, shape_generator, cavern_generator, city_generator,
    formation_generator;

const generator *const generators[] = {&modules_generator,
                                       &terrain_generator,
                                       &shape_generator,
                                       &cavern_generator,
                                       &city_generator,
                                       &formation_generator,
                                       NULL};

const generator *generator_find(context *context, const char *name) {
    suggestion suggestion = {.word = name};
    char known[200] = "";
    for (size_t i = 0; generators[i]; i++) {
        if (text_equals_loosely(name, generators[i]->name)) return generators[i];
        suggestion_offer(&suggestion, generators[i]->name);
        text_append(known, sizeof known, "%s%s", i ? ", " : "", generators[i]->name);
    }
    if (suggestion.best)
        context_record(context, MW_ERROR_INPUT, "unknown generator \"%s\"; did you mean \"%s\"?", name,
                       suggestion.best);
    else
        context_record(context, MW_ERROR_INPUT, "unknown generator \"%.80s\"; choose from: %s", name, known);
    return NULL;
}
