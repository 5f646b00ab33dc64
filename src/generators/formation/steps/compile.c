/* Reads each step again with its group's arguments put in, and checks what the option tables cannot. */
#include "generators/formation/steps/binding.h"

#include "base/text.h"
#include "generators/formation/primitives.h"

#include <string.h>

enum { MOST_STEPS = 2000 /* with each use of a group written out */ };

typedef struct compiler {
    mw_recipe *recipe;
    arena *arena;
    context *context;
    formation *formation;
    size_t step_count;
    const group_options *open[DEEPEST_GROUP]; /* the groups that are being compiled */
    size_t depth;
    uint32_t tags_given;
    const document *first_mention[MOST_TAGS];
} compiler;

/* A list of steps that is being compiled. Random streams are keyed by how many actions of one kind came before in
 * it, so that adding a step of another kind changes no draw. */
typedef struct block {
    const bindings *bindings;
    uint64_t key;
    uint32_t seen[64]; /* for each of a step's options */
    step_sequence *steps;
} block;

static bool compile_steps(compiler *compiler, block *block, step_list steps);

static bool need_music(const compiler *compiler, const document *place, const char *name) {
    const formation_options *options = compiler->formation->options;
    return options->music || options->media ||
           fail_at(compiler->context, place,
                   "\"%s\" comes from music; give the recipe a \"music\" or \"media\" file", name);
}

static bool need_events(const compiler *compiler, const document *place, const char *name, int32_t events) {
    compiler->formation->needs_beats |= events == EVENTS_BEATS;
    return need_music(compiler, place, name);
}

static bool find_model(compiler *compiler, const document *place, const char *text, uint16_t *form) {
    stock *stock = &compiler->formation->stock;
    if (!option_is_path(&model_option, text)) {
        if (stock_find(compiler->context, stock, text, form)) return true;
        document_locate(compiler->context, place, false);
        return false;
    }
    for (*form = PRIMITIVE_COUNT; *form < stock->forms.count; ++*form)
        if (strcmp(stock->forms.items[*form].path, text) == 0) return true;
    return stock_load(compiler->recipe, stock, place, NULL, text, 1, 0);
}

static bool choose_models(compiler *compiler, const document *place, name_list names, model_choice *choice) {
    uint16_t *forms;
    TRY(ALLOCATE(compiler->arena, forms, names.count + 1));
    for (size_t i = 0; i < names.count; i++) TRY(find_model(compiler, place, names.items[i], &forms[i]));
    *choice = (model_choice){forms, names.count > 0 ? names.count : 1};
    return true;
}

static bool find_tags(compiler *compiler, const document *place, name_list names, uint32_t *bits) {
    formation *formation = compiler->formation;
    for (size_t i = 0; i < names.count; i++) {
        size_t tag = 0;
        while (tag < formation->tags.count && !text_equals_loosely(formation->tags.items[tag], names.items[i]))
            tag++;
        if (tag == MOST_TAGS)
            return fail_at(compiler->context, place, "a recipe has at most %d tags; let some objects share one",
                           MOST_TAGS);
        if (tag == formation->tags.count) {
            TRY(LIST_PUSH(compiler->arena, formation->tags, names.items[i]));
            compiler->first_mention[tag] = place;
        }
        *bits |= 1u << tag;
    }
    return true;
}

static bool resolve_selector(compiler *compiler, selector_options *selector) {
    const document *source = selector->source;
    TRY(find_tags(compiler, option_place(source, "tag"), selector->tags, &selector->tag_bits));
    if (selector->models.count > 0)
        TRY(choose_models(compiler, option_place(source, "model"), selector->models, &selector->choice));
    if (selector->beat.source) TRY(need_events(compiler, selector->beat.source, "beat", selector->beat.of));
    const selector_list lists[] = {selector->all, selector->any, selector->none};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        for (size_t i = 0; i < lists[k].count; i++)
            TRY(resolve_selector(compiler, (selector_options *)&lists[k].items[i]));
    return true;
}

