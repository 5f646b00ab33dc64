#include "media.h"

#include <string.h>
#include <strings.h>

typedef struct medium {
    const char *extension, *type;
    bool is_shared;
} medium;

#define TEXT "text/plain; charset=utf-8"

static const medium media[] = {
    {".yaml", "application/yaml", true},
    {".yml", "application/yaml", true},
    {".json", "application/json", true},
    {".lp", TEXT, true},
    {".wav", "audio/wav", true},
    {".flac", "audio/flac", true},
    {".ogg", "audio/ogg", true},
    {".mp3", "audio/mpeg", true},
    {".glb", "model/gltf-binary", false},
    {".gltf", "model/gltf+json", false},
    {".obj", "model/obj", false},
    {".png", "image/png", false},
    {".tmj", "application/json", false},
    {".tmx", "application/xml", false},
    {".xodr", "application/xml", false},
    {".txt", TEXT, false},
    {".csv", "text/csv", false},
    {".html", "text/html; charset=utf-8", false},
    {".js", "text/javascript; charset=utf-8", false},
    {".css", "text/css; charset=utf-8", false},
    {".svg", "image/svg+xml", false},
    {"", "application/octet-stream", false},
};

bool media_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && strcasecmp(path + length - wanted, extension) == 0;
}

static const medium *medium_of(const char *path) {
    const medium *medium = media;
    while (!media_has_extension(path, medium->extension)) medium++;
    return medium;
}

const char *media_type(const char *path) {
    return medium_of(path)->type;
}

bool media_is_shared(const char *path) {
    return medium_of(path)->is_shared && path[0] != '.' && !strstr(path, "/.");
}
