/* Mapwright: a recipe and a seed become a game level.
 *
 * Every function that can fail returns its status, and describes a failure in `error` unless that is NULL. `call`
 * may be NULL for the defaults. Results are set to NULL on failure unless a comment says otherwise, and the
 * functions that free them accept NULL. Recipes and levels are read-only: any number of threads may use one at
 * once. Only mw_level_edit and mw_level_pose change a level. */
#ifndef MAPWRIGHT_H
#define MAPWRIGHT_H

#include "call.h"
#include "level.h"
#include "navigation.h"

#define MW_VERSION_MAJOR 0
#define MW_VERSION_MINOR 1
#define MW_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked, such as "0.1.0". */
MW_API const char *mw_version(void);

/* ---- Recipes ---- */

typedef struct mw_recipe mw_recipe;

/* Reads a YAML or JSON recipe, validates it and prepares its assets. */
MW_API mw_status mw_recipe_load(const char *path, const mw_call *call, mw_recipe **recipe, mw_error *error);

/* The same from memory. `path` names the recipe in messages, picks JSON by its extension and anchors relative
 * paths. */
MW_API mw_status mw_recipe_parse(const char *text, size_t size, const char *path, const mw_call *call,
                                 mw_recipe **recipe, mw_error *error);

/* Levels made from the recipe stay valid: they keep what they need of it. */
MW_API void mw_recipe_free(mw_recipe *recipe);

/* ---- Levels ---- */

/* Within a release, a recipe and a seed always give the same level. */
MW_API mw_status mw_generate(const mw_recipe *recipe, uint64_t seed, const mw_call *call, mw_level **level,
                             mw_error *error);

/* Builds a level again from a level.json, with no search. */
MW_API mw_status mw_level_load(const char *path, const mw_call *call, mw_level **level, mw_error *error);

/* One chunk of an unbounded terrain: the one that lies `x` widths and `z` lengths from that at the origin. */
MW_API mw_status mw_generate_chunk(const mw_recipe *recipe, uint64_t seed, int32_t x, int32_t z,
                                   const mw_call *call, mw_level **level, mw_error *error);

/* Changes a part of a level and keeps the rest. Each edit is a line of text, such as "reroll 400,400,600,600",
 * "pin m12" or "set count=80"; docs/editing.md lists them. `seed` picks among the results of a reroll.
 *
 * On success `*level` is freed and replaced by the edited level, which has the call's parts (with no call, the same
 * as before). On failure `*level` is as it was. No other thread may use the level meanwhile. */
MW_API mw_status mw_level_edit(mw_level **level, const char *const *edits, size_t edit_count, uint64_t seed,
                               const mw_call *call, mw_error *error);

/* The same, but `level` is only read and stays valid. This takes longer, as all of the new level is built afresh.
 * There must be at least one edit. */
MW_API mw_status mw_level_edit_copy(const mw_level *level, const char *const *edits, size_t edit_count,
                                    uint64_t seed, const mw_call *call, mw_level **edited, mw_error *error);

MW_API void mw_level_free(mw_level *level);

/* ---- Output ---- */

typedef enum mw_view {
    MW_VIEW_TOP = 0, /* from above, coloured by height */
    MW_VIEW_ISO = 1  /* isometric, shaded with the level's materials */
} mw_view;

/* Whose conventions a file follows; docs/engines.md lists them. */
typedef enum mw_engine {
    MW_ENGINE_ANY = 0,
    MW_ENGINE_GODOT = 1,
    MW_ENGINE_UNITY = 2,
    MW_ENGINE_UNREAL = 3
} mw_engine;

#define MW_OVERLAY_ROOMS 0x1u
#define MW_OVERLAY_SOLUTION 0x2u

