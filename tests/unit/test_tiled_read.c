/* Checking maps as Tiled and other programs save them. */
#include "support/levels.h"
#include "support/plain_player.h"
#include "support/sample_level.h"
#include "support/small_cave.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the maps below, single quotes stand for double ones. */
#define TILESET                                                                                                    \
    "'tiles': [{'id': 0, 'type': 'solid'}, {'id': 1, 'class': 'Lava'}, {'id': 2, 'properties': [{'name': 'type', " \
    "'value': 'spikes'}]}]"
#define GRID "'width': 4, 'height': 2, 'tilewidth': 16, 'tileheight': 8"
#define TILES(members) "{'type': 'tilelayer', 'name': 'tiles', " members "}"
#define FLOOR TILES("'data': [0, 0, 0, 0, 1, 1, 2, 3]")
#define OBJECTS(list) "{'type': 'objectgroup', 'objects': [" list "]}"
#define MAP(members, layers)                                                                                       \
    "{" members ", 'tilesets': [{'firstgid': 1, 'image': 'a.png', 'tilecount': 4, " TILESET                        \
    "}], 'layers': [" layers "]}"
#define XML_MAP(body)                                                                                              \
    "<map width='4' height='2' tilewidth='16' tileheight='8'><tileset firstgid='1' "                               \
    "source='sets/rock.tsx'/>\n" body "</map>"

#define FLOOR_PLAIN "AAAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAgAAAAMAAAA="
#define FLOOR_ZLIB "eJxjYEAFjFDMBMTMQAwAAFgACA=="
#define FLOOR_GZIP "H4sIAAAAAAACA2NgQAWMUMwExMxADADAIFd8IAAAAA=="

typedef struct reading {
    mw_status status;
    mw_error error;
    char tiles[CAVE_COLUMNS * CAVE_ROWS + CAVE_ROWS + 1]; /* as text */
    char objects[512], warnings[1024];
} reading;

static void note_warning(void *user, const char *message) {
    reading *reading = user;
    text_append(reading->warnings, sizeof reading->warnings, "%s\n", message);
}

static scratch_path given_file(const char *name, const char *text) {
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_path path = scratch_write(name, copy);
    free(copy);
    return path;
}

static mw_report *check(const char *path, const char *const *settings, reading *reading) {
    mw_call call;
    mw_report *report;
    mw_call_init(&call);
    *reading = (struct reading){0};
    call.warning = note_warning, call.user = reading, call.settings = settings;
    call.setting_count = count_texts(settings);
    reading->status = mw_file_check(path, 1, &call, &report, &reading->error);
    const mw_tile_map *map = report ? report->tile_map : NULL;
    for (int i = 0; map && i < map->columns * map->rows; i++)
        text_append(reading->tiles, sizeof reading->tiles, "%c%s", ".#~^"[map->tiles[i]],
                    (i + 1) % map->columns ? "" : "\n");
    for (size_t i = 0; map && i < map->object_count; i++) {
        const mw_tile_object *object = &map->objects[i];
        text_append(reading->objects, sizeof reading->objects, "%s(%s) %d,%d %dx%d; ", object->type, object->name,
                    object->box.x, object->box.y, object->box.width, object->box.height);
    }
    return report;
}

static reading read_as(const char *name, const char *text) {
    reading reading;
    mw_report_free(check(given_file(name, text).text, NULL, &reading));
    return reading;
}

static reading assert_has_floor(const char *name, const char *text) {
    reading reading = read_as(name, text);
    if (strcmp(reading.tiles, "....\n##~^\n") != 0)
        fail_msg("%s gave %s%s", text, reading.tiles, reading.error.message);
    return reading;
}

static void assert_refused(const char *name, const char *text, const char *message) {
    reading reading = read_as(name, text);
    assert_contains(reading.error.message, message);
    assert_contains(reading.error.message, name);
    assert_true(reading.status == MW_ERROR_INPUT || reading.status == MW_ERROR_LIMIT ||
                reading.status == MW_ERROR_IO);
}

/* ---- Our own exports ---- */

