/* Each kind of file, changed in each way that editors, spreadsheets and Windows change it, gives what the clean one
 * does, or a message that names the cause. */
#include "support/digest.h"
#include "support/example.h"
#include "support/toy_kit.h"
#include "support/untidy.h"

#include "base/hash.h"
#include "base/text.h"

#include <mapwright/search.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAVED SOURCE_FOLDER "/tests/data/saved/"
#define FOLDER "Zo\xc3\xab's d\xc3\xa9j\xc3\xa0 vu"
#define TERRAIN "generator: terrain\nsize: [128, 40, 128]\nstep: [64, 10, 64]\nresolution: 17\n"
#define CAVERN "generator: cavern\nrooms: [2, 1]\nroom_size: [10, 8]\n"
#define CITY "generator: city\nroads: tiles\nsize: 3\ndensity: 0.1\n"

/* ---- What comes of a file ---- */

static char warning[1024];
static uint64_t last_hash; /* of the last level. It takes in the names that a recipe gives, as they are spelt */

static void keep_warning(void *user, const char *message) {
    (void)user;
    snprintf(warning, sizeof warning, "%s", message);
}

static mw_call watched_call(void) {
    mw_call call;
    mw_call_init(&call);
    call.warning = keep_warning, call.threads = 1, call.parts = MW_PART_MESHES | MW_PART_HEIGHTS;
    return call;
}

static scratch_path place_of(const char *name) {
    char path[256];
    snprintf(path, sizeof path, FOLDER "/%s", name);
    return scratch(path);
}

static scratch_path write_in_folder(const char *name, const char *data, size_t size) {
    char path[256];
    snprintf(path, sizeof path, FOLDER "/%s", name);
    return scratch_write_bytes(path, data, size);
}

static uint64_t digest_and_free(mw_level *level) {
    if (!level) return 0;
    mw_level unhashed = *level;
    last_hash = level->hash, unhashed.hash = 0;
    uint64_t digest = level_digest(&unhashed);
    const mw_height_field *field = level->height_field;
    if (field) digest = hash_bytes(digest, field->heights, sizeof(float) * field->columns * field->rows);
    mw_level_free(level);
    return digest;
}

static mw_level *generated(const char *path, mw_error *error) {
    mw_call call = watched_call();
    mw_recipe *recipe;
    mw_level *level = NULL;
    if (mw_recipe_load(path, &call, &recipe, error) == MW_OK) mw_generate(recipe, 1, &call, &level, error);
    mw_recipe_free(recipe);
    return level;
}

/* Each gives a digest of what the file at `path` leads to, unless it records an error. */
static uint64_t as_recipe(const char *path, mw_error *error) {
    return digest_and_free(generated(path, error));
}

static uint64_t as_saved_level(const char *path, mw_error *error) {
    mw_call call = watched_call();
    mw_level *level;
    mw_level_load(path, &call, &level, error);
    return digest_and_free(level);
}

static uint64_t as_map(const char *path, mw_error *error) {
    mw_call call = watched_call();
    mw_report *report;
    uint64_t digest = 0;
    if (mw_file_check(path, 1, &call, &report, error) == MW_OK) {
        const mw_tile_map *map = report->tile_map;
        digest = hash_bytes(0, map->tiles, (size_t)map->columns * map->rows);
        for (size_t i = 0; i < map->object_count; i++)
            digest = hash_bytes(digest, &map->objects[i].box, sizeof map->objects[i].box);
    }
    mw_report_free(report);
    return digest;
}

static uint64_t as_population(const char *path, mw_error *error) {
    mw_call call = watched_call();
    mw_recipe *recipe = given_recipe(SAVED "format1-population.yaml", NULL);
    mw_level *best;
    mw_search search;
    mw_search_init(&search);
    search.budget = 0, search.from = path;
    mw_search_run(recipe, &search, &call, &best, error);
    mw_recipe_free(recipe);
    return digest_and_free(best);
}

static bool digest_bytes(void *user, const char *path, const void *data, size_t size) {
    (void)path;
    for (size_t i = 0; i < size; i++)
        *(uint64_t *)user = hash_integer(*(uint64_t *)user, (uint8_t)text_lower(((const char *)data)[i]));
    return true;
}

static uint64_t as_table(const char *path, mw_error *error) {
    uint64_t digest = 0;
    mw_output output;
    mw_batch batch;
    mw_output_init(&output);
    mw_batch_init(&batch);
    output.write = digest_bytes, output.user = &digest;
    batch.paths = (const char *[]){"merged.csv"}, batch.path_count = 1, batch.output = &output;
    mw_batch_merge(&path, 1, NULL, &batch, NULL, error);
    return digest;
}