static bool begin_action(compiler *compiler, const bindings *bindings, const option *option, const void *slot,
                         action *action) {
    action->options = slot, action->parameters = bindings->parameters;
    TRY(bindings_uses(compiler->arena, bindings, option, slot, &action->uses));
    for (size_t i = VARIABLE_FEATURES; i < VARIABLE_ARGUMENTS; i++)
        if (action->uses >> i & 1) TRY(need_music(compiler, action->source, variable_names[i]));
    compiler->formation->needs_beats |=
        (action->uses >> VARIABLE_BEAT | action->uses >> VARIABLE_BEATS | action->uses >> VARIABLE_TEMPO) & 1;
    return true;
}

static bool add_action(compiler *compiler, block *block, step_options *options, size_t index, step *step) {
    const option *option = &step_option_table.options[index];
    void *slot = (char *)options + option->offset;
    action action = {document_find(options->source, option->name),
                     .key = hash_integer(hash_text(block->key, option->name), block->seen[index])};
    if (!action.source || (option->type == OPTION_GROUP && !*(const document **)slot)) return true;
    block->seen[index]++;
    TRY(begin_action(compiler, block->bindings, option, slot, &action));
    if (index < OPTION_OF_SELECT) {
        sequencer_options *sequencer = slot;
        if (sequencer->count.source) sequencer->blocks = sequencer->count;
        if (step->sequencer.options || options->group)
            return fail_at_key(compiler->context, action.source,
                               "a step has one sequencer or group; start a new step for \"%s\" with a dash",
                               option->name);
        if (IS_GIVEN(sequencer, "layers_at"))
            TRY(need_events(compiler, option_place(action.source, "layers_at"), "layers_at", sequencer->layers_at));
        TRY(choose_models(compiler, option_place(action.source, IS_GIVEN(sequencer, "models") ? "models" : "model"),
                          sequencer->models, &action.choice));
        step->sequencer = action, step->kind = (sequencer_kind)(index - OPTION_OF_SEQUENCERS), step->makes = true;
    } else if (index == OPTION_OF_SELECT) {
        step->selector = action;
        TRY(resolve_selector(compiler, slot));
    } else if (index == OPTION_OF_DUPLICATE) {
        step->duplicate = action;
    } else if (slot == &options->remove) {
        step->removes = true;
    } else {
        if (slot == &options->swap) TRY(choose_models(compiler, action.source, options->swap, &action.choice));
        if (slot == &options->tag || slot == &options->untag)
            TRY(find_tags(compiler, action.source, *(name_list *)slot, &action.tag_bits));
        if (slot == &options->tag) compiler->tags_given |= action.tag_bits;
        action.mutate = mutator_at(option->offset);
        TRY(LIST_PUSH(compiler->arena, step->mutators, action));
    }
    return true;
}

static const group_options *find_group(const formation_options *options, const char *name) {
    for (size_t i = 0; i < options->groups.count; i++)
        if (text_equals_loosely(options->groups.items[i].source->key, name)) return &options->groups.items[i];
    return NULL;
}

static bool refuse_group(const compiler *compiler, const document *place, const char *name) {
    const formation_options *options = compiler->formation->options;
    suggestion suggestion = {.word = name};
    for (size_t i = 0; i < options->groups.count; i++)
        suggestion_offer(&suggestion, options->groups.items[i].source->key);
    for (size_t i = OPTION_OF_SEQUENCERS; i < step_option_table.count; i++)
        suggestion_offer(&suggestion, step_option_table.options[i].name);
    if (suggestion.best && suggestion.distance > 0)
        return fail_at(compiler->context, place, "unknown step or group \"%.80s\"; did you mean \"%s\"?", name,
                       suggestion.best);
    return fail_at(compiler->context, place,
                   "there is no group \"%.80s\"; define it under \"groups\", or write a step as \"NAME: VALUE\"",
                   name);
}

