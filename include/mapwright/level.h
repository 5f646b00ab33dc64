/* A level as plain, read-only data. Everything here belongs to the level and lasts until mw_level_free.
 *
 * Metres and degrees; +Y is up and the axes are right-handed, as in glTF. An index of -1 means "none".
 * Later releases add fields only at the end of mw_level, mw_navmesh and mw_height_field, so never allocate or copy
 * those. The other structs keep their size. Enumerations may gain values. */
#ifndef MAPWRIGHT_LEVEL_H
#define MAPWRIGHT_LEVEL_H

#include "call.h"
#include "roads.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Scale, then rotate, then move. */
typedef struct mw_transform {
    double position[3];
    double rotation[4]; /* unit quaternion: x, y, z, w */
    double scale[3];
} mw_transform;

/* A named number or, if `text` is not NULL, a named text. */
typedef struct mw_value {
    const char *name;
    double number;
    const char *text;
} mw_value;

typedef struct mw_image {
    const char *name;
    const char *mime_type; /* such as "image/png" */
    const uint8_t *data;   /* the encoded file */
    size_t size;
} mw_image;

typedef struct mw_texture {
    int32_t image;
    /* Sampler settings as glTF's (OpenGL's) constants. A filter of 0 is left to the engine. */
    int32_t mag_filter, min_filter, wrap_s, wrap_t;
    const char *extensions; /* the texture's glTF "extensions" as JSON, or NULL; "source" indexes the images */
} mw_texture;

typedef enum mw_alpha_mode { MW_ALPHA_OPAQUE = 0, MW_ALPHA_MASK = 1, MW_ALPHA_BLEND = 2 } mw_alpha_mode;

/* The commonly used values of a glTF material, and all of it in `json`. */
typedef struct mw_material {
    const char *name;
    float base_color[4]; /* linear RGBA */
    float emissive[3];   /* linear RGB, with any emissive strength applied */
    float metallic, roughness, alpha_cutoff;
    mw_alpha_mode alpha_mode;
    bool double_sided;
    int32_t base_color_texture, normal_texture, emissive_texture;
    int32_t base_color_uv_set;        /* the N of TEXCOORD_N */
    float base_color_uv_transform[6]; /* u' = t[0] u + t[1] v + t[2], v' = t[3] u + t[4] v + t[5] */
    const char *json;                 /* a glTF material object whose texture indices are the level's */
} mw_material;

/* Vertex data that posing does not change, under its glTF name: "TEXCOORD_0", "COLOR_0", "_CUSTOM". */
typedef struct mw_attribute {
    const char *name;
    const float *values; /* `components` a vertex */
    uint32_t components; /* 1 to 4 */
} mw_attribute;

/* The value is the number of indices in one element. */
typedef enum mw_topology { MW_POINTS = 1, MW_LINES = 2, MW_TRIANGLES = 3 } mw_topology;

/* Equal arrays have equal addresses: every pose of one model shares its indices and attributes. */
typedef struct mw_primitive {
    mw_topology topology;
    int32_t material;
    size_t vertex_count;
    const float *positions; /* xyz */
    const float *normals;   /* unit xyz, or NULL for flat shading */
    const float *tangents;  /* unit xyz and a sign, or NULL */
    const mw_attribute *attributes;
    size_t attribute_count;
    const uint32_t *indices; /* never NULL; a triangle's front is counter-clockwise */
    size_t index_count;
} mw_primitive;

typedef struct mw_mesh {
    const char *name;
    const mw_primitive *primitives;
    size_t primitive_count;
} mw_mesh;

typedef struct mw_bone {
    const char *name;
    int32_t parent;         /* among the piece's bones */
    mw_transform transform; /* as posed, in the piece's space (not the parent's); the bone runs along its +Y */
} mw_bone;

typedef struct mw_socket {
    const char *name;
    const char *type;       /* lower case; "default" for a plain socket */
    mw_transform transform; /* as posed, in the piece's space; it points out along its -Z with +Y up */
    int32_t piece;          /* what it is joined to, among the level's pieces */
    int32_t socket;         /* and among that piece's sockets */
} mw_socket;

typedef struct mw_piece {
    const char *id;   /* unique in the level, and the same after saving and opening it */
    const char *kind; /* "module", "prop", "marker", "navmesh", "terrain", "object"; later releases add more */
    const char *name; /* the stem of the file that it came from, or NULL */
    mw_transform transform; /* from the piece's space to the world */
    int32_t mesh;           /* what is drawn; needs MW_PART_MESHES */
    int32_t collider;       /* a mesh, perhaps the same one; needs MW_PART_COLLIDERS */
    const mw_bone *bones;   /* needs MW_PART_BONES */
    size_t bone_count;
    const mw_socket *sockets;
    size_t socket_count;
    const mw_value *dials; /* the pose, each from 0 to 1 */
    size_t dial_count;
    const mw_value *properties; /* facts for the game, such as "depth" */
    size_t property_count;
} mw_piece;

