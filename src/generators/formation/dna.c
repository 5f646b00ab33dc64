#include "generators/formation/dna.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

/* As far as a code holds it. */
static double to_six_decimals(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

bool dna_prepare(context *context, formation *formation) {
    const formation_options *options = formation->options;
    const document *dna = document_find(options->source, "dna"), *code = document_find(options->source, "code");
    genome *genome = &formation->genome;
    if (options->dna.count > MOST_GENES)
        return fail_at(context, dna, "\"dna\" has %zu values, and may have %d; make the rest constants",
                       options->dna.count, MOST_GENES);
    if (code && !code_read(context, dna, options->code, genome)) {
        document_locate(context, code, false);
        return false;
    }
    for (size_t i = 0; i < options->dna.count; i++) {
        const gene_options *gene = &options->dna.items[i];
        bool has_bounds = gene->range.low < gene->range.high;
        if (!code) {
            genome->is_given[i] = IS_GIVEN(gene, "value") || !has_bounds;
            genome->values[i] = to_six_decimals(IS_GIVEN(gene, "value") ? gene->value : gene->range.low);
        }
        double value = genome->values[i];
        if (genome->is_given[i] && has_bounds &&
            (value < gene->range.low - 1e-6 || value > gene->range.high + 1e-6))
            return fail_at(context, code ? code : option_place(gene->source, "value"),
                           "\"%s\" must be from %s to %s, not %s", gene->source->key,
                           number_text(gene->range.low).text, number_text(gene->range.high).text,
                           number_text(value).text);
    }
    return true;
}

double dna_value(const formation *formation, uint64_t seed, size_t index) {
    if (formation->genome.is_given[index]) return formation->genome.values[index];
    const gene_options *gene = &formation->options->dna.items[index];
    random_stream stream = random_make(seed, "dna", hash_text(0, gene->source->key));
    double width = gene->range.high - gene->range.low, share = random_unit(&stream);
    double above =
        gene->step > 0 ? gene->step * floor(share * (floor(width / gene->step + 1e-9) + 1)) : share * width;
    return to_six_decimals(gene->range.low + above);
}

share_code dna_code(const formation *formation, uint64_t seed) {
    genome genome = formation->genome;
    genome.seed = seed;
    return code_write(document_find(formation->options->source, "dna"), &genome);
}

/* Turns `[0, 90]` into `{range: [0, 90]}`. */
static bool spell_out(arena *arena, document *gene) {
    if (gene->kind == DOCUMENT_MAP) return true;
    document written = *gene;
    gene->kind = DOCUMENT_MAP;
    memset(&gene->children, 0, sizeof gene->children);
    document *range = document_add(arena, gene, "range");
    TRY(range);
    *range = written;
    range->key = "range", range->parent = gene;
    for (size_t i = 0; i < range->children.count; i++) range->children.items[i]->parent = range;
    return true;
}

static bool amend_code(arena *arena, document *source, size_t index, double value) {
    const document *dna = document_find(source, "dna"), *code = document_find(source, "code");
    genome genome;
    if (!code || code->kind != DOCUMENT_SCALAR || index >= MOST_GENES) return true;
    if (!code_read(arena->context, dna, code->text, &genome)) {
        document_locate(arena->context, code, false);
        return false;
    }
    genome.is_given[index] = true, genome.values[index] = value;
    const char *setting = text_format(arena, "code=%s", code_write(dna, &genome).text);
    return setting && document_set(arena, source, setting);
}

bool dna_set(arena *arena, document *source, const char *setting) {
    static const char start[] = "dna.";
    const document *dna = document_find(source, "dna");
    const char *equals = strchr(setting, '=');
    double value;
    if (!text_starts_loosely(setting, start) || !equals || !number_parse(equals + 1, &value) || !dna ||
        dna->kind != DOCUMENT_MAP)
        return document_set(arena, source, setting);
    const char *rest = setting + strlen(start), *name = text_copy_span(arena, rest, strcspn(rest, ".="));
    TRY(name);
    rest += strlen(name);
    if (rest != equals && !text_starts_loosely(rest, ".value=")) return document_set(arena, source, setting);
    char known[300] = "";
    for (size_t i = 0; i < dna->children.count; i++) {
        document *gene = dna->children.items[i];
        text_append(known, sizeof known, "%s%s", i ? ", " : "", gene->key);
        if (!text_equals_loosely(gene->key, name)) continue;
        const char *spelt = text_format(arena, "dna.%s.value%s", name, equals);
        return spelt && spell_out(arena, gene) && document_set(arena, source, spelt) &&
               amend_code(arena, source, i, value);
    }
    return fail(arena->context, MW_ERROR_INPUT, "setting \"%.200s\": the dna has no \"%.80s\"; it has %s", setting,
                name, known);
}