/* ---- The kinds ---- */

typedef struct kind {
    const char *name;
    uint64_t (*open)(const char *path, mw_error *error);
    unsigned allows;
    const char *clean;  /* NULL if set_up writes it */
    const char *recipe; /* that names the file, and is opened in its place */
} kind;

#define MODULES_JSON                                                                                               \
    "{\"generator\": \"modules\", \"count\": 4, \"pieces\": [\n"                                                   \
    "{\"file\": \"kits/toy/tee.gltf\", \"weight\": 2.5}, {\"file\": \"kits/toy/cap.gltf\", \"cap\": "              \
    "true}]}\n"
#define ROCK                                                                                                       \
    "generator: shape\nvalues:\n  wide: [1, 2]\nnodes:\n  block: { box: { size: [wide, [1, 3], 1] } }\n"           \
    "  rock: { move: { of: Block, by: [0, 0.5, 0] } }\n"

static const kind kinds[] = {
    {"modules.yaml", as_recipe, DATA | PATHS,
     "generator: modules\ncount: 4\npieces:\n"
     "  - kits/toy/tee.gltf\n  - file: kits/toy/cap.gltf\n    cap: true\n",
     NULL},
    {"terrain.yaml", as_recipe, DATA,
     TERRAIN "type: mountains\nlayers:\n  - name: grass\n  - { name: rock, slope: [30, 90] }\n"
             "scatter: { file: kits/toy/cap.gltf, layer: Grass, spacing: 40 }\n",
     NULL},
    {"cavern.yaml", as_recipe, DATA, CAVERN "hazards: [lava]\ntemplates:\n  - rows: |\n      ####\n      .v..\n",
     NULL},
    {"formation.yaml", as_recipe, DATA,
     "generator: formation\nlength: 40\nsteps:\n  - column: { model: sphere }\n    scale: 1.5\n    color: gold\n",
     NULL},
    {"shape.yaml", as_recipe, DATA, ROCK, NULL},
    {"city.yaml", as_recipe, DATA, CITY "tiles:\n  - |\n    +-+-+\n    | H v\n    +=o=+\n    | H\n    +-+-+\n",
     NULL},
    {"modules.json", as_recipe, DATA | PATHS, MODULES_JSON, NULL},
    {"terrain.json", as_recipe, DATA, "{\"generator\": \"terrain\",\n\"type\": \"island\", \"resolution\": 17}\n",
     NULL},
    {"cavern.json", as_recipe, DATA, "{\"generator\": \"cavern\",\n\"rooms\": [2, 1], \"movement\": \"jump\"}\n",
     NULL},
    {"formation.json", as_recipe, DATA,
     "{\"generator\": \"formation\",\n\"length\": 40, \"steps\": [{\"column\": {}}]}\n", NULL},
    {"shape.json", as_recipe, DATA,
     "{\"generator\": \"shape\",\n\"nodes\": {\"ball\": {\"sphere\": {\"radius\": [1, 2]}}}}\n", NULL},
    {"city.json", as_recipe, DATA, "{\"generator\": \"city\",\n\"size\": 3, \"density\": 0.1}\n", NULL},
    {"points.txt", as_recipe, DATA, "x y z\n0 4.25 0\n64 1.25e1 64\n", TERRAIN "lattice: points.txt\n"},
    {"points.csv", as_recipe, DATA | COLUMNS, "z,x,height\n0,0,4.25\n64,64,12.5\n",
     TERRAIN "lattice: points.csv\n"},
    {"room.txt", as_recipe, CAPITALS, "####\n.v..\n", CAVERN "templates: { file: room.txt }\n"},
    {"rock.yaml", as_recipe, 0, ROCK,
     "generator: formation\nlength: 40\nsteps:\n  - column: { model: rock.yaml }\n"},
    {"taste.json", as_recipe, STORED,
     "{\"kind\": \"taste\", \"format\": 1, \"features\": 1, \"generator\": \"cavern\", \"bias\": 0.5, \"terms\": "
     "[\n"
     "{\"metric\": \"flips\", \"centre\": 2, \"weight\": 0.25},\n"
     "{\"feature\": \"crossing.patches\", \"centre\": 2.5, \"weight\": 0.125}]}\n",
     CAVERN "taste: taste.json\n"},
    {"my.lp", as_recipe, 0, "% Start on the right.\n:- start((0, _)).\n", CAVERN "solver: clingo\nrules: my.lp\n"},
    {"modules-level.json", as_saved_level, STORED | PATHS, NULL, NULL},
    {"terrain-level.json", as_saved_level, STORED, NULL, NULL},
    {"cavern-level.json", as_saved_level, STORED, NULL, NULL},
    {"formation-level.json", as_saved_level, STORED, NULL, NULL},
    {"shape-level.json", as_saved_level, QUOTES, NULL, NULL},
    {"city-level.json", as_saved_level, STORED, NULL, NULL},
    {"map.tmj", as_map, DATA, NULL, NULL},
#ifdef MAPWRIGHT_HAS_EXPAT
    {"map.tmx", as_map, 0, NULL, NULL},
#endif
    {"all.population.json", as_population, STORED, NULL, NULL},
    {"stats.csv", as_table, DATA | COLUMNS,
     "seed,ok,hash,plan_ms,build_ms,check_ms,depth,set:count\n1,1,0123456789abcdef,1.5,2,0,5,8\n2,0,,1,0,0,,8\n",
     NULL},
};

