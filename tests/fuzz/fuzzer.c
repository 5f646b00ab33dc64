/* libFuzzer's entry. FUZZ_TARGET in the environment names the reader. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) != 0) continue;
        (void)target->run(data, size);
        return 0;
    }
    (void)fputs("Set FUZZ_TARGET to the name of a folder in tests/fuzz/inputs.\n", stderr);
    exit(2);
}

/* The end of an empty list is NULL + 0, which Clang reports although it and GCC both give NULL. Any other pointer
 * that overflows is reported, and scripts/fuzz fails on the report. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real___ubsan_handle_pointer_overflow(void *place, uintptr_t base, uintptr_t result);
void __wrap___ubsan_handle_pointer_overflow(void *place, uintptr_t base, uintptr_t result);

void __wrap___ubsan_handle_pointer_overflow(void *place, uintptr_t base, uintptr_t result) {
    if (base || result) __real___ubsan_handle_pointer_overflow(place, base, result);
}
/* NOLINTEND(bugprone-reserved-identifier) */
