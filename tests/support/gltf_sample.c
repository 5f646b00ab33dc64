#include "support/gltf_sample.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static json_t *parse(const char *text) {
    char *quoted = strdup(text);
    for (char *at = quoted; *at; at++)
        if (*at == '\'') *at = '"';
    json_t *json = json_loads(quoted, JSON_DECODE_ANY, NULL);
    free(quoted);
    if (!json) fail_msg("the test's JSON is malformed: %s", text);
    return json;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Takes `value` over. */
static void put(json_t *parent, const char *place, json_t *value) {
    char key[64] = "";
    size_t length = strcspn(place, "/"), index = strtoul(place, NULL, 10);
    text_append(key, sizeof key, "%.*s", (int)length, place);
    const char *rest = place[length] ? place + length + 1 : NULL;
    json_t *child = json_is_array(parent) ? json_array_get(parent, index) : json_object_get(parent, key);
    if (!rest || !child) {
        child = !rest ? value : is_digit(rest[0]) ? json_array() : json_object();
        if (!child)
            assert_int_equal(json_object_del(parent, key), 0);
        else if (json_is_object(parent))
            assert_int_equal(json_object_set_new(parent, key, child), 0);
        else if (index < json_array_size(parent))
            assert_int_equal(json_array_set_new(parent, index, child), 0);
        else
            assert_int_equal(json_array_append_new(parent, child), 0);
    }
    if (rest) put(child, rest, value);
}

void sample_set(gltf_sample *sample, const char *place, const char *json) {
    put(sample->json, place, json ? parse(json) : NULL);
}

static int append(gltf_sample *sample, const char *list, const char *place, json_t *item) {
    json_t *array = json_object_get(sample->json, list);
    int index = (int)json_array_size(array);
    assert_int_equal(json_array_append_new(array, item), 0);
    if (place) put(sample->json, place, json_integer(index));
    return index;
}

static int add_view(gltf_sample *sample, const char *place, const void *data, size_t size) {
    assert_true(sample->size + size <= sizeof sample->data);
    json_t *view = json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)sample->size, "byteLength", (int)size);
    memcpy(sample->data + sample->size, data, size);
    sample->size += (size + 3) / 4 * 4;
    put(sample->json, "buffers/0/byteLength", json_integer((json_int_t)sample->size));
    return append(sample, "bufferViews", place, view);
}

void sample_view(gltf_sample *sample, const char *place, const void *data, size_t size) {
    add_view(sample, place, data, size);
}

void sample_accessor(gltf_sample *sample, const char *place, const char *type, int component_type, const void *data,
                     size_t size) {
    int components = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    int width = component_type <= GLTF_UNSIGNED_BYTE ? 1 : component_type <= GLTF_UNSIGNED_SHORT ? 2 : 4;
    int view = add_view(sample, NULL, data, size);
    append(sample, "accessors", place,
           json_pack("{sisssisi}", "bufferView", view, "type", type, "componentType", component_type, "count",
                     (int)size / components / width));
}

void sample_image(gltf_sample *sample, char letter) {
    char image[] = "\x89PNG\r\n\x1a\n_IEND\xae\x42\x60\x82";
    image[8] = letter;
    append(sample, "images", NULL,
           json_pack("{si}", "bufferView", add_view(sample, NULL, image, sizeof image - 1)));
}

void sample_reset(gltf_sample *sample) {
    json_decref(sample->json);
    sample->json = parse("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
                         "'accessors':[],'bufferViews':[],'images':[]}");
    sample->size = 0;
    sample_accessor(sample, PRIMITIVE "attributes/POSITION", "VEC3", GLTF_FLOAT, FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0));
}

