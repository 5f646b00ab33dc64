/* write_sample A.glb B.gltf C.obj: writes the sample level, for outside programs to judge. */
#include "support/sample_level.h"

#include <stdio.h>

int main(int count, char **arguments) {
    level_writer *const writers[] = {glb_write, gltf_write, obj_write};
    if (count != 1 + (int)COUNT_OF(writers)) return 2;
    sample_level sample;
    sample_level_init(&sample);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        mw_error error;
        if (run_writer(writers[i], &sample.model, arguments[1 + i], NULL, NULL, &error) == MW_OK) continue;
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