static bool check_nesting(const compiler *compiler, const document *place, const group_options *group) {
    char cycle[400] = "";
    for (size_t i = 0; i < compiler->depth; i++)
        if (*cycle || compiler->open[i] == group)
            text_append(cycle, sizeof cycle, "%s -> ", compiler->open[i]->source->key);
    if (*cycle)
        return fail_at(compiler->context, place, "the groups form a cycle: %s%s; take out one \"use\"", cycle,
                       group->source->key);
    return compiler->depth < DEEPEST_GROUP ||
           fail_at(compiler->context, place, "groups nest more than %d deep here; write one of them out",
                   DEEPEST_GROUP);
}

/* `use` is a substituted step or section. */
static bool compile_use(compiler *compiler, block *outer, const document *use, const char *name, step *step) {
    const document *place = option_place(use, "use");
    const group_options *group = find_group(compiler->formation->options, name);
    TRY(group ? check_nesting(compiler, place, group) : refuse_group(compiler, place, name));
    block inner = {.key = hash_integer(hash_text(outer->key, group->source->key), outer->seen[0]++),
                   .steps = &step->group};
    TRY((inner.bindings = bindings_enter(compiler->arena, outer->bindings, group, place, document_find(use, "with"),
                                         inner.key)));
    compiler->open[compiler->depth++] = group;
    TRY(compile_steps(compiler, &inner, group->steps));
    compiler->depth--;
    step->is_use = true;
    for (size_t i = 0; i < step->group.count; i++) step->makes |= step->group.items[i].makes;
    return true;
}

/* "- face_axis" is read as a use, and stands for "- face_axis: {}" if there is no such group. */
static bool spell_out_bare_step(const compiler *compiler, document *source) {
    const document *use =
        source->kind == DOCUMENT_MAP && source->children.count == 1 ? document_find(source, "use") : source;
    if (!use || use->kind != DOCUMENT_SCALAR || find_group(compiler->formation->options, use->text)) return true;
    for (size_t i = OPTION_OF_SEQUENCERS; i < step_option_table.count; i++) {
        const option *option = &step_option_table.options[i];
        if (option->type != OPTION_GROUP || !text_equals_loosely(option->name, use->text)) continue;
        source->kind = DOCUMENT_MAP, source->children.count = 0;
        document *child = document_add(compiler->arena, source, option->name);
        TRY(child);
        child->kind = DOCUMENT_MAP, child->line = source->line, child->column = source->column;
        break;
    }
    return true;
}

static bool check_step(const compiler *compiler, const step_options *options, const step *step) {
    bool has_effect =
        step->makes || step->is_use || step->duplicate.options || step->mutators.count > 0 || step->removes;
    if (options->arguments.count > 0 && !options->group)
        return fail_at(compiler->context, options->source, "\"with\" needs a \"use\" in the same step");
    if (step->selector.options && !has_effect && options->source->children.count == 1)
        return fail_at(compiler->context, options->source,
                       "\"select\" chooses for its own step alone; write the mutator under it, with no dash");
    return true;
}

static bool compile_step(compiler *compiler, block *block, const document *written) {
    arena *arena = compiler->arena;
    if (++compiler->step_count > MOST_STEPS)
        return fail_at(compiler->context, written,
                       "with each use of a group written out, there are more than %d steps; use groups less often",
                       MOST_STEPS);
    document *source = bindings_substitute(arena, block->bindings, written);
    quantity_scope scope = bindings_scope(block->bindings);
    step_options *options;
    step step = {0};
    TRY(source && spell_out_bare_step(compiler, source) && ALLOCATE(arena, options, 1) &&
        options_read(arena, &step_option_table, source, compiler->recipe->path, options) &&
        quantities_compile(arena, &step_option_table, options, &scope));
    if (options->group) TRY(compile_use(compiler, block, source, options->group, &step));
    for (size_t i = OPTION_OF_SEQUENCERS; i < step_option_table.count; i++)
        TRY(add_action(compiler, block, options, i, &step));
    return check_step(compiler, options, &step) && LIST_PUSH(arena, *block->steps, step);
}

