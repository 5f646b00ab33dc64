/* Reports on one model as a kit piece. */
#include "generators/modules/modules.h"

#include "base/text.h"
#include "generators/modules/kit/kit.h"

static bool describe(const piece *piece, report *report) {
    for (const kit_socket *socket = piece->sockets.items; socket < piece->sockets.items + piece->sockets.count;
         socket++)
        TRY(report_note(report, "socket", "socket \"%s\" of type %s", socket->name, socket->type));
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        TRY(report_note(report, "dial", "dial \"%s\"", piece->rig.dials.items[d]));
    return true;
}

bool modules_check_model(const char *path, report *report) {
    arena arena = arena_make(report->arena.context);
    document *root = document_add(&arena, NULL, NULL),
             *generator = root ? document_add(&arena, root, "generator") : NULL;
    document *pieces = generator ? document_add(&arena, root, "pieces") : NULL;
    if (pieces) {
        root->kind = DOCUMENT_MAP, generator->kind = pieces->kind = DOCUMENT_SCALAR;
        root->file = generator->file = pieces->file = "";
        generator->text = "modules", pieces->text = path;
    }
    mw_recipe *recipe = recipe_from_document(&arena, "", pieces ? root : NULL);
    bool is_checked = recipe && describe(((const kit *)recipe->prepared)->pieces, report);
    recipe_release(recipe);
    return is_checked;
}
