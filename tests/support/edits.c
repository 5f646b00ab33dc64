#include "support/edits.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

static uint64_t bits_of(const mw_level *level, const mw_piece *piece) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 3; i++) bits = hash_number(bits, piece->transform.position[i]);
    for (size_t i = 0; i < 4; i++) bits = hash_number(bits, piece->transform.rotation[i]);
    const mw_mesh *mesh = piece->mesh < 0 ? NULL : &level->meshes[piece->mesh];
    for (size_t i = 0; mesh && i < mesh->primitive_count; i++)
        bits =
            hash_bytes(bits, mesh->primitives[i].positions, 3 * mesh->primitives[i].vertex_count * sizeof(float));
    return bits;
}

snapshot snapshot_of(const mw_level *level) {
    snapshot snapshot = {.count = level->piece_count};
    assert_true(snapshot.count <= COUNT_OF(snapshot.pieces));
    for (size_t i = 0; i < snapshot.count; i++) {
        snprintf(snapshot.pieces[i].id, sizeof snapshot.pieces[i].id, "%s", level->pieces[i].id);
        snapshot.pieces[i].bits = bits_of(level, &level->pieces[i]);
    }
    return snapshot;
}

bool is_kept(const snapshot *before, const mw_level *level, const char *id) {
    const mw_piece *piece = piece_with_id(level, id);
    for (size_t i = 0; piece && i < before->count; i++)
        if (strcmp(before->pieces[i].id, id) == 0) return before->pieces[i].bits == bits_of(level, piece);
    return false;
}

size_t count_changed(const snapshot *before, const mw_level *level) {
    size_t count = 0;
    for (size_t i = 0; i < before->count; i++)
        count += before->pieces[i].id[0] == 'm' && !is_kept(before, level, before->pieces[i].id);
    return count;
}

static void assert_all_kept(const snapshot *before, const mw_level *level) {
    assert_int_equal(level->piece_count, before->count);
    for (size_t i = 0; i < before->count; i++)
        if (!is_kept(before, level, before->pieces[i].id)) fail_msg("%s has changed", before->pieces[i].id);
}

mw_error try_edit(mw_level **level, const char *format, ...) {
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const mw_level *was = *level;
    snapshot before = snapshot_of(was);
    mw_error error = {0};
    error.status = mw_level_edit(level, (const char *const[]){text}, 1, 1, NULL, &error);
    if (error.status == MW_OK) return error;
    assert_ptr_equal(*level, was);
    assert_all_kept(&before, *level);
    assert_true(strlen(error.message) > 0);
    return error;
}

void check_edit(mw_error error, mw_status status, const char *message, const char *file, int line) {
    if (status == MW_OK) check_ok(error.status, &error, file, line);
    check_contains(error.message, message, file, line);
    _assert_int_equal(error.status, status, file, line);
}

void reopen(mw_level **level) {
    mw_error error;
    snapshot before = snapshot_of(*level);
    scratch_path path = level_saved_as(*level, "reopened.json");
    mw_level_free(*level);
    assert_ok(mw_level_load(path.text, NULL, level, &error), &error);
    assert_all_kept(&before, *level);
    assert_ok(mw_level_check(*level, NULL, NULL, &error), &error);
}