static void save(const mw_level *level, const char *name) {
    mw_error error;
    assert_ok(mw_level_write(level, (const char *[]){place_of(name).text}, 1, NULL, NULL, &error), &error);
}

static int set_up(void **state) {
    (void)state;
    toy_piece("cap", "socket", NULL, NULL, NULL);
    toy_piece("tee", "socket", "socket.001", "socket.002", NULL);
    static const char *const kit[] = {"cap.gltf", "cap.bin", "tee.gltf", "tee.bin"};
    for (size_t i = 0; i < COUNT_OF(kit); i++) {
        char name[64];
        snprintf(name, sizeof name, FOLDER "/kits/toy/%s", kit[i]);
        scratch_copy(name, scratch(kit[i]).text);
    }
    scratch_copy(FOLDER "/all.population.json", SAVED "format1.population.json");
    for (const kind *kind = kinds; text_ends_loosely(kind->name, ".yaml"); kind++) {
        mw_error error;
        mw_level *level = generated(write_in_folder(kind->name, kind->clean, strlen(kind->clean)).text, &error);
        assert_ok(error.status, &error);
        char name[64];
        snprintf(name, sizeof name, "%s-level.json", level->generator);
        save(level, name);
        if (level->tile_map) save(level, "map.tmj"), save(level, "map.tmx");
        mw_level_free(level);
    }
    return 0;
}

/* A recipe keeps the name in small letters, as one from Windows may. */
static uint64_t outcome_of(const kind *kind, const text *contents, bool capitalises_extension, mw_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s", kind->name);
    for (char *at = strchr(name, '.'); capitalises_extension && *at; at++) *at = (char)toupper(*at);
    remove(place_of(kind->name).text);
    scratch_path path = write_in_folder(name, contents->data, contents->size), opened = path;
    if (kind->recipe) opened = write_in_folder("user.yaml", kind->recipe, strlen(kind->recipe));
    *warning = '\0';
    uint64_t digest = kind->open(opened.text, error);
    remove(path.text);
    return digest;
}

