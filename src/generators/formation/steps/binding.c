#include "generators/formation/steps/binding.h"

#include "base/text.h"
#include "generators/formation/colours.h"

#include <string.h>

/* Arguments that hold one another could otherwise grow without bound. */
enum { MOST_SUBSTITUTED = 20000 };

static const option number_option = {.type = OPTION_QUANTITY};

static bool add_name(context *context, bindings *bindings, size_t variable, const document *source) {
    const char *name = source->key;
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    if (length == 0 || name[length] || (*name >= '0' && *name <= '9'))
        return fail_at_key(context, source,
                           "\"%.80s\" cannot be a variable; use letters, digits and _, and start with a letter",
                           name);
    for (size_t i = 0; i < VARIABLE_END; i++)
        if (text_equals_loosely(bindings->names[i], name)) bindings->names[i] = "";
    bindings->names[variable] = name;
    return true;
}

const bindings *bindings_make(arena *arena, const formation_options *options) {
    bindings *made;
    if (!ALLOCATE(arena, made, 1)) return NULL;
    for (size_t i = 0; i < VARIABLE_END; i++) made->names[i] = i < VARIABLE_ARGUMENTS ? variable_names[i] : "";
    for (size_t i = 0; i < options->dna.count; i++)
        if (!add_name(arena->context, made, VARIABLE_GENES + i, options->dna.items[i].source)) return NULL;
    return made;
}

quantity_scope bindings_scope(const bindings *bindings) {
    bool has_distance = *bindings->names[VARIABLE_DISTANCE], has_progress = *bindings->names[VARIABLE_PROGRESS];
    return (quantity_scope){
        {bindings->names, VARIABLE_END}, has_distance ? "distance" : NULL, has_progress ? "progress" : NULL};
}

static bool compile_number(arena *arena, const bindings *bindings, const char *name, const document *value,
                           quantity *number) {
    quantity_scope scope = bindings_scope(bindings);
    return quantity_read(arena, &number_option, name, value, number) && quantity_compile(arena, number, &scope);
}

bool bindings_uses(arena *arena, const bindings *bindings, const option *option, const void *slot, uint64_t *uses) {
    *uses = 0;
    for (size_t i = 0; i < VARIABLE_ARGUMENTS + bindings->count; i++) {
        if (!quantities_use(option, slot, i)) continue;
        *uses |= (uint64_t)1 << i;
        if (i < VARIABLE_ARGUMENTS) continue;
        const parameter *parameter = bindings->parameters[i - VARIABLE_ARGUMENTS];
        const document *value = bindings->values[i - VARIABLE_ARGUMENTS];
        if (!parameter) /* once more, this time for the reason */
            return compile_number(arena, bindings, bindings->names[i], value, &(quantity){0}) &&
                   fail_at(arena->context, value, "\"%s\" is used in an expression, so it must be a number",
                           bindings->names[i]);
        *uses |= parameter->uses;
    }
    return true;
}

static bool bind(arena *arena, const bindings *outer, bindings *inner, const document *name, const document *value,
                 uint64_t key) {
    context *context = arena->context;
    if (inner->count == MOST_ARGUMENTS)
        return fail_at_key(context, name,
                           "this group and those that use it have more than %d arguments in all; use fewer",
                           MOST_ARGUMENTS);
    /* A saved level spells short forms out, and a map of options would then land a level too deep. */
    if (value->kind == DOCUMENT_MAP && !document_find(value, "range") && !document_find(value, "curve"))
        return fail_at(context, value,
                       "the argument \"%s\" must be a quantity, a name or a list, not a map of options", name->key);
    size_t slot = inner->count++;
    parameter *number;
    TRY(add_name(context, inner, VARIABLE_ARGUMENTS + slot, name) && ALLOCATE(arena, number, 1));
    inner->values[slot] = value;
    number->key = hash_text(key, name->key);
    if (compile_number(arena, outer, name->key, value, &number->value) &&
        bindings_uses(arena, outer, &number_option, &number->value, &number->uses))
        inner->parameters[slot] = number;
    else if (context->error.status == MW_ERROR_INPUT)
        context_clear(context);
    return context->error.status == MW_OK;
}

static bool check_given(context *context, const group_options *group, const document *given) {
    for (size_t i = 0; given && i < given->children.count; i++) {
        const document *child = given->children.items[i];
        char known[300] = "";
        bool is_known = false;
        for (size_t k = 0; k < group->arguments.count; k++) {
            const char *name = group->arguments.items[k].source->key;
            is_known |= text_equals_loosely(name, child->key);
            text_append(known, sizeof known, "%s%s", k ? ", " : "", name);
        }
        if (!is_known)
            return fail_at_key(context, child, "the group \"%s\" has no argument \"%.80s\"; %s%s",
                               group->source->key, child->key, *known ? "it has " : "declare it under its \"args\"",
                               known);
    }
    return true;
}

