#include "base/path.h"

#include "base/os.h"
#include "base/text.h"

#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return text_copy_span(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

char *path_folder(arena *arena, const char *path) {
    return text_copy_span(arena, path, (size_t)(path_name(path) - path));
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\'));
}

static void fold(char *path) {
    char *start = path + (*path == '/'), *end = start, *kept = start; /* "../" before `kept` cannot be folded */
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        size_t with_slash = length + (part[length] == '/');
        bool is_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (is_up && end > kept) {
            for (end--; end > kept && end[-1] != '/';) end--;
        } else if (length > 0 && !(length == 1 && part[0] == '.') && !(is_up && start != path)) {
            memmove(end, part, with_slash);
            end += with_slash;
            if (is_up) kept = end;
        }
        part += with_slash;
    }
    *end = '\0';
}

char *path_join(arena *arena, const char *folder, const char *path) {
    if (is_absolute(path)) folder = "";
    char *joined = text_format(arena, "%s%s%s", folder, *folder ? "/" : "", path);
    if (!joined) return NULL;
    for (char *at = joined + strlen(folder); *at; at++)
        if (*at == '\\') *at = '/';
    fold(joined);
    return joined;
}

/* The caller's reader has no links and no current folder, so its paths are left as they are. */
static const char *absolute(arena *arena, const char *path) {
    return arena->context->call.reader.open ? path_join(arena, "", path) : os_absolute_path(arena, path);
}

static char *join_beside(arena *arena, const char *file, const char *path) {
    const char *folder = path_folder(arena, file);
    char *plain = folder ? path_join(arena, folder, path) : NULL;
    if (!plain || (!strstr(path, "..") && !strstr(folder, ".."))) return plain;

    const char *real_file = absolute(arena, file);
    const char *real_folder = real_file ? path_folder(arena, real_file) : NULL;
    char *real = real_folder ? path_join(arena, real_folder, path) : NULL;
    const char *real_absolute = real ? absolute(arena, real) : NULL;
    const char *plain_absolute = real_absolute ? absolute(arena, plain) : NULL;
    if (!plain_absolute) return NULL;
    return strcmp(real_absolute, plain_absolute) == 0 ? plain : real;
}

const char *path_beside(arena *arena, const char *file, const char *path) {
    char *joined = join_beside(arena, file, path);
    if (joined && !arena->context->call.reader.open) os_mend_letter_case(joined);
    return joined;
}

const char *path_from(arena *arena, const char *file, const char *path) {
    const char *from = absolute(arena, file);
    const char *to = from ? absolute(arena, path) : NULL;
    if (!to || is_absolute(from) != is_absolute(to)) return to;

    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    const char *relative = to + shared;
    for (const char *slash = strchr(from + shared, '/'); slash && relative; slash = strchr(slash + 1, '/'))
        relative = text_format(arena, "../%s", relative);
    return relative;
}