static void assert_comes_back(level_writer *writer, const char *name) {
    small_cave cave;
    reading reading;
    small_cave_init(&cave);
    cave.map.movement = MW_MOVEMENT_JUMP, cave.map.jump_height = 4, cave.map.jump_distance = 7;
    mw_report *report = check(write_scratch_level(writer, &cave.level, name).text, NULL, &reading);
    assert_ok(reading.status, &reading.error);
    assert_string_equal(reading.warnings, "");
    const mw_tile_map *map = report->tile_map;
    assert_true(map->columns == CAVE_COLUMNS && map->rows == CAVE_ROWS && !report->traps);
    assert_true(map->movement == MW_MOVEMENT_JUMP && map->jump_height == 4 && map->jump_distance == 7);
    assert_memory_equal(map->tiles, cave.tiles, sizeof cave.tiles);
    assert_true(map->object_count == CAVE_OBJECT_COUNT && map->room_count == 2);
    for (size_t i = 0; i < CAVE_OBJECT_COUNT; i++) {
        assert_string_equal(map->objects[i].id, cave.objects[i].id);
        assert_string_equal(map->objects[i].name, cave.objects[i].name);
        assert_memory_equal(&map->objects[i].box, &cave.objects[i].box, sizeof(mw_tile_box));
    }
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(map->rooms[i].id, cave.rooms[i].id);
        assert_memory_equal(&map->rooms[i].box, &cave.rooms[i].box, 3 * sizeof(mw_tile_box));
    }
    assert_true(plain_moves_win(map, map->solution));
    mw_report_free(report);
}

static void an_export_reads_back_as_it_was(void **state) {
    (void)state;
    assert_comes_back(tmj_write, "back.tmj");
    assert_comes_back(tmj_write, "back.json");
#ifdef MAPWRIGHT_HAS_EXPAT
    assert_comes_back(tmx_write, "back.TMX");
#endif
}

static scratch_path given_trap(void) {
    small_cave cave;
    small_cave_init(&cave);
    cave.tiles[CAVE_PIT] = MW_TILE_OPEN;
    return write_scratch_level(tmj_write, &cave.level, "trap.tmj");
}

static void a_trap_is_found_and_drawn(void **state) {
    (void)state;
    reading reading;
    mw_error error;
    mw_report *report = check(given_trap().text, NULL, &reading);
    assert_int_equal(reading.status, MW_ERROR_CHECK);
    assert_string_equal(report->trap_moves, "LD");
    for (int i = 0; i < CAVE_COLUMNS * CAVE_ROWS; i++) assert_int_equal(report->traps[i] != 0, i == CAVE_PIT);

    scratch_path text_path = scratch("trap.txt"), model_path = scratch("trap.glb");
    assert_ok(mw_report_write(report, &(const char *){text_path.text}, 1, NULL, NULL, &error), &error);
    char *text = read_whole_file(text_path.text, NULL);
    assert_contains(text, "\n##oSK..C.D..^.G#\n##@##~~#########\n");
    assert_int_equal(mw_report_write(report, &(const char *){model_path.text}, 1, NULL, NULL, &error),
                     MW_ERROR_USAGE);
    free(text);
    mw_report_free(report);
}

static void the_report_tells_where_a_player_can_be(void **state) {
    (void)state;
    enum { ANYHOW = MW_REACH_DOWN | MW_REACH_UP | MW_REACH_SURE };
    reading reading;
    mw_report *report = check(given_trap().text, NULL, &reading);
    for (int i = 0; i < CAVE_COLUMNS * CAVE_ROWS; i++)
        if (report->tile_map->tiles[i] != MW_TILE_OPEN) assert_int_equal(report->reach[i], 0);
    assert_int_equal(report->reach[4 * CAVE_COLUMNS + 3], ANYHOW);  /* the start */
    assert_int_equal(report->reach[4 * CAVE_COLUMNS + 14], ANYHOW); /* the goal, behind the gate */
    mw_report_free(report);

    /* Above the start: a sure jump rises one tile, a lucky one two, and none three. */
    report = check(given_trap().text, (const char *[]){"movement=jump", "jump_height=1", NULL}, &reading);
    assert_int_equal(report->reach[3 * CAVE_COLUMNS + 3], MW_REACH_DOWN | MW_REACH_SURE);
    assert_int_equal(report->reach[2 * CAVE_COLUMNS + 3], MW_REACH_DOWN);
    assert_int_equal(report->reach[1 * CAVE_COLUMNS + 3], 0);
    mw_report_free(report);
}