/* How files are written. Pass NULL for the defaults, or start from mw_output_init. */
typedef struct mw_output {
    size_t size;
    mw_view view;          /* of a .png */
    uint32_t picture_size; /* pixels along a picture's longer side, 16 to 8192; default 1600 */

    /* Optional: receives the bytes in place of the file system, in order, in any number of calls for each file.
     * Return false to fail. Some formats write further files beside the one named. */
    bool (*write)(void *user, const char *path, const void *data, size_t size);
    void *user;

    uint32_t overlays;   /* MW_OVERLAY_ flags for a .png or a text of a tile map */
    uint32_t instancing; /* nonzero to write repeated objects of a glTF with EXT_mesh_gpu_instancing */
    uint64_t engine;     /* an mw_engine */
} mw_output;

#define mw_output_init(output) mw_output_init_sized((output), sizeof(mw_output))
MW_API void mw_output_init_sized(mw_output *output, size_t size);

/* Gives the MW_PART_ flags that the format of `path` can hold, or fails if its extension names no format. A
 * picture in MW_VIEW_TOP can do without the MW_PART_CHUNKS among them. */
MW_API mw_status mw_output_parts(const char *path, uint32_t *parts, mw_error *error);

/* Writes the parts that the level has to each path, in the format that its extension names. No file is replaced
 * until all have been written. */
MW_API mw_status mw_level_write(const mw_level *level, const char *const *paths, size_t path_count,
                                const mw_output *output, const mw_call *call, mw_error *error);

/* ---- Checks ---- */

typedef enum mw_severity { MW_SEVERITY_NOTE = 0, MW_SEVERITY_WARNING = 1, MW_SEVERITY_FAULT = 2 } mw_severity;

typedef struct mw_finding {
    mw_severity severity;
    const char *rule;    /* a short, stable word such as "seam" or "overlap" */
    const char *message; /* what was found and, for a fault, what to do */
    const char *id;      /* of the piece concerned, or NULL */
    double position[3];  /* where to look, if `id` is not NULL */
} mw_finding;

#define MW_REACH_DOWN 0x1u /* some player can be there with gravity down */
#define MW_REACH_UP 0x2u   /* or with gravity up */
#define MW_REACH_SURE 0x4u /* the moves that anyone can make lead there */

/* Later releases add fields only at the end. */
typedef struct mw_report {
    size_t fault_count;         /* all that were found; only the first 100 are listed */
    const mw_finding *findings; /* notes say what was verified and measured */
    size_t finding_count;

    const mw_tile_map *tile_map; /* that was checked, or NULL. Its solution is NULL if there is none */
    const uint8_t *traps;        /* nonzero for each of its tiles where a player can get stuck; NULL if none is */
    const char *trap_moves;      /* from the start to the nearest of those, or NULL */
    const uint8_t *reach;        /* MW_REACH_ flags for each of its tiles, or NULL */
} mw_report;

/* Verifies the generator's promises from the level's geometry, building any part that the level lacks. Returns
 * MW_ERROR_CHECK with the first fault in `error` if there is one. `report` may be NULL; if not, it is set both on
 * MW_OK and on MW_ERROR_CHECK. */
MW_API mw_status mw_level_check(const mw_level *level, const mw_call *call, mw_report **report, mw_error *error);

/* The same for a file: a level.json, a recipe (whose level for `seed` is checked), a model (as a kit piece), or
 * a map of Tiled's (whose properties the call's settings override). */
MW_API mw_status mw_file_check(const char *path, uint64_t seed, const mw_call *call, mw_report **report,
                               mw_error *error);

/* Draws the report's tile map with its faults, in each .png or .txt. */
MW_API mw_status mw_report_write(const mw_report *report, const char *const *paths, size_t path_count,
                                 const mw_output *output, const mw_call *call, mw_error *error);

MW_API void mw_report_free(mw_report *report);

/* ---- Kit pieces ---- */

/* Gives a static, straight model bones, sockets, dials and a collider. The call's settings are the options of a
 * recipe's "rig", such as "turn=40". Each of `paths` is a .glb for the rigged piece, or a .png as mw_model_draw
 * makes. */
