/* glTF's numbers for the type of an accessor's components, a primitive's mode, a view's target and how a texture
 * wraps. */
#ifndef FORMATS_GLTF_CONSTANTS_H
#define FORMATS_GLTF_CONSTANTS_H

enum {
    COMPONENT_BYTE = 5120,
    COMPONENT_UNSIGNED_BYTE = 5121,
    COMPONENT_SHORT = 5122,
    COMPONENT_UNSIGNED_SHORT = 5123,
    COMPONENT_UNSIGNED_INT = 5125,
    COMPONENT_FLOAT = 5126
};

enum { MODE_POINTS = 0, MODE_LINES = 1 };
enum { TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };

enum { WRAP_REPEAT = 10497, WRAP_CLAMP_TO_EDGE = 33071, WRAP_MIRRORED_REPEAT = 33648 };

#endif