static void the_command_shows_the_trap(void **state) {
    (void)state;
    char line[2048];
    snprintf(line, sizeof line,
             "%s/mapwright check %s --overlay rooms,solution --size 99 -o %s >%s 2>&1; test $? = 1", BUILD_FOLDER,
             given_trap().text, scratch("trap.png").text, scratch("out").text);
    assert_int_equal(system(line), 0);
    char *out = read_whole_file(scratch("out").text, NULL),
         *picture = read_whole_file(scratch("trap.png").text, NULL);
    assert_contains(out, "stuck at tile 2,5");
    assert_contains(out, "\n          | x 2\n    0   +--------+------\n");
    assert_contains(out, "\n    5 > |#@##~~##|######\n");
    assert_contains(picture, "PNG");
    free(out), free(picture);

    snprintf(line, sizeof line, "%s/mapwright export %s -o %s 2>&1 | grep -q 'which only check reads'",
             BUILD_FOLDER, scratch("trap.tmj").text, scratch("trap.png").text);
    assert_int_equal(system(line), 0);
}

static void settings_override_the_properties(void **state) {
    (void)state;
    reading reading;
    scratch_path path = given_trap();
    mw_report *report = check(path.text, SETTINGS("movement=jump", "jump_height=2", "rooms=none"), &reading);
    assert_ok(reading.status, &reading.error); /* a jump gets out of the pit */
    assert_true(report->tile_map->jump_height == 2 && report->tile_map->room_count == 0);
    mw_report_free(report);
    assert_null(check(path.text, SETTINGS("movment=jump"), &reading));
    assert_contains(reading.error.message, "did you mean \"movement\"?");
}

/* ---- What Tiled makes of them ---- */

static void every_encoding_gives_the_same_tiles(void **state) {
    (void)state;
    assert_string_equal(assert_has_floor("a.tmj", MAP(GRID, FLOOR)).warnings, "");
    assert_has_floor("a.tmj",
                     MAP(GRID, TILES("'data': [0, 0, 0, 0, 2147483649, 1073741825, 536870914, 4026531843]")));
    assert_has_floor("a.tmj",
                     MAP(GRID, TILES("'encoding': 'base64', 'compression': '', 'data': '" FLOOR_PLAIN "'")));
    assert_has_floor("a.tmj",
                     MAP(GRID, TILES("'encoding': 'base64', 'compression': 'zlib', 'data': '" FLOOR_ZLIB "'")));
    assert_has_floor("a.tmj",
                     MAP(GRID, TILES("'encoding': 'base64', 'compression': 'gzip', 'data': '" FLOOR_GZIP "'")));
}

static void layers_and_tilesets_may_be_rearranged(void **state) {
    (void)state;
    reading reading = assert_has_floor(
        "a.tmj", MAP(GRID, "{'type': 'tilelayer', 'name': 'back', 'data': [1, 1, 1, 1, 1, 1, 1, 1]},"
                           "{'type': 'imagelayer'}, {'type': 'group', 'layers': [" FLOOR "]}"));
    assert_contains(reading.warnings, "\"back\" is taken as decoration");
    reading = assert_has_floor(
        "a.tmj", MAP(GRID, "{'type': 'tilelayer', 'data': [0, 4, 0, 0, 1, 1, 1, 0]},"
                           "{'type': 'tilelayer', 'visible': false, 'data': [1, 1, 1, 1, 1, 1, 1, 1]},"
                           "{'type': 'tilelayer', 'data': [0, 0, 0, 0, 0, 0, 2, 3]}"));
    assert_contains(reading.warnings, "count as open: 1, the first at 1,0");
    given_file("sets/rock.tsj", "{" TILESET "}");
    assert_has_floor(
        "a.tmj",
        "{" GRID ", 'tilesets': [{'firstgid': 1, 'tiles': {'0': {'type': 'solid'}}}, {'firstgid': 11, 'source': "
        "'sets/rock.tsj'}], 'layers': [" TILES("'data': [0, 0, 0, 0, 1, 11, 12, 13]") "]}");
}

static void an_infinite_map_ends_with_its_tiles(void **state) {
    (void)state;
    reading reading = read_as(
        "a.tmj",
        MAP(GRID ", 'infinite': true",
            TILES("'chunks': [{'x': -2, 'y': 0, 'width': 2, 'height': 2, 'data': [0, 1, 0, 1]},"
                  "{'x': 0, 'y': 0, 'width': 2, 'height': 2, 'data': [0, 0, 2, 0]}]") "," OBJECTS("{'type': "
                                                                                                  "'start'}")));
    assert_string_equal(reading.tiles, "#.\n#~\n");
    assert_string_equal(reading.objects, "start() 1,0 1x1; ");
    assert_contains(reading.warnings, "which Tiled calls -1,0");
}

