/* Between solids and the meshes of models and levels. */
#ifndef SHAPE_SURFACE_H
#define SHAPE_SURFACE_H

#include "base/hash.h"
#include "formats/picture/colour.h"
#include "generators/shape/forms.h"
#include "level/materials.h"

typedef enum finish { FINISH_MATTE, FINISH_SATIN, FINISH_GLOSS, FINISH_METAL, FINISH_GLOW } finish;

extern const char *const finish_names[]; /* ends in NULL */

/* A paint says all of its material, so that a node's result means the same in any level. 0 is bare clay. */
static inline uint32_t paint_make(uint32_t srgb, finish finish) {
    return ((uint32_t)finish + 1) << 24 | srgb;
}

bool paint_add_material(arena *scratch, material_library *library, const colour_tables *tables, uint32_t paint,
                        int32_t *index);

/* Equal for equal positions; adding 0 makes -0 one of them. */
static inline uint64_t position_key(const float *position) {
    return hash_number(hash_number(hash_number(0, position[0] + 0.0), position[1] + 0.0), position[2] + 0.0);
}

/* One primitive a paint. Faces that meet at more than `crease` radians keep a sharp edge. The mesh is left with no
 * name. */
bool surface_from_solid(arena *arena, material_library *library, const solid *solid, double crease, mw_mesh *mesh);

/* The mesh's triangles, with vertices at equal positions welded, into an empty sculpture. With a library, each
 * takes the colour that its material and texture have at its middle. */
bool surface_weld(sculpture *sculpture, const mw_mesh *mesh, const material_library *library);

#endif