typedef struct mw_waypoint {
    double position[3];       /* on the floor, in the world */
    double forward[3], up[3]; /* unit, and at right angles */
    int32_t piece;            /* that it is in */
} mw_waypoint;

/* A smooth line through the level, as waypoints that are evenly spaced along it. */
typedef struct mw_route {
    const char *name; /* "main" runs from the start to the goal, or round a circuit */
    const mw_waypoint *waypoints;
    size_t waypoint_count;
    double length;
    bool is_closed; /* the first waypoint follows the last */
} mw_route;

/* What dtNavMesh::addTile takes. Give Detour a copy, as it writes to the data. */
typedef struct mw_navmesh_tile {
    int32_t x, z; /* its corner is at these multiples of the tile size */
    const uint8_t *data;
    size_t size;       /* 0 if a change of pose has emptied it */
    uint64_t revision; /* the navmesh's, when the tile was last built */
} mw_navmesh_tile;

typedef struct mw_navmesh {
    double radius, height, climb; /* of the agent */
    double tile_size;
    uint32_t max_tiles, max_polygons; /* for dtNavMeshParams, whose origin is 0, 0, 0 */
    const mw_navmesh_tile *tiles;
    size_t tile_count;
    uint64_t revision; /* 0, and one more for each change of pose that rebuilt tiles */
} mw_navmesh;

/* A kind of ground, such as sand or snow. */
typedef struct mw_layer {
    const char *name;
    float color[3]; /* linear RGB */
} mw_layer;

/* Ground as a grid of samples. The first lies at `origin` and the last at the opposite corner. Arrays hold row
 * after row, from the lowest z, and each row runs along +X. */
typedef struct mw_height_field {
    uint32_t columns, rows;
    double origin[3], size[3];
    double sea_level;       /* 0 if there is no sea */
    const float *heights;   /* from 0 to size[1]; needs MW_PART_HEIGHTS */
    const float *normals;   /* unit xyz; needs MW_PART_NORMALS */
    const uint8_t *weights; /* `layer_count` a sample, which sum to 255; needs MW_PART_LAYERS */
    const mw_layer *layers;
    size_t layer_count;
    const double *lattice; /* xyz of each control point; that in column C of row R has the id "pC_R" */
    uint32_t lattice_columns, lattice_rows;
    uint32_t changed[4];   /* the first column and row, and how many of each, that mw_level_edit rewrote; or all */
    const uint8_t *colors; /* of the painted ground in sRGB, three a sample; needs MW_PART_COLORS */
    const char *stage;     /* the last that was run, as the option "until" names it */
} mw_height_field;

/* A place where planning tried something that did not fit. */
typedef struct mw_failure {
    double position[3];
    const char *cause; /* a short, stable word such as "overlap" or "bounds" */
    uint64_t count;    /* tries that failed there for that cause */
} mw_failure;

typedef struct mw_level {
    const char *generator;
    uint64_t seed;
    uint64_t hash;  /* of the plan and its assets: equal hashes mean equal geometry */
    uint32_t parts; /* the MW_PART_ flags that were asked for */
    double plan_seconds, build_seconds;

    const mw_value *metrics;
    size_t metric_count;
    const mw_piece *pieces;
    size_t piece_count;
    const mw_mesh *meshes;
    size_t mesh_count;
    const mw_material *materials;
    size_t material_count;
    const mw_texture *textures;
    size_t texture_count;
    const mw_image *images;
    size_t image_count;
    const mw_route *routes;
    size_t route_count;
    const mw_navmesh *navmesh;           /* NULL unless the recipe asks for one; needs MW_PART_NAVMESH */
    const mw_height_field *height_field; /* NULL unless the level has ground */
    const mw_tile_map *tile_map;         /* NULL unless it is a cavern */
    const mw_road_network *roads;        /* NULL unless it is a city */
    const char *code; /* set as the option "code", it grows this level again; NULL unless the recipe has dna */

    /* Needs MW_PART_FAILURES. They are not saved, so a level that was opened has none. */
    const mw_failure *failures;
    size_t failure_count;
} mw_level;

/* The value of that name among `count` values (metrics, dials, properties), or NULL. */
MW_API const mw_value *mw_value_find(const mw_value *values, size_t count, const char *name);

/* The attribute of that name, or NULL. */
MW_API const mw_attribute *mw_attribute_find(const mw_primitive *primitive, const char *name);

/* The transform as a column-major 4 x 4 matrix. */
MW_API void mw_transform_to_matrix(const mw_transform *transform, double matrix[16]);

#ifdef __cplusplus
}
#endif

#endif