const bindings *bindings_enter(arena *arena, const bindings *outer, const group_options *group, const document *use,
                               const document *given, uint64_t key) {
    bindings *inner = arena_copy(arena, outer, 1, sizeof *outer);
    if (!inner || !check_given(arena->context, group, given)) return NULL;
    for (size_t i = 0; i < group->arguments.count; i++) {
        const document *name = group->arguments.items[i].source, *value = document_find(given, name->key);
        if (!value && name->kind == DOCUMENT_NULL) {
            (void)fail_at(arena->context, use, "the group \"%s\" needs \"%s\"; give it under \"with\"",
                          group->source->key, name->key);
            return NULL;
        }
        if (!bind(arena, outer, inner, name, value ? value : name, key)) return NULL;
    }
    return inner;
}

static bool is_one_of(const char *key, const char *const *keys) {
    for (; key && *keys; keys++)
        if (text_equals_loosely(key, *keys)) return true;
    return false;
}

typedef struct substitution {
    arena *arena;
    const bindings *bindings;
    size_t count;
} substitution;

/* Where in a step a value stands. */
typedef struct setting {
    bool is_name, is_colour;
    bool is_argument; /* within one that has been put in, whose own names are already done */
} setting;

static size_t find_name(const bindings *bindings, const char *text) {
    size_t variable = 0;
    while (variable < VARIABLE_END && !(*text && text_equals_loosely(bindings->names[variable], text))) variable++;
    return variable;
}

static bool spell_colour(arena *arena, document *node, uint32_t rgb) {
    node->kind = DOCUMENT_LIST;
    for (int shift = 16; shift >= 0; shift -= 8) {
        document *channel = document_add(arena, node, NULL);
        TRY(channel && (channel->text = text_format(arena, "%u", rgb >> shift & 255)));
        channel->kind = DOCUMENT_SCALAR, channel->line = node->line, channel->column = node->column;
    }
    return true;
}

/* Puts the items of a list's last item in its place: [form] takes a list of models as well as one. */
static bool splice(arena *arena, document *list) {
    const document *inner = list->children.items[--list->children.count];
    for (size_t i = 0; i < inner->children.count; i++) {
        inner->children.items[i]->parent = list;
        TRY(LIST_PUSH(arena, list->children, inner->children.items[i]));
    }
    return true;
}

/* `copy` has its key and parent already. */
static bool substitute(substitution *at, const document *from, document *copy, setting setting) {
    static const char *const name_keys[] = {"use", "model", "models", "swap", "tag", "untag", NULL};
    static const char *const colour_keys[] = {"color", "colour", NULL};
    if (++at->count > MOST_SUBSTITUTED)
        return fail_at(at->arena->context, from, "makes a step of more than %d values; give it smaller arguments",
                       MOST_SUBSTITUTED);
    setting.is_name |= is_one_of(copy->key, name_keys), setting.is_colour |= is_one_of(copy->key, colour_keys);
    size_t variable = from->kind == DOCUMENT_SCALAR ? find_name(at->bindings, from->text) : VARIABLE_END;
    size_t slot = variable - VARIABLE_ARGUMENTS;
    if (!setting.is_argument && slot < at->bindings->count &&
        (setting.is_name || !at->bindings->parameters[slot])) {
        setting.is_argument = true;
        return substitute(at, at->bindings->values[slot], copy, setting);
    }
    copy->kind = from->kind, copy->text = from->text, copy->file = from->file;
    copy->line = from->line, copy->column = from->column;
    uint32_t rgb;
    if (setting.is_colour && from->kind == DOCUMENT_SCALAR && variable == VARIABLE_END &&
        colour_parse(from->text, &rgb))
        return spell_colour(at->arena, copy, rgb);
    for (size_t i = 0; i < from->children.count; i++) {
        const document *child = from->children.items[i];
        document *child_copy = document_add(at->arena, copy, child->key);
        TRY(child_copy);
        child_copy->key_line = child->key_line, child_copy->key_column = child->key_column;
        TRY(substitute(at, child, child_copy, setting));
        if (setting.is_name && copy->kind == DOCUMENT_LIST && child_copy->kind == DOCUMENT_LIST)
            TRY(splice(at->arena, copy));
    }
    return true;
}

document *bindings_substitute(arena *arena, const bindings *bindings, const document *value) {
    document *copy = document_add(arena, NULL, value->key);
    if (!copy || !substitute(&(substitution){arena, bindings, 0}, value, copy, (setting){0})) return NULL;
    /* A place that has no line is named by its path. Under the original and with no key, the copy has the same. */
    copy->parent = (document *)value, copy->key = "";
    return copy;
}
