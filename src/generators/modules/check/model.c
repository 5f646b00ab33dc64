/* Reports on one model as a kit piece, or on all of a recipe's. */
#include "generators/modules/check/model.h"

#include "generators/modules/kit/draft.h"
#include "generators/modules/modules.h"

static document *add_entry(arena *arena, document *parent, const char *key, document_kind kind, const char *text) {
    document *entry = document_add(arena, parent, key);
    if (entry) entry->kind = kind, entry->text = text, entry->file = parent ? parent->file : text;
    return entry;
}

bool lone_kit_load(context *context, const char *path, document *rig, mw_recipe *recipe, kit *kit) {
    *recipe = (mw_recipe){.arena = arena_make(context), .path = ""};
    arena *arena = recipe->assets.arena = recipe->materials.arena = &recipe->arena;
    document *root, *piece;
    TRY((root = add_entry(arena, NULL, NULL, DOCUMENT_MAP, path)) &&
        add_entry(arena, root, "generator", DOCUMENT_SCALAR, "modules") &&
        (piece = add_entry(arena, root, "pieces", DOCUMENT_MAP, "")) &&
        add_entry(arena, piece, "file", DOCUMENT_SCALAR, path));
    if (rig) {
        rig->key = "rig";
        TRY(LIST_PUSH(arena, piece->children, rig));
    }
    TRY(recipe->options = arena_allocate(arena, 1, sizeof(modules_options)));
    return options_read(arena, &modules_option_table, root, "", recipe->options) && kit_load(recipe, kit);
}

static bool describe_piece(const examination *exam) {
    const piece *piece = exam->piece;
    vec3 size = box3_size(piece->bounds);
    char collider[64] = "no collider, so the mesh serves";
    if (piece->collider.primitive_count > 0) {
        *collider = 0;
        text_append(collider, sizeof collider, "a collider of %zu", piece->collider.hull.shape.tree.triangle_count);
    }
    return examination_find(exam, MW_SEVERITY_NOTE, "piece", (vec3){0},
                            "a %s of %s x %s x %s m, with %zu bones, %zu triangles and %s",
                            piece->is_corridor ? "corridor"
                            : piece->is_room   ? "room"
                                               : "dead end",
                            phrase_length(size.x).text, phrase_length(size.y).text, phrase_length(size.z).text,
                            piece->bones.count, piece->visible.hull.shape.tree.triangle_count, collider);
}

static bool examine(const kit *kit, const piece *piece, bool is_alone, report *report) {
    arena scratch = arena_make(report->arena.context);
    examination exam;
    bool is_examined = examination_begin(&scratch, kit, piece, report, &exam);
    exam.is_alone = is_alone;
    is_examined = is_examined && describe_piece(&exam) && examine_sockets(&exam) && examine_dials(&exam) &&
                  examine_collider(&exam);
    arena_free(&scratch);
    return is_examined;
}

bool modules_check_kit(const mw_recipe *recipe, report *report) {
    const kit *kit = recipe->prepared;
    for (size_t i = 0; i < kit->piece_count; i++)
        TRY(progress(report->arena.context, "checking the kit", (double)i / (double)kit->piece_count) &&
            examine(kit, &kit->pieces[i], false, report));
    return true;
}

/* To a recipe a model without a socket is bad input; here it is a finding. False if it cannot be read. */
static bool find_lack_of_socket(const char *path, report *report, bool *is_lacking) {
    arena scratch = arena_make(report->arena.context);
    material_library materials = {.arena = &scratch};
    model model;
    bool is_read = model_read(&(model_destination){&scratch, &materials, NULL}, path, &model);
    *is_lacking = true;
    for (size_t n = 0; is_read && n < model.node_count; n++) *is_lacking &= !node_is_socket(&model.nodes[n]);
    arena_free(&scratch);
    if (is_read && *is_lacking && model.is_level)
        return fail(
            report->arena.context, MW_ERROR_USAGE,
            "%s: is an exported level, not a kit piece. Save the level too, with \"-o level.json\", and check that",
            path);
    return is_read &&
           (!*is_lacking ||
            report_fault(
                report, "no_socket", NULL, (vec3){0},
                "it has no socket. Name a bone or an empty \"socket\", and turn off Blender's \"deformation "
                "bones only\" export, which drops socket bones. Or give the piece \"sockets\" in the recipe "
                "or, if it is a straight, \"rig\""));
}

bool modules_check_model(const char *path, report *report) {
    context *context = report->arena.context;
    mw_call call = context->call;
    bool is_lacking;
    context->call.warning = NULL; /* the second reading gives them */
    bool is_read = find_lack_of_socket(path, report, &is_lacking);
    context->call = call;
    if (!is_read || is_lacking) return is_read;
    mw_recipe recipe;
    kit kit;
    bool is_checked = lone_kit_load(context, path, NULL, &recipe, &kit) && examine(&kit, kit.pieces, true, report);
    arena_free(&recipe.arena);
    return is_checked;
}
