#include "saving.h"

#include "fields.h"
#include "media.h"

#include <string.h>

static int compare_file(const job *job, const destination *destination) {
    buffer old = {0};
    int failure = folder_read(&job->service->folder, destination->path, job->call.max_file_size, &old);
    bool is_same = destination->etag && !failure && strcmp(buffer_etag(&old).text, destination->etag) == 0;
    buffer_free(&old);
    if (failure && failure != ENOENT) return failure;
    return is_same || (failure && !destination->etag) ? 0 : FOLDER_CHANGED;
}

bool destination_parse(job *job, destination *destination) {
    fields fields = {job->exchange, job->body};
    *destination = (struct destination){0};
    TRY(fields_text(fields, "path", &destination->path) && fields_text(fields, "etag", &destination->etag));
    const char *path = destination->path;
    if (destination->etag && !*destination->etag) destination->etag = NULL;
    if (!path) return true;
    if (!media_has_extension(path, ".json") || strchr(path, '\\'))
        return refuse(job->exchange, PROBLEM_REQUEST, "\"path\" must name a .json file, with forward slashes");
    if (!media_is_shared(path))
        return refuse(job->exchange, PROBLEM_FORBIDDEN, "%.500s: is hidden or leaves the folder; give another path",
                      path);
    int failure = compare_file(job, destination);
    if (failure == FOLDER_CHANGED && !destination->etag)
        return refuse(job->exchange, PROBLEM_CHANGED, "%.500s: exists already; give another path, or its etag",
                      path);
    return job_accept_file(job, path, failure);
}

bool destination_write(job *job, const destination *destination, const bundle *bundle, json_t *reply) {
    const char *path = destination->path;
    const buffer *contents = bundle_find(bundle, path);
    TRY(job_accept_file(job, path, folder_write(&job->service->folder, path, contents, destination->etag)));
    json_object_set_new(reply, "path", json_string(path));
    json_object_set_new(reply, "etag", json_string(buffer_etag(contents).text));
    return true;
}
