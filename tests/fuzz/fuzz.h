/* Each reader of users' files, behind one function for libFuzzer and for the test that replays what it found. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <mapwright/mapwright.h>

typedef struct fuzz_target {
    const char *name;
    /* Whether the input was accepted. It aborts if the library breaks a promise. */
    bool (*run)(const uint8_t *data, size_t size);
} fuzz_target;

/* It ends with one that has no name. */
extern const fuzz_target fuzz_targets[];

bool fuzz_service(const uint8_t *data, size_t size);

#endif
