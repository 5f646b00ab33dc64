#include "support/toy_kit.h"

#include <stdio.h>
#include <stdlib.h>

static const vec3 sides[4] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};

enum { MOST_BOXES = 12 };

typedef struct toy_mesh {
    float positions[3 * 36 * MOST_BOXES];
    size_t count; /* of vertices */
} toy_mesh;

/* One face of the cube around `centre`, turned inward. */
static void add_face(toy_mesh *mesh, vec3 centre, vec3 out) {
    static const double corners[6][2] = {{-1, -1}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    vec3 u = {out.y, out.z, out.x}, v = vec3_cross(out, u);
    for (int i = 0; i < 6; i++) {
        vec3 point = vec3_add_scaled(vec3_add_scaled(vec3_add(centre, out), u, corners[i][0]), v, corners[i][1]);
        vec3_to_floats(point, mesh->positions + 3 * mesh->count++);
    }
}

static void add_floor_and_ceiling(toy_mesh *mesh, vec3 centre) {
    add_face(mesh, centre, (vec3){0, -1, 0});
    add_face(mesh, centre, (vec3){0, 1, 0});
}

static json_t *socket_node(const char *name, int side) {
    double half_turn = -45.0 * side * DEGREE;
    return json_pack("{s:s, s:[fff], s:[ffff]}", "name", name, "translation", 3 * sides[side].x, 0.0,
                     3 * sides[side].z, "rotation", 0.0, sin(half_turn), 0.0, cos(half_turn));
}

static void write_mesh(const char *name, const toy_mesh *mesh, json_t *nodes, json_t *roots) {
    char file[100];
    size_t size = 3 * mesh->count * sizeof(float);
    snprintf(file, sizeof file, "%s.bin", name);
    scratch_write_bytes(file, mesh->positions, size);
    json_t *root = json_pack("{s:o, s:[{s:o}]}", "nodes", nodes, "scenes", "nodes", roots);
    json_edit(root, "asset", "{'version': '2.0'}");
    json_edit(root, "meshes", "[{'primitives': [{'attributes': {'POSITION': 0}}]}]");
    json_edit(root, "accessors", "[{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': %zu}]",
              mesh->count);
    json_edit(root, "bufferViews", "[{'buffer': 0, 'byteLength': %zu}]", size);
    json_edit(root, "buffers", "[{'uri': '%s', 'byteLength': %zu}]", file, size);
    snprintf(file, sizeof file, "%s.gltf", name);
    assert_int_equal(json_dump_file(root, scratch(file).text, 0), 0);
    json_decref(root);
}

void toy_piece(const char *name, const char *north, const char *east, const char *south, const char *west) {
    const char *sockets[4] = {north, east, south, west};
    const vec3 centre = {0, 1, 0};
    toy_mesh mesh = {0};
    json_t *nodes = json_pack("[{s:s, s:i}]", "name", name, "mesh", 0), *roots = json_pack("[i]", 0);
    add_floor_and_ceiling(&mesh, centre);
    for (int side = 0; side < 4; side++) {
        if (!sockets[side]) {
            add_face(&mesh, centre, sides[side]);
            continue;
        }
        vec3 arm = vec3_add_scaled(centre, sides[side], 2);
        add_floor_and_ceiling(&mesh, arm);
        add_face(&mesh, arm, sides[(side + 1) % 4]);
        add_face(&mesh, arm, sides[(side + 3) % 4]);
        json_array_append_new(roots, json_integer((json_int_t)json_array_size(nodes)));
        json_array_append_new(nodes, socket_node(sockets[side], side));
    }
    write_mesh(name, &mesh, nodes, roots);
}

void toy_solid(const char *name, const box3 *boxes, size_t count) {
    toy_mesh mesh = {0};
    assert_true(count <= MOST_BOXES);
    for (const box3 *box = boxes; box < boxes + count; box++) {
        size_t first = mesh.count;
        add_floor_and_ceiling(&mesh, (vec3){0});
        for (int side = 0; side < 4; side++) add_face(&mesh, (vec3){0}, sides[side]);
        /* Mirroring the cube turns its faces outward. */
        for (size_t i = 3 * first; i < 3 * mesh.count; i++)
            mesh.positions[i] = (float)vec3_axis(mesh.positions[i] > 0 ? box->low : box->high, (int)(i % 3));
    }
    write_mesh(name, &mesh, json_pack("[{s:s, s:i}]", "name", name, "mesh", 0), json_pack("[i]", 0));
}

scratch_path toy_recipe(const char *lines) {
    char text[2000];
    toy_piece("cap", "socket", NULL, NULL, NULL);
    toy_piece("straight", "socket", NULL, "socket.001", NULL);
    toy_piece("bend", "socket", "socket.001", NULL, NULL);
    toy_piece("tee", "socket", "socket.001", "socket.002", NULL);
    toy_piece("cross", "socket", "socket.001", "socket.002", "socket.003");
    snprintf(text, sizeof text, "generator: modules\n%s\n", lines);
    return scratch_write("toy.yaml", text);
}

scratch_path toy_maze(void) {
    return toy_recipe("count: 40\n"
                      "pieces:\n"
                      "  - {file: cross.gltf, weight: 1, start: true}\n"
                      "  - {file: straight.gltf, weight: 5}\n"
                      "  - {file: bend.gltf, weight: 3}\n"
                      "  - {file: tee.gltf, weight: 2}\n"
                      "  - {file: cap.gltf, cap: true}");
}
