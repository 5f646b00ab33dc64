/* What most tests need: cmocka, scratch files, and allocators that count and fail. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka has a `fail` too. The library's stays, whichever header comes first; tests use fail_msg. */
#pragma push_macro("fail")
#undef fail
#include <cmocka.h>
#undef fail
#pragma pop_macro("fail")
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#include <mapwright/mapwright.h>

#include <stdatomic.h>

#define SHARED_FOLDER SOURCE_FOLDER "/../shared"

/* For the main function of a program that needs the shared folder: `if (!has_shared()) return EXIT_SKIPPED;` */
enum { EXIT_SKIPPED = 77 };
bool has_shared(void);

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#define assert_near(value, expected, tolerance) check_near((value), (expected), (tolerance), __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);

/* Fails the test with the error's message unless the status is MW_OK. */
#define assert_ok(status, error) check_ok((status), (error), __FILE__, __LINE__)
void check_ok(mw_status status, const mw_error *error, const char *file, int line);

/* The length of a list that ends in NULL, or 0 for NULL. */
size_t count_texts(const char *const *texts);

typedef struct scratch_path {
    char text[512];
} scratch_path;

/* A path in a folder of this program's own, which is removed when it exits. */
scratch_path scratch(const char *name);

/* Write a scratch file, making its folders. */
scratch_path scratch_write(const char *name, const char *text);
scratch_path scratch_write_bytes(const char *name, const void *data, size_t size);

/* The whole file with a zero byte after it, to be freed; NULL if there is no such file. `size` may be NULL. */
char *read_whole_file(const char *path, size_t *size);

/* Set `fail_at` to make the allocation of that number, counted from 1, fail. */
typedef struct counting_allocator {
    _Atomic size_t calls, live_bytes;
    size_t fail_at;
} counting_allocator;

mw_allocator counting_allocator_use(counting_allocator *counter);

#endif
