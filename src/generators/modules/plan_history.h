/* What edits leave in a saved plan besides its pieces: pins, figures and the ids that are used up. */
#ifndef MODULES_PLAN_HISTORY_H
#define MODULES_PLAN_HISTORY_H

#include "generators/modules/plan.h"

/* These write nothing for a level that was never edited. */
void history_write(json_writer *writer, const kit *kit, const plan *plan);
void history_write_pin(json_writer *writer, bool is_pinned);

bool history_read(arena *arena, const document *source, const kit *kit, plan *plan);
bool history_read_pin(context *context, const document *source, bool *is_pinned);

#endif
