#include "support/digest.h"

#include "base/hash.h"

uint64_t mesh_digest(const mw_mesh *mesh) {
    uint64_t digest = 0;
    for (const mw_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++) {
        digest = hash_bytes(digest, at->positions, 3 * at->vertex_count * sizeof(float));
        if (at->normals) digest = hash_bytes(digest, at->normals, 3 * at->vertex_count * sizeof(float));
        if (at->tangents) digest = hash_bytes(digest, at->tangents, 4 * at->vertex_count * sizeof(float));
        digest = hash_bytes(digest, at->indices, at->index_count * sizeof *at->indices);
    }
    return digest;
}

static uint64_t with_transform(uint64_t digest, const mw_transform *transform) {
    return hash_bytes(digest, transform, sizeof *transform);
}

uint64_t level_digest(const mw_level *level) {
    uint64_t digest = level->hash;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        digest = with_transform(digest, &piece->transform);
        for (size_t i = 0; i < piece->socket_count; i++)
            digest = with_transform(digest, &piece->sockets[i].transform);
        for (size_t i = 0; i < piece->bone_count; i++) digest = with_transform(digest, &piece->bones[i].transform);
        if (piece->mesh >= 0) digest = hash_integer(digest, mesh_digest(&level->meshes[piece->mesh]));
        if (piece->collider >= 0) digest = hash_integer(digest, mesh_digest(&level->meshes[piece->collider]));
    }
    for (size_t i = 0; i < level->metric_count; i++) digest = hash_number(digest, level->metrics[i].number);
    return digest;
}
