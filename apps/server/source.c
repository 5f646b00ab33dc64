#include "source.h"

#include <math.h>
#include <string.h>

bool source_step(exchange *exchange, const source *source, size_t index, step *step) {
    fields fields = {exchange, json_array_get(source->steps, index)};
    *step = (struct step){.seed = 1};
    TRY(fields_allow(fields, "edits seed") && fields_texts(fields, "edits", MOST_EDITS, &step->edits) &&
        fields_number(fields, "seed", 0, UINT64_MAX, &step->seed));
    return json_array_size(step->edits) > 0 ||
           refuse(exchange, PROBLEM_REQUEST, "a step needs \"edits\", such as [\"reroll m12\"]");
}

static bool parse_chunk(fields fields, int32_t chunk[2]) {
    json_t *pair = NULL;
    TRY(fields_list(fields, "chunk", 2, &pair));
    for (size_t i = 0; pair && i < 2; i++) {
        double number = json_number_value(json_array_get(pair, i));
        if (!json_is_number(json_array_get(pair, i)) || number != trunc(number) || fabs(number) > INT32_MAX)
            return refuse(fields.exchange, PROBLEM_REQUEST, "\"chunk\" must be two whole numbers, such as [3, -1]");
        chunk[i] = (int32_t)number;
    }
    return true;
}

bool source_parse(fields fields, source *source) {
    exchange *exchange = fields.exchange;
    *source = (struct source){.seed = 1};
    TRY(fields_text(fields, "recipe", &source->recipe) && fields_text(fields, "text", &source->text) &&
        fields_text(fields, "level", &source->level) && fields_text(fields, "channel", &source->channel) &&
        fields_number(fields, "seed", 0, UINT64_MAX, &source->seed) && parse_chunk(fields, source->chunk) &&
        fields_object(fields, "set", &source->set) && fields_list(fields, "steps", MOST_STEPS, &source->steps));
    if (!source->recipe == !source->level)
        return refuse(exchange, PROBLEM_REQUEST, "give either \"recipe\" or \"level\", as a path in the folder");
    if (source->level && (source->text || json_object_size(source->set) > 0))
        return refuse(
            exchange, PROBLEM_REQUEST,
            "\"text\" and \"set\" change a recipe; change a saved level by a step such as \"set count=50\"");
    if (json_object_size(source->set) > MOST_SETTINGS)
        return refuse(exchange, PROBLEM_REQUEST, "\"set\" may have at most %d members", MOST_SETTINGS);
    step step;
    for (size_t i = 0; i < json_array_size(source->steps); i++) TRY(source_step(exchange, source, i, &step));
    return true;
}

bool source_write_settings(const source *source, buffer *settings) {
    const char *key;
    json_t *value;
    json_object_foreach(source->set, key, value) {
        TRY(buffer_add_text(settings, key) && buffer_add_text(settings, "="));
        TRY(json_is_string(value) ? buffer_add_text(settings, json_string_value(value))
                                  : value_write_short(value, settings));
        TRY(buffer_add(settings, "", 1));
    }
    return true;
}

static bool is_plain_name(const char *name) {
    size_t length = strcspn(name, "/\\:");
    return length > 0 && length < 60 && !name[length] && name[0] != '.';
}

bool output_parse(fields fields, output *output) {
    const char *format = "glb", *name = "level";
    mw_output *options = &output->options;
    *output = (struct output){0};
    mw_output_init(options);
    uint64_t view = options->view, size = options->picture_size;
    bool is_instanced = false, has_colliders = true;
    TRY(fields_text(fields, "format", &format) && fields_text(fields, "name", &name) &&
        fields_choice(fields, "view", "top iso", &view) && fields_number(fields, "size", 16, 8192, &size) &&
        fields_choices(fields, "overlay", "rooms solution", &options->overlays) &&
        fields_choice(fields, "engine", "any godot unity unreal", &options->engine) &&
        fields_switch(fields, "instancing", &is_instanced) && fields_switch(fields, "colliders", &has_colliders) &&
        fields_switch(fields, "zip", &output->is_zipped));
    options->view = (mw_view)view, options->picture_size = (uint32_t)size, options->instancing = is_instanced;

    format += format[0] == '.';
    if (!is_plain_name(name) || !is_plain_name(format))
        return refuse(fields.exchange, PROBLEM_REQUEST,
                      "\"name\" and \"format\" are a file's short name and its extension, such as level and glb");
    (void)snprintf(output->path, sizeof output->path, "%s.%s", name, format);
    mw_error error;
    if (mw_output_parts(output->path, &output->parts, &error) != MW_OK)
        return refuse(fields.exchange, PROBLEM_REQUEST, "%s", error.message);
    /* Only a picture has colours, and from above it shades the heights themselves. */
    if ((output->parts & MW_PART_COLORS) && view == MW_VIEW_TOP) output->parts &= ~MW_PART_CHUNKS;
    if (!has_colliders) output->parts &= ~MW_PART_COLLIDERS;
    return true;
}
