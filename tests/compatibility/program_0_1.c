/* A program written against release 0.1. It runs in an empty folder, and takes the folder of the examples. */
#include <mapwright/mapwright.h>
#include <mapwright/search.h>
#include <mapwright/taste.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mw_error error;
static const char *examples;

static void expect(bool holds, int line) {
    if (holds) return;
    (void)fprintf(stderr, "line %d does not hold; the last error was: %s\n", line, error.message);
    exit(1);
}

#define EXPECT(condition) expect((condition), __LINE__)
#define OK(call) EXPECT((call) == MW_OK)
#define LIST(...) ((const char *const[]){__VA_ARGS__})

static const char *example(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", examples, name);
    return path;
}

static mw_recipe *parsed(const char *text) {
    mw_recipe *recipe;
    OK(mw_recipe_parse(text, strlen(text), example("own.yaml"), NULL, &recipe, &error));
    return recipe;
}

static mw_level *level_of(mw_recipe *recipe) {
    mw_level *level;
    OK(mw_generate(recipe, 3, NULL, &level, &error));
    mw_recipe_free(recipe);
    return level;
}

static double metric(const mw_level *level, const char *name) {
    const mw_value *value = mw_value_find(level->metrics, level->metric_count, name);
    return value ? value->number : NAN;
}

static bool count_bytes(void *total, const char *path, const void *data, size_t size) {
    (void)path, (void)data;
    *(size_t *)total += size;
    return true;
}

static void walk(mw_level *level) {
    const mw_route *route = &level->routes[0];
    mw_path_query query;
    mw_path *path;
    mw_path_query_init(&query);
    OK(mw_navmesh_nearest(level->navmesh, route->waypoints[0].position, 5, query.from, &error));
    OK(mw_navmesh_nearest(level->navmesh, route->waypoints[route->waypoint_count - 1].position, 5, query.to,
                          &error));
    OK(mw_navmesh_path(level->navmesh, &query, NULL, &path, &error));
    EXPECT(path->point_count >= 2 && path->length > 0);
    mw_path_free(path);
    EXPECT(mw_level_pose(level, 0, &(mw_value){"Absent", 1, NULL}, 1, NULL, &error) != MW_OK);
    EXPECT(strstr(error.message, "Absent") != NULL);
}

static void modules(void) {
    mw_call call;
    mw_recipe *recipe;
    mw_call_init(&call);
    call.settings = LIST("count=12", "main_path=4", "navmesh={}"), call.setting_count = 3;
    OK(mw_recipe_load(example("mine.yaml"), &call, &recipe, &error));
    mw_level *level = level_of(recipe), *other;
    EXPECT(strcmp(level->generator, "modules") == 0 && level->seed == 3 && metric(level, "pieces") >= 12);
    const mw_piece *piece = &level->pieces[1];
    const mw_primitive *primitive = level->meshes[piece->mesh].primitives;
    EXPECT(strcmp(piece->id, "m1") == 0 && strcmp(piece->kind, "module") == 0 && piece->socket_count > 0);
    EXPECT(primitive->topology == MW_TRIANGLES && primitive->indices[0] < primitive->vertex_count);
    EXPECT(!mw_attribute_find(primitive, "ABSENT"));
    double matrix[16];
    mw_transform_to_matrix(&piece->transform, matrix);
    EXPECT(matrix[14] == piece->transform.position[2] && matrix[15] == 1);
    walk(level);

    OK(mw_level_edit_copy(level, LIST("pin m1"), 1, 1, NULL, &other, &error));
    mw_level_free(other);
    OK(mw_level_edit(&level, LIST("set count=16"), 1, 1, NULL, &error));
    OK(mw_level_check(level, NULL, NULL, &error));
    OK(mw_level_write(level, LIST("mine.json", "mine.glb"), 2, NULL, NULL, &error));
    OK(mw_level_load("mine.json", NULL, &other, &error));
    EXPECT(other->hash == level->hash && metric(other, "pieces") >= 16);
    mw_level_free(level), mw_level_free(other);
}

