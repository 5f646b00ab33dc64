/* write_pieces COUNT plain|instancing: prints the processor seconds of writing that many objects, in 64 meshes
 * along 10 km, as a .glb that goes nowhere. */
#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MESH_COUNT = 64 };

static bool discard(void *user, const char *path, const void *data, size_t size) {
    (void)user, (void)path, (void)data, (void)size;
    return true;
}

static bool make_level(arena *arena, size_t count, mw_level *level) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t indices[] = {0, 1, 2};
    static const mw_primitive triangle = {
        .positions = corners, .vertex_count = 3, .indices = indices, .index_count = 3, .material = -1};
    mw_mesh *meshes;
    mw_piece *pieces;
    TRY(ALLOCATE(arena, meshes, MESH_COUNT) && ALLOCATE(arena, pieces, count));
    for (size_t i = 0; i < MESH_COUNT; i++) meshes[i] = (mw_mesh){.primitives = &triangle, .primitive_count = 1};
    random_stream random = random_make(1, "pieces", 0);
    for (size_t i = 0; i < count; i++) {
        double angle = random_between(&random, 0, PI), depth = 1e4 * (double)i / (double)count;
        pieces[i] = (mw_piece){.id = text_format(arena, "o%zu", i), .kind = "object", .collider = -1};
        pieces[i].mesh = (int32_t)random_below(&random, MESH_COUNT);
        pieces[i].transform = (mw_transform){
            {9 * sine(2 * angle), -depth, 9 * cosine(2 * angle)}, {0, sine(angle), 0, cosine(angle)}, {1, 4, 1}};
        TRY(pieces[i].id);
    }
    *level = (mw_level){
        .generator = "bench", .meshes = meshes, .mesh_count = MESH_COUNT, .pieces = pieces, .piece_count = count};
    return true;
}

static bool time_writing(context *context, const mw_level *level, bool is_instancing) {
    mw_output options;
    mw_output_init(&options);
    options.write = discard, options.instancing = is_instancing;
    output_set set;
    clock_t start = clock();
    if (output_set_init(&set, context, &options)) (void)glb_write(&set, level, "pieces.glb");
    return output_set_finish(&set) && printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC) > 0;
}

int main(int count, char **arguments) {
    context context;
    if (count != 3 || !context_init(&context, NULL)) return 2;
    arena arena = arena_make(&context);
    mw_level level;
    bool succeeded = make_level(&arena, strtoul(arguments[1], NULL, 10), &level) &&
                     time_writing(&context, &level, strcmp(arguments[2], "instancing") == 0);
    arena_free(&arena);
    if (!succeeded) (void)fprintf(stderr, "%s\n", context.error.message);
    return succeeded ? 0 : 2;
}