static bool compile_steps(compiler *compiler, block *block, step_list steps) {
    for (size_t i = 0; i < steps.count; i++) TRY(compile_step(compiler, block, steps.items[i].source));
    return true;
}

static bool compile_section(compiler *compiler, const bindings *bindings, size_t index, section *section) {
    const section_options *options = &compiler->formation->options->sections.items[index];
    block block = {bindings, hash_integer(1, index), .steps = &section->steps};
    quantity_scope scope = bindings_scope(bindings);
    if (options->length.source) {
        quantity *length = arena_copy(compiler->arena, &options->length, 1, sizeof *length);
        section->length = (action){options->length.source, .key = block.key};
        TRY(length && quantity_compile(compiler->arena, length, &scope) &&
            begin_action(compiler, bindings, &(option){.type = OPTION_QUANTITY}, length, &section->length));
    }
    if (options->group) {
        step use = {0};
        TRY(compile_use(compiler, &block, options->source, options->group, &use) &&
            LIST_PUSH(compiler->arena, section->steps, use));
    } else if (options->arguments.count > 0) {
        return fail_at(compiler->context, options->source, "\"with\" needs a \"use\" in the same section");
    }
    return compile_steps(compiler, &block, options->steps);
}

/* Groups that nothing uses are not compiled, as their arguments are not known. */
static bool find_cycles(compiler *compiler, const group_options *group, bool *is_sound) {
    const formation_options *options = compiler->formation->options;
    if (is_sound[group - options->groups.items]) return true;
    compiler->open[compiler->depth++] = group;
    for (const step_options *step = group->steps.items; step < group->steps.items + group->steps.count; step++) {
        const group_options *used = step->group ? find_group(options, step->group) : NULL;
        if (used)
            TRY(check_nesting(compiler, option_place(step->source, "use"), used) &&
                find_cycles(compiler, used, is_sound));
    }
    compiler->depth--;
    is_sound[group - options->groups.items] = true;
    return true;
}

static bool check_whole(const compiler *compiler, const program *program) {
    const formation *formation = compiler->formation;
    const formation_options *options = formation->options;
    bool makes = options->sections.count > 0;
    for (size_t i = 0; i < program->steps.count; i++) makes |= program->steps.items[i].makes;
    if (!makes)
        return fail_at(
            compiler->context, option_place(options->source, "steps"),
            "no step makes any object; give \"steps\" a sequencer, such as \"- cylinder: {radius: 10}\"");
    for (size_t i = 0; i < formation->tags.count; i++)
        if (!(compiler->tags_given >> i & 1))
            return fail_at(compiler->context, compiler->first_mention[i],
                           "no step gives the tag \"%.80s\"; add one, or check its spelling",
                           formation->tags.items[i]);
    return options->borders != BORDERS_MUSIC ||
           need_music(compiler, option_place(options->source, "borders"), "borders: music");
}

bool steps_compile(mw_recipe *recipe, formation *formation) {
    static const char *const noise_names[] = {"x", "y", "z", "seed"};
    const formation_options *options = formation->options;
    arena *arena = &recipe->arena;
    compiler compiler = {recipe, arena, arena->context, .formation = formation};
    const bindings *bindings = bindings_make(arena, options);
    program *program;
    TRY(bindings && ALLOCATE(arena, program, 1) && ALLOCATE(arena, program->sections, options->sections.count));
    formation->program = program;
    bool *is_sound;
    TRY(ALLOCATE(arena, is_sound, options->groups.count));
    for (size_t i = 0; i < options->groups.count; i++)
        TRY(find_cycles(&compiler, &options->groups.items[i], is_sound));
    TRY((program->noise =
             expression_parse(arena, "noise(x, y, z)", (expression_names){noise_names, COUNT_OF(noise_names)})));
    for (size_t i = 0; i < options->sections.count; i++)
        TRY(compile_section(&compiler, bindings, i, &program->sections[i]));
    return compile_steps(&compiler, &(block){bindings, .steps = &program->steps}, options->steps) &&
           check_whole(&compiler, program);
}