static void objects_snap_to_tiles(void **state) {
    (void)state;
    given_file("key.tj", "{'object': {'type': 'key', 'name': 'red', 'width': 16, 'height': 8}}");
    reading reading = assert_has_floor(
        "a.tmj",
        MAP(GRID,
            FLOOR "," OBJECTS(
                "{'class': 'Start', 'name': 'me', 'x': 14.5, 'y': -1, 'width': 17, 'height': 8},"
                "{'name': 'goal', 'x': 63, 'y': 7, 'point': true},"
                "{'type': 'collectible', 'gid': 2147483652, 'x': 32, 'y': 8, 'width': 16, 'height': 8},"
                "{'type': 'gate', 'name': 'red', 'x': 16, 'y': 0, 'width': 99, 'height': 16, 'rotation': 90},"
                "{'template': 'key.tj', 'x': 48, 'y': 0}, {'template': 'key.tj', 'name': 'blue', 'x': 32, 'y': 0},"
                "{'type': 'enemy', 'x': 9999}, {'id': 7, 'type': 'colectible'}") ","
                                                                                 "{'type': 'objectgroup', "
                                                                                 "'offsetx': 16, 'objects': "
                                                                                 "[{'type': 'collectible', 'x': "
                                                                                 "18, 'y': 9, 'width': 3, "
                                                                                 "'height': 2}]}"));
    assert_string_equal(reading.objects,
                        "start() 1,0 1x1; goal() 3,0 1x1; collectible() 2,0 1x1; gate(red) 0,0 1x2; "
                        "key(red) 3,0 1x1; key(blue) 2,0 1x1; collectible() 2,1 1x1; ");
    assert_contains(reading.warnings, "object 7, a \"colectible\", is left out; did you mean \"collectible\"?");
}

#define ROOMS(text) GRID ", 'properties': [{'name': 'music', 'value': 3}, {'name': 'rooms', 'value': '" text "'}]"

static void rooms_are_dropped_from_a_resized_map(void **state) {
    (void)state;
    assert_contains(assert_has_floor("a.tmj", MAP(ROOMS("8x8; a 0,0,8,8"), FLOOR)).warnings, "resized from 8 x 8");
    assert_refused("a.tmj", MAP(ROOMS("4x2; a 0,0,8,8"), FLOOR), "\"rooms\" is not as it was exported");
    assert_refused("a.tmj", MAP(ROOMS("4x2; a 0,0,2,2 0,0,1,1 3,0,1,1"), FLOOR),
                   "\"rooms\" is not as it was exported");
}

static void xml_is_read_like_json(void **state) {
    (void)state;
#ifdef MAPWRIGHT_HAS_EXPAT
    given_file("sets/rock.tsx",
               "<?xml version='1.0'?><!-- ours --><tileset objectalignment='center'><tile id='0' type='solid'>"
               "<objectgroup><object type='start'/></objectgroup></tile><tile id='1' class='lava'/><tile id='2'>"
               "<properties><property name='type'>spikes</property></properties></tile><tile id='3' "
               "type='goal'/></tileset>");
    given_file("key.tx", "<template><object type='key' name='r&amp;b'/></template>");
    assert_has_floor("a.tmx", XML_MAP("<layer><data encoding='csv'>\r\n0,0,0,0,\r\n1,1,2,3\r\n</data></layer>"));
    assert_has_floor("a.tmx",
                     XML_MAP("<layer><data><tile/><tile/><tile gid='0'/><tile/><tile gid='1'/><tile gid='1'/>"
                             "<tile gid='2'/><tile gid='3'/></data></layer>"));
    reading reading =
        assert_has_floor("a.tmx", XML_MAP("<group><layer><data encoding='base64' compression='zlib'>\n  " FLOOR_ZLIB
                                          "\n</data></layer></group><objectgroup>"
                                          "<object gid='4' x='24' y='4' width='16' height='8'/><object "
                                          "template='key.tx' x='40'><point/></object></objectgroup>"));
    assert_string_equal(reading.objects, "goal() 1,0 1x1; key(r&b) 2,0 1x1; ");
    assert_refused("a.tmx", XML_MAP("<layer><data></layer>"), "a.tmx:2:16: is not valid XML: mismatched tag");
    assert_refused("a.tmx", XML_MAP("<layer><data encoding='csv'>0,-1</data></layer>"),
                   "value 2 must be the number of a tile");
    assert_refused("a.tmx", "<tileset name='rock'/>", "is no map of Tiled's");
#else
    assert_refused("a.tmx", "<map/>", "libexpat1-dev");
#endif
}

