/* An endless game in outline. A worker thread generates the next level while this one is played, so no frame waits
 * for the generator.
 *
 *     game RECIPE [LEVELS] */
#include <mapwright/mapwright.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES_A_SECOND = 60, FRAMES_A_LEVEL = 15, MOST_SEEDS_A_LEVEL = 100 };

/* The worker owns `seed`, `level` and `error` until it sets `is_ready`. */
typedef struct stream {
    const mw_recipe *recipe;
    pthread_t worker;
    atomic_bool is_ready, is_closing;
    uint64_t seed;   /* the last that was tried */
    mw_level *level; /* NULL on failure */
    mw_error error;
} stream;

static bool may_continue(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    return !atomic_load(&((stream *)user)->is_closing);
}

static void *generate_next(void *user) {
    stream *stream = user;
    mw_call call;
    mw_call_init(&call);
    call.parts = MW_PART_MESHES | MW_PART_COLLIDERS | MW_PART_CHUNKS | MW_PART_SCATTER;
    call.progress = may_continue;
    call.user = stream;

    /* Where one seed cannot meet the recipe's rules, the next may. */
    mw_status status = MW_ERROR_RULES;
    for (int tries = 0; status == MW_ERROR_RULES && tries < MOST_SEEDS_A_LEVEL; tries++)
        status = mw_generate(stream->recipe, ++stream->seed, &call, &stream->level, &stream->error);
    atomic_store(&stream->is_ready, true);
    return NULL;
}

static void stream_request(stream *stream) {
    atomic_store(&stream->is_ready, false);
    if (pthread_create(&stream->worker, NULL, generate_next, stream) != 0) abort();
}

/* Waits only if the stream is not ready. The caller frees the level. */
static mw_level *stream_take(stream *stream) {
    pthread_join(stream->worker, NULL);
    return stream->level;
}

static void show_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_A_SECOND}, NULL);
}

/* A real game uploads the mesh here, and places it by piece->transform. This one counts its triangles. */
static size_t spawn(const mw_level *level, const mw_piece *piece) {
    if (piece->mesh < 0) return 0;
    const mw_mesh *mesh = &level->meshes[piece->mesh];
    size_t triangles = 0;
    for (size_t i = 0; i < mesh->primitive_count; i++)
        if (mesh->primitives[i].topology == MW_TRIANGLES) triangles += mesh->primitives[i].index_count / 3;
    return triangles;
}

/* Spawns a share of the pieces in each frame. */
static void play(const mw_level *level, int frames_waited) {
    size_t spawned = 0, triangles = 0;
    for (size_t frame = 1; frame <= FRAMES_A_LEVEL; frame++, show_frame())
        while (spawned < level->piece_count * frame / FRAMES_A_LEVEL)
            triangles += spawn(level, &level->pieces[spawned++]);
    printf("seed %" PRIu64 ", hash %016" PRIx64 ": %zu pieces, %zu triangles, after %d frames of loading\n",
           level->seed, level->hash, spawned, triangles, frames_waited);
}

static bool play_levels(stream *stream, long count) {
    stream_request(stream);
    for (long played = 0; played < count; played++) {
        int frames_waited = 0;
        for (; !atomic_load(&stream->is_ready); frames_waited++) show_frame(); /* a loading screen */
        mw_level *level = stream_take(stream);
        if (!level) return false;
        stream_request(stream);
        play(level, frames_waited);
        mw_level_free(level);
    }
    atomic_store(&stream->is_closing, true); /* the player has quit: cancel the level that is on its way */
    mw_level_free(stream_take(stream));
    return true;
}

int main(int count, char **words) {
    if (count < 2) {
        fputs("Usage: game RECIPE [LEVELS]\n", stderr);
        return 2;
    }
    mw_recipe *recipe;
    stream stream = {0};
    bool is_done = mw_recipe_load(words[1], NULL, &recipe, &stream.error) == MW_OK;
    stream.recipe = recipe;
    is_done = is_done && play_levels(&stream, count > 2 ? strtol(words[2], NULL, 10) : 5);
    if (!is_done) fprintf(stderr, "%s\n", stream.error.message);
    mw_recipe_free(recipe);
    return is_done ? 0 : 1;
}