MW_API mw_status mw_model_rig(const char *path, const char *const *paths, size_t path_count,
                              const mw_output *output, const mw_call *call, mw_error *error);

/* Writes a .png sheet of a kit piece: at rest, and with each dial at full. */
MW_API mw_status mw_model_draw(const char *path, const char *picture, const mw_output *output, const mw_call *call,
                               mw_error *error);

/* ---- Batches ---- */

/* The outcome of one seed. It is valid only during the `row` call. Later releases add fields only at the end. */
typedef struct mw_batch_row {
    uint64_t seed;
    const mw_error *error; /* its status is MW_OK, MW_ERROR_RULES or MW_ERROR_CHECK */
    const mw_level *level; /* NULL if the rules could not be met, or if the row is recalled */
    double check_seconds;
    double plan_seconds, build_seconds;
    const char *sweep; /* its swept settings, such as "count=50"; empty if there are none */
    bool had_level;    /* the rules were met */
    bool is_recalled;  /* it was read from a journal or a table, and not made by this call */
} mw_batch_row;

/* Start from mw_batch_init. */
typedef struct mw_batch {
    size_t size;
    uint64_t first_seed, last_seed; /* inclusive; default 1 and 100 */
    /* Each is a .csv table with a row a seed, an .html report, or a pattern such as "out/{seed}.glb" that names a
     * file for each level. docs/batch.md describes them. */
    const char *const *paths;
    size_t path_count;
    const mw_output *output;                          /* optional */
    void (*row)(void *user, const mw_batch_row *row); /* optional; called on the calling thread, in seed order */
    void *user;
    uint64_t check; /* nonzero to check each level */

    const char *const *sweeps; /* each is "KEY=A,B,C"; every seed is run with every combination of values */
    size_t sweep_count;
    uint64_t shard, shard_count; /* run only every shard_count-th seed, from the shard-th; both 0 for all seeds */

    /* Optional: a file that keeps the finished rows until the batch is done. If the call fails or the process is
     * killed, the same batch with the same journal goes on from there. One of another batch is refused. */
    const char *journal;

    const char *compare; /* optional: "A,B", the times or metrics that a report's charts open with */
    uint64_t allow_gaps; /* nonzero to let mw_batch_merge do without some seeds */
} mw_batch;

#define mw_batch_init(batch) mw_batch_init_sized((batch), sizeof(mw_batch))
MW_API void mw_batch_init_sized(mw_batch *batch, size_t size);

/* Generates a level for each seed across `call->threads`. A seed whose rules or check fail is a row, not an error.
 * For a report or a shard, give the call the settings that the recipe was loaded with: they go into its commands.
 */
MW_API mw_status mw_batch_run(const mw_recipe *recipe, const mw_batch *batch, const mw_call *call, mw_error *error);

/* Joins the .csv tables of shards, or of any batches of one recipe, into the batch's tables and reports. Of the
 * batch it uses `paths`, `output`, `row`, `compare` and `allow_gaps`. `recipe` draws the report's pictures; if it
 * is NULL, the one that the shards were run with is looked for. */
MW_API mw_status mw_batch_merge(const char *const *tables, size_t table_count, const mw_recipe *recipe,
                                const mw_batch *batch, const mw_call *call, mw_error *error);

/* ---- Options ---- */

typedef enum mw_description {
    MW_DESCRIPTION_TEXT = 0,
    MW_DESCRIPTION_JSON_SCHEMA = 1,
    MW_DESCRIPTION_MARKDOWN = 2
} mw_description;

/* Describes the recipe options of one generator, or of all if `generator` is NULL. */
MW_API mw_status mw_describe(const char *generator, mw_description format, const mw_call *call, char **text,
                             mw_error *error);

MW_API void mw_text_free(char *text);

#ifdef __cplusplus
}
#endif

#endif