static void a_damaged_map_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"[]", "has no layers"},
        {MAP(GRID ", 'orientation': 'isometric'", FLOOR), "orientation: the map is isometric"},
        {MAP("'width': 4, 'height': 2, 'tilewidth': 0", FLOOR), "\"tilewidth\" must be a number from 1"},
        {MAP("'width': 60000, 'height': 60000, 'tilewidth': 8, 'tileheight': 8", FLOOR), "over the limit"},
        {MAP(GRID, ""), "has no visible tile layer"},
        {MAP(GRID, TILES("'data': [1, 1]")), "layers[0].data: has fewer than the 8 tiles"},
        {MAP(GRID, TILES("'data': [0, 0, 0, 0, 1, 1.5, 1, 1]")), "data[5]: must be the number of a tile"},
        {MAP(GRID, TILES("'data': [0, 0, 0, 0, 1, 5, 1, 1]")), "tile 1,1 has the number 5, which is in no tileset"},
        {MAP(GRID, TILES("'encoding': 'base64', 'compression': 'zstd', 'data': ''")), "Tile Layer Format"},
        {MAP(GRID, TILES("'encoding': 'base64', 'compression': 'zlib', 'data': 'eJxj'")), "are damaged"},
        {MAP(GRID,
             TILES("'width': 1, 'height': 1, 'encoding': 'base64', 'compression': 'zlib', 'data': '" FLOOR_ZLIB
                   "'")),
         "has more than"},
        {MAP(GRID, TILES("'encoding': 'base64', 'data': 'AA?A'")), "character 3 is not base64"},
        {MAP(GRID, FLOOR "," OBJECTS("{'type': 'goal', 'x': 64}")),
         "objects[0]: this goal, at tile 4,0, is outside"},
        {MAP(GRID, FLOOR "," OBJECTS("{'type': 'gate', 'polygon': []}")), "draw it as a rectangle"},
        {MAP(GRID ", 'properties': {'movement': 'swim'}", FLOOR), "flip"},
        {"{" GRID ", 'layers': [" FLOOR "], 'tilesets': [{'firstgid': 1}]}",
         "no tile of its tilesets has the type"},
        {"{" GRID ", 'layers': [], 'tilesets': [{'firstgid': 1, 'source': 'gone.tsj'}]}",
         "gone.tsj: cannot be read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_refused("bad.tmj", cases[i][0], cases[i][1]);
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    scratch_path paths[] = {
        given_file("b.tmj",
                   MAP(ROOMS("4x2; a 0,0,4,2"), FLOOR "," OBJECTS("{'type': 'start'}, {'type': 'goal', 'x': 48}"))),
        given_file("a.tmj",
                   MAP(GRID, TILES("'encoding': 'base64', 'compression': 'gzip', 'data': '" FLOOR_GZIP "'")))};
    for (size_t turn = 1, done = 0; done < COUNT_OF(paths); turn++) {
        counting_allocator counter = {.fail_at = turn};
        mw_call call;
        mw_call_init(&call);
        call.allocator = counting_allocator_use(&counter);
        mw_status status = mw_file_check(paths[done].text, 1, &call, NULL, NULL);
        assert_int_equal(counter.live_bytes, 0);
        assert_int_equal(status, counter.calls < turn ? MW_ERROR_CHECK : MW_ERROR_MEMORY);
        if (status == MW_ERROR_CHECK) done++, turn = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_reads_back_as_it_was),
        cmocka_unit_test(a_trap_is_found_and_drawn),
        cmocka_unit_test(the_report_tells_where_a_player_can_be),
        cmocka_unit_test(the_command_shows_the_trap),
        cmocka_unit_test(settings_override_the_properties),
        cmocka_unit_test(every_encoding_gives_the_same_tiles),
        cmocka_unit_test(layers_and_tilesets_may_be_rearranged),
        cmocka_unit_test(an_infinite_map_ends_with_its_tiles),
        cmocka_unit_test(objects_snap_to_tiles),
        cmocka_unit_test(rooms_are_dropped_from_a_resized_map),
        cmocka_unit_test(xml_is_read_like_json),
        cmocka_unit_test(a_damaged_map_is_refused_with_its_cause),
        cmocka_unit_test(lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
