/* Examines kit pieces, before any level is made from them. */
#ifndef MODULES_CHECK_MODEL_H
#define MODULES_CHECK_MODEL_H

#include "base/text.h"
#include "generators/modules/kit/pose.h"

/* A piece, with the memory to pose it. */
typedef struct examination {
    arena *arena;
    const kit *kit;
    const piece *piece;
    report *report;
    bool is_alone; /* if not, it is one of a recipe's: findings name its file, and none is a fault */
    double size;   /* its diagonal */
    pose pose;
    double *dials;
    body visible, collider;
} examination;

/* `report` may be NULL if the piece is only to be posed. */
bool examination_begin(arena *arena, const kit *kit, const piece *piece, report *report, examination *exam);

/* Poses the bodies by `dials`. */
void examination_pose(examination *exam);

/* Poses them with one dial at `value` and the others at the low end of their ranges; all of them if `dial` is -1.
 */
void examination_pose_dial(examination *exam, int32_t dial, double value);

/* Whether the visible body is folded as it stands, and where. */
bool examination_folds(examination *exam, vec3 *place);

/* `place` is in the piece's space. Returns false only when memory runs out. */
bool examination_find(const examination *exam, mw_severity severity, const char *rule, vec3 place,
                      const char *format, ...) PRINTF_LIKE(5, 6);

typedef struct phrase {
    char text[128];
} phrase;

/* Such as "(0, 1.5, -4)". A point is given in the model's own space. */
phrase phrase_direction(vec3 direction);
phrase phrase_point(const examination *exam, vec3 point);

/* To a tenth of a millimetre, with no unit. */
number_string phrase_length(double metres);

bool examine_sockets(examination *exam);
bool examine_dials(examination *exam);
bool examine_collider(examination *exam);

/* A kit of one model in `recipe`, which is only a holder. `rig` is a map of rig options, or NULL. Whatever this
 * returns, end by freeing the recipe's arena. */
bool lone_kit_load(context *context, const char *path, document *rig, mw_recipe *recipe, kit *kit);

#endif