static void every_change_to_every_kind_gives_the_same(void **state) {
    (void)state;
    static text clean, changed;
    int faults = 0;
    for (const kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        char *written = kind->clean ? NULL : read_whole_file(place_of(kind->name).text, NULL);
        clean.size = 0;
        unchanged(written ? written : kind->clean, &clean);
        free(written);
        mw_error error;
        uint64_t expected = outcome_of(kind, &clean, false, &error), expected_hash = last_hash;
        if (error.status != MW_OK && strstr(error.message, "gringo")) continue; /* clingo is not installed */
        assert_ok(error.status, &error);
        for (const change *change = changes; change < changes + change_count; change++) {
            if (change->needs & ~kind->allows) continue;
            changed.size = 0;
            change->apply(clean.data, &changed);
            assert_true(change->capitalises_extension || changed.size != clean.size ||
                        strcmp(changed.data, clean.data) != 0);
            uint64_t digest = outcome_of(kind, &changed, change->capitalises_extension, &error);
            bool is_respelt = change->capitalises_extension || change->needs == CAPITALS;
            if (error.status == MW_OK && digest == expected && (is_respelt || last_hash == expected_hash) &&
                !*warning)
                continue;
            print_error("%s with %s: %s\n", kind->name, change->name,
                        error.status != MW_OK ? error.message
                        : *warning            ? warning
                                              : "another level");
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

/* ---- Messages ---- */

#define LATTICE(text)                                                                                              \
    { "points.txt", as_recipe, 0, text, TERRAIN "lattice: points.txt\n" }
#define RECIPE(name, text)                                                                                         \
    { name, as_recipe, 0, text, NULL }

typedef struct refusal {
    kind file;
    const char *message;
} refusal;

static void assert_refusals(const refusal *refusals, size_t count) {
    static text contents;
    for (const refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        mw_error error;
        contents.size = 0;
        unchanged(refusal->file.clean, &contents);
        outcome_of(&refusal->file, &contents, false, &error);
        assert_contains(error.message, refusal->message);
        assert_true(error.status == MW_ERROR_INPUT || error.status == MW_ERROR_IO);
    }
}

static void what_is_ambiguous_is_refused_with_its_cause(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {RECIPE("r.yaml", "generator: modules\npieces:\n\t- a.glb\n"), "indent with spaces, not tabs"},
        {RECIPE("r.yaml", "generator: terrain\nsize: [128, 40,5, 128]\n"), "40,5 is read as two numbers"},
        {RECIPE("r.yaml", "generator: terrain\nheights: [1,5,20]\n"), "1,5 is read as two numbers"},
        {RECIPE("r.yaml", "generator: shape\nnodes:\n  a: { box: { size: [1,5, 2, 3] } }\n"),
         "1,5 is read as two numbers"},
        {RECIPE("r.yaml", "generator: terrain\nsea_level: 1,5\n"), "with a full stop"},
        {RECIPE("r.yaml", "{ generator: terrain, sea_level: 1,5 }\n"), "with a full stop"},
        {RECIPE("r.yaml", "generator: shape\nvalues: { r: 1,5 }\nnodes: { a: { box: 1 } }\n"), "with a full stop"},
        {RECIPE("r.json", "{\"generator\": \"terrain\", \"sea_level\": 1,5}"), "decimal commas"},
        {RECIPE("r.yaml", "generator: modules\npieces: [\"kits\\new\\tower.glb\"]\n"), "with forward slashes"},
        {RECIPE("r.json", "{\"generator\": \"modules\", \"pieces\": [\"kits\\mine\\cap.glb\"]}"),
         "with forward slashes"},
        {RECIPE("r.yaml", CITY "tiles:\n  - |\n    +-+\n    |\t|\n    +-+\n"), "line 2 of this tile has a tab"},
        {LATTICE("0;4;0\n1,024;12.5;0\n"), "points.txt:2: \"1,024\" could be a decimal or thousands"},
        {LATTICE("0;4,5;0\n1.024;12;0\n"), "points.txt:2: \"1.024\" could be a decimal or thousands"},
        {LATTICE("0m 4m 0m\n64 4 0\n"), "points.txt:1: x is \"0m\""},
        {LATTICE("0,4,0\n#N/A,4,0 # a note\n"), "points.txt:2: x is \"#N/A\""},
        {LATTICE("x y height\n0 0 4\n"), "points.txt:1: no column is named z"},
        {LATTICE("x;z;elevation\n0;0;4\n"), "points.txt:1: no column is named y"},
    };
    assert_refusals(refusals, COUNT_OF(refusals));
    mw_error error;
    as_recipe(scratch_write("r.yaml", "generator: cavern\nrooms: [256,256]\nroom_size: 32\n").text, &error);
    assert_contains(error.message, "fewer or smaller rooms");
    assert_null(strstr(error.message, "two numbers"));
}

static void a_list_that_is_valid_either_way_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"[64,5, 64]", "r.yaml:3:7: 64,5 is read as two numbers"},
                                           {"[64,05,64]", "64,05 is read as two numbers"},
                                           {"[64,5,64]", ""},
                                           {"[64, 5, 64]", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char recipe[128];
        mw_error error;
        snprintf(recipe, sizeof recipe, "generator: terrain\nresolution: 17\nstep: %s\n", cases[i][0]);
        *warning = '\0';
        as_recipe(scratch_write("r.yaml", recipe).text, &error);
        assert_ok(error.status, &error);
        assert_contains(warning, cases[i][1]);
        assert_int_equal(!*warning, !*cases[i][1]);
    }
}

static void a_drawing_without_its_bar_gets_a_warning(void **state) {
    (void)state;
    mw_error error;
    *warning = '\0';
    as_recipe(scratch_write("r.yaml", "generator: cavern\ntemplates:\n  - rows:\n      .##.\n      ####\n").text,
              &error);
    assert_contains(warning, "r.yaml:3: write \"rows: |\"");
}