static void models(void) {
    size_t total = 0;
    mw_output output;
    mw_output_init(&output);
    output.picture_size = 64, output.write = count_bytes, output.user = &total;
    OK(mw_model_draw(example("kits/mine/tunnel.glb"), "poses.png", &output, NULL, &error));
    EXPECT(total > 100);
    OK(mw_model_rig(example("kits/race/straight.glb"), LIST("rigged.glb"), 1, NULL, NULL, &error));
    OK(mw_file_check("rigged.glb", 1, NULL, NULL, &error));
}

static void terrain(void) {
    uint32_t parts;
    mw_level *chunk;
    OK(mw_output_parts("land.r16", &parts, &error));
    EXPECT(parts & MW_PART_HEIGHTS);
    mw_recipe *recipe = parsed("{generator: terrain, size: [256, 40, 256], resolution: 33, unbounded: true}");
    OK(mw_generate_chunk(recipe, 3, 1, 0, NULL, &chunk, &error));
    mw_level *level = level_of(recipe);
    EXPECT(level->height_field->columns == 33 && chunk->height_field->origin[0] == 256);
    EXPECT(level->height_field->heights[32] == chunk->height_field->heights[0]);
    mw_level_free(level), mw_level_free(chunk);
}

static void city(void) {
    mw_level *level = level_of(parsed("{generator: city, size: [4, 4]}"));
    mw_lane_place from, to;
    mw_drive *drive;
    const mw_lane_place *spawns = level->roads->spawns;
    OK(mw_roads_place(level->roads, spawns[0].lane, 0, &from, &error));
    OK(mw_roads_nearest(level->roads, spawns[level->roads->spawn_count - 1].position, NULL, &to, &error));
    OK(mw_roads_route(level->roads, &from, &to, NULL, &drive, &error));
    EXPECT(drive->lanes[0] == from.lane && drive->lanes[drive->lane_count - 1] == to.lane);
    mw_drive_free(drive);
    mw_level_free(level);
}

static void count_row(void *count, const mw_batch_row *row) {
    *(int *)count += row->error->status == MW_OK;
}

static void many_caverns(const mw_recipe *recipe) {
    int rows = 0;
    mw_batch batch;
    mw_batch_init(&batch);
    batch.last_seed = 10, batch.row = count_row, batch.user = &rows;
    batch.paths = LIST("table.csv", "{seed}.json"), batch.path_count = 2;
    OK(mw_batch_run(recipe, &batch, NULL, &error));
    batch.paths = LIST("merged.csv"), batch.path_count = 1;
    OK(mw_batch_merge(LIST("table.csv"), 1, recipe, &batch, NULL, &error));
    EXPECT(rows == 20);

    mw_examples sorted;
    mw_learnt *learnt;
    mw_examples_init(&sorted);
    sorted.good = LIST("1.json", "2.json", "3.json", "4.json", "5.json"), sorted.good_count = 5;
    sorted.bad = LIST("6.json", "7.json", "8.json", "9.json", "10.json"), sorted.bad_count = 5;
    OK(mw_taste_learn(&sorted, "taste.json", NULL, NULL, &learnt, &error));
    EXPECT(learnt->good_count == 5 && learnt->baseline == 0.5);
    mw_learnt_free(learnt);
}

static void caverns(void) {
    mw_recipe *recipe = parsed("{generator: cavern, rooms: [2, 2]}");
    many_caverns(recipe);
    mw_search search;
    mw_level *best;
    mw_report *report;
    mw_search_init(&search);
    search.budget = 20, search.objective = "flips";
    OK(mw_search_run(recipe, &search, NULL, &best, &error));
    mw_recipe_free(recipe);
    OK(mw_level_check(best, NULL, &report, &error));
    EXPECT(report->fault_count == 0 && *best->tile_map->solution && best->tile_map->room_count == 4);
    OK(mw_report_write(report, LIST("map.txt"), 1, NULL, NULL, &error));
    mw_report_free(report);
    mw_level_free(best);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    examples = arguments[1];
    char *text;
    mw_recipe *recipe;
    EXPECT(strchr(mw_version(), '.') != NULL);
    OK(mw_describe("shape", MW_DESCRIPTION_JSON_SCHEMA, NULL, &text, &error));
    EXPECT(strstr(text, "\"nodes\"") != NULL);
    mw_text_free(text);
    EXPECT(mw_recipe_load("absent.yaml", NULL, &recipe, &error) == MW_ERROR_IO && !recipe);
    modules(), models(), terrain(), city(), caverns();
    return 0;
}
