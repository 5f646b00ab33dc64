#include "support/support.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_shared(void) {
    return access(SHARED_FOLDER "/kits/mine/tunnel.glb", R_OK) == 0;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%.17g is not within %g of %.17g\n", value, tolerance, expected);
    _fail(file, line);
}

void check_ok(mw_status status, const mw_error *error, const char *file, int line) {
    if (status == MW_OK) return;
    print_error("status %d: %s\n", (int)status, error->message);
    _fail(file, line);
}

static char scratch_folder[256];

size_t count_texts(const char *const *texts) {
    size_t count = 0;
    while (texts && texts[count]) count++;
    return count;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

scratch_path scratch(const char *name) {
    if (!scratch_folder[0]) {
        const char *base = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/mapwright-test-XXXXXX", base ? base : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    scratch_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", scratch_folder, name);
    return path;
}

scratch_path scratch_write_bytes(const char *name, const void *data, size_t size) {
    scratch_path path = scratch(name);
    for (char *slash = strchr(path.text + strlen(scratch_folder), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path.text, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

scratch_path scratch_write(const char *name, const char *text) {
    return scratch_write_bytes(name, text, strlen(text));
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(length + 1, 1);
    assert_int_equal(fread(data, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return data;
}

static void *counting_allocate(void *user, size_t size) {
    counting_allocator *counter = user;
    if (++counter->calls == counter->fail_at) return NULL;
    counter->live_bytes += size;
    return malloc(size);
}

static void counting_release(void *user, void *memory, size_t size) {
    counting_allocator *counter = user;
    counter->live_bytes -= size;
    free(memory);
}

mw_allocator counting_allocator_use(counting_allocator *counter) {
    return (mw_allocator){counting_allocate, counting_release, counter};
}
