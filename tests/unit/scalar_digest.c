/* scalar_digest RECIPE SEED [SETTING]...: prints the level's digest. It is built without SIMD or optimisation, for
 * test_modules_bits to compare with the library as it is shipped. */
#include "support/digest.h"
#include "support/levels.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    if (count < 3) return 2;
    mw_level *level =
        given_level_from(arguments[1], (const char *const *)arguments + 3, strtoull(arguments[2], NULL, 10));
    printf("%llx\n", (unsigned long long)level_digest(level));
    mw_level_free(level);
    return 0;
}