void sample_enrich(gltf_sample *sample) {
    sample_set(sample, "nodes", "[{'mesh':0,'skin':0,'children':[1]},{'name':'bone','translation':[0,1,0]}]");
    sample_set(sample, "skins", "[{'joints':[1]}]");
    sample_set(sample, "animations/0/channels", "[{'sampler':0,'target':{'node':1,'path':'rotation'}}]");
    sample_accessor(sample, PRIMITIVE "indices", "SCALAR", GLTF_UNSIGNED_BYTE, VALUES(uint8_t, 0, 1, 2));
    sample_accessor(sample, PRIMITIVE "attributes/NORMAL", "VEC3", GLTF_FLOAT, FLOATS(0, 0, 1, 0, 0, 2, 0, 0, 0));
    sample_accessor(sample, PRIMITIVE "attributes/JOINTS_0", "VEC4", GLTF_UNSIGNED_BYTE, VALUES(uint8_t, [11] = 0));
    sample_accessor(sample, PRIMITIVE "attributes/WEIGHTS_0", "VEC4", GLTF_FLOAT,
                    FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    sample_accessor(sample, "skins/0/inverseBindMatrices", "MAT4", GLTF_FLOAT,
                    FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1));
    sample_accessor(sample, "animations/0/samplers/0/input", "SCALAR", GLTF_FLOAT, FLOATS(1));
    sample_accessor(sample, "animations/0/samplers/0/output", "VEC4", GLTF_FLOAT, FLOATS(0, 1, 0, 0));
    sample_set(
        sample, "accessors/8",
        "{'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':1,'indices':{'componentType':5121}}}");
    sample_view(sample, "accessors/8/sparse/indices/bufferView", VALUES(uint8_t, 2));
    sample_view(sample, "accessors/8/sparse/values/bufferView", FLOATS(0, 0, 4));
    sample_set(sample, PRIMITIVE "targets", "[{'POSITION':8}]");
    sample_set(sample, "meshes/0/weights", "[0.5]");
    sample_image(sample, 'a');
    sample_set(sample, "samplers", "[{'wrapS':33071}]");
    sample_set(sample, "textures", "[{'source':0,'sampler':0}]");
    sample_set(sample, "materials", "[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    sample_set(sample, PRIMITIVE "material", "0");
}

int sample_set_up(void **state) {
    gltf_sample *sample = *state = calloc(1, sizeof *sample);
    if (!sample) return -1;
    shelf_open(&sample->shelf, NULL);
    sample_reset(sample);
    return 0;
}

int sample_tear_down(void **state) {
    gltf_sample *sample = *state;
    json_decref(sample->json);
    shelf_close(&sample->shelf);
    free(sample);
    return 0;
}

size_t sample_pack(gltf_sample *sample, uint8_t *file) {
    enum { TEXT_ROOM = 6000 };
    size_t length = json_dumpb(sample->json, (char *)file + 20, TEXT_ROOM, JSON_COMPACT);
    assert_in_range(length, 1, TEXT_ROOM);
    while (length % 4 != 0) file[20 + length++] = ' ';
    size_t total = 28 + length + sample->size;
    const uint32_t header[] = {0x46546c67, 2, (uint32_t)total, (uint32_t)length, 0x4e4f534a};
    memcpy(file, header, sizeof header);
    const uint32_t chunk[] = {(uint32_t)sample->size, 0x004e4942};
    memcpy(file + 20 + length, chunk, sizeof chunk);
    memcpy(file + 28 + length, sample->data, sample->size);
    return total;
}

static scratch_path save(gltf_sample *sample) {
    uint8_t file[8192];
    return scratch_write_bytes("sample.glb", file, sample_pack(sample, file));
}

model sample_read(gltf_sample *sample) {
    return shelf_read(&sample->shelf, save(sample).text);
}

const char *sample_file_error(gltf_sample *sample, const char *path, mw_status status) {
    model model;
    if (shelf_try(&sample->shelf, path, &model)) return "(it was read)";
    const mw_error *error = &sample->shelf.context.error;
    if (error->status != status || strncmp(error->message, path, strlen(path)) != 0)
        fail_msg("status %d: %s", (int)error->status, error->message);
    return error->message;
}

const char *sample_error(gltf_sample *sample) {
    return sample_file_error(sample, save(sample).text, MW_ERROR_INPUT);
}
