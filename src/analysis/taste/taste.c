#include "analysis/taste/taste.h"

#include "base/text.h"
#include "recipe/document.h"

#include <string.h>

enum { FORMAT = 1 };

/* Far beyond what is learnt, and small enough that no sum overflows. */
#define LARGEST 1e100

static bool read_number(context *context, const document *map, const char *key, double *value) {
    const document *node;
    return document_need(context, map, key, DOCUMENT_SCALAR, &node) &&
           document_number(context, node, -LARGEST, LARGEST, value);
}

static bool read_term(context *context, const document *node, taste_term *term) {
    const document *name, *distance = document_find(node, "distance");
    bool is_metric = document_find(node, "metric") != NULL;
    TRY(document_need(context, node, is_metric ? "metric" : "feature", DOCUMENT_SCALAR, &name));
    if (is_metric) term->metric = name->text;
    while (!is_metric && !text_equals_loosely(taste_feature_name(term->feature).text, name->text))
        if (++term->feature == TASTE_FEATURES)
            return fail_at(context, name, "there is no feature \"%.80s\"", name->text);
    if (distance && !document_is_bool(distance, &term->is_distance))
        return fail_at(context, distance, "must be true or false");
    return read_number(context, node, "centre", &term->centre) &&
           read_number(context, node, "weight", &term->weight);
}

static bool read_model(arena *arena, const document *root, taste *taste) {
    context *context = arena->context;
    const document *generator, *terms;
    TRY(document_need(context, root, "generator", DOCUMENT_SCALAR, &generator) &&
        read_number(context, root, "bias", &taste->bias) &&
        document_need(context, root, "terms", DOCUMENT_LIST, &terms));
    taste->generator = generator->text, taste->term_count = terms->children.count;
    TRY(ALLOCATE(arena, taste->terms, taste->term_count));
    for (size_t i = 0; i < taste->term_count; i++)
        TRY(read_term(context, terms->children.items[i], &taste->terms[i]));
    return true;
}

static bool call_it_damaged(context *context) {
    if (context->error.status == MW_ERROR_INPUT)
        text_append(context->error.message, sizeof context->error.message,
                    ". This is no taste, or a damaged one; make one with \"mapwright learn\"");
    return false;
}

bool taste_read(arena *arena, const char *path, bytes text, taste *taste) {
    context *context = arena->context;
    const document *root = document_from_json(arena, path, text), *kind = document_find(root, "kind");
    if (!root) return call_it_damaged(context);
    if (!kind || kind->kind != DOCUMENT_SCALAR || !text_equals_loosely(kind->text, "taste"))
        return fail(context, MW_ERROR_INPUT, "%s: is not a taste; make one with \"mapwright learn\"", path);
    return document_version(context, root, "format", FORMAT) &&
           document_version(context, root, "features", TASTE_FEATURE_SET) &&
           (read_model(arena, root, taste) || call_it_damaged(context));
}

void taste_write(json_writer *writer, const taste *taste) {
    json_put_text(writer, "kind", "taste");
    json_put_integer(writer, "format", FORMAT);
    json_put_integer(writer, "features", TASTE_FEATURE_SET);
    json_put_text(writer, "generator", taste->generator);
    json_put_number(writer, "bias", taste->bias);
    json_open_array(writer, "terms");
    for (const taste_term *term = taste->terms; term < taste->terms + taste->term_count; term++) {
        json_open_object(writer, NULL);
        if (term->metric)
            json_put_text(writer, "metric", term->metric);
        else
            json_put_text(writer, "feature", taste_feature_name(term->feature).text);
        if (term->is_distance) json_put_bool(writer, "distance", true);
        json_put_number(writer, "centre", term->centre);
        json_put_number(writer, "weight", term->weight);
        json_close_object(writer);
    }
    json_close_array(writer);
}

bool taste_needs_view(const taste *taste) {
    for (size_t i = 0; i < taste->term_count; i++)
        if (!taste->terms[i].metric) return true;
    return false;
}

double taste_verdict(const taste *taste, const double features[TASTE_FEATURES], const mw_level *level) {
    double odds = taste->bias;
    for (const taste_term *term = taste->terms; term < taste->terms + taste->term_count; term++) {
        double value = term->metric ? mw_value_find(level->metrics, level->metric_count, term->metric)->number
                                    : features[term->feature];
        double away = clamp(value, -LARGEST, LARGEST) - term->centre;
        odds += term->weight * (term->is_distance ? fabs(away) : away);
    }
    /* Beyond this the odds grow slowly. The verdict would otherwise round to 1, and leave a search no slope. */
    const double sure = 4;
    if (fabs(odds) > sure) odds = copysign(sure + logarithm(1 + fabs(odds) - sure), odds);
    return 1 / (1 + exponential(-odds));
}