static void a_newer_format_asks_for_an_update(void **state) {
    (void)state;
    static const char message[] = "format 2 is newer than this release reads (1); update Mapwright";
    static const refusal refusals[] = {
        {RECIPE("r.yaml", "format: 2\ngenerator: galaxy\n"), message},
        {{"part.yaml", as_recipe, 0, ROCK "format: 2\n", "generator: shape\nnodes: { a: { model: part.yaml } }\n"},
         message},
        {{"l.json", as_saved_level, 0, "{\"format\": 2, \"seed\": 1}", NULL}, message},
        {{"l.json", as_saved_level, 0,
          "{\"format\": 1, \"generator\": \"cavern\", \"seed\": 1, \"plan\": {\"options\": {\"generator\": "
          "\"cavern\", \"portals\": 2}}}",
          NULL},
         "if a later release saved this level, update Mapwright"},
        {LATTICE("format 2\n0 4 0 1\n"), message},
        {{"p.json", as_population, 0, "{\"kind\": \"mapwright population\", \"format\": 2}", NULL}, message},
        {{"t.json", as_recipe, 0, "{\"kind\": \"taste\", \"format\": 2}", CAVERN "taste: t.json\n"}, message},
    };
    assert_refusals(refusals, COUNT_OF(refusals));
    mw_error error;
    scratch_write("points.txt", "format 1\n0 4 0\n");
    as_recipe(scratch_write("r.yaml", "format: 1\n" TERRAIN "lattice: points.txt\n").text, &error);
    assert_ok(error.status, &error);
}

/* ---- Assets ---- */

static void letter_case_picks_no_file_of_two(void **state) {
    (void)state;
    mw_error error;
    scratch_write("two/room.txt", "##\n");
    scratch_write("two/ROOM.txt", "..\n");
    if (scratch_count("two") < 2) skip();
    uint64_t upper = as_recipe(scratch_write("r.yaml", CAVERN "templates: two/ROOM.txt\n").text, &error);
    assert_ok(error.status, &error);
    assert_int_not_equal(as_recipe(scratch_write("r.yaml", CAVERN "templates: TWO/room.txt\n").text, &error),
                         upper);
    assert_ok(error.status, &error);
    as_recipe(scratch_write("r.yaml", CAVERN "templates: two/Room.txt\n").text, &error);
    assert_contains(error.message, "two/Room.txt: cannot be read");
}

static void a_saved_level_outlives_a_checkout_that_changes_line_ends(void **state) {
    (void)state;
    static text crlf;
    mw_error error;
    scratch_write("rock.yaml", ROCK);
    mw_level *level = given_level_from(
        scratch_write("r.yaml", "generator: shape\nnodes: { a: { model: rock.yaml } }\n").text, NULL, 1);
    scratch_path saved = level_saved_as(level, "level.json");
    mw_level_free(level);
    uint64_t expected = as_saved_level(saved.text, &error);
    with_crlf(ROCK, &crlf);
    scratch_write("rock.yaml", crlf.data);
    *warning = '\0';
    assert_int_equal(as_saved_level(saved.text, &error), expected);
    assert_ok(error.status, &error);
    assert_string_equal(warning, "");
    scratch_write("rock.yaml", ROCK "crease: 9\n");
    as_saved_level(saved.text, &error);
    assert_contains(error.message, "rock.yaml has changed");
}

static void a_saved_level_may_list_the_hash_of_a_tables_bytes(void **state) {
    (void)state;
    mw_error error;
    *warning = '\0';
    as_saved_level(SAVED "format1-table.json", &error);
    assert_ok(error.status, &error);
    assert_string_equal(warning, ""); /* so its own hash is the same too */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_change_to_every_kind_gives_the_same),
        cmocka_unit_test(what_is_ambiguous_is_refused_with_its_cause),
        cmocka_unit_test(a_list_that_is_valid_either_way_gets_a_warning),
        cmocka_unit_test(a_drawing_without_its_bar_gets_a_warning),
        cmocka_unit_test(a_newer_format_asks_for_an_update),
        cmocka_unit_test(letter_case_picks_no_file_of_two),
        cmocka_unit_test(a_saved_level_outlives_a_checkout_that_changes_line_ends),
        cmocka_unit_test(a_saved_level_may_list_the_hash_of_a_tables_bytes),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
