#include "formats/assimp/import.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <cstdio>
#include <exception>

namespace {

class job_files : public Assimp::IOSystem {
  public:
    explicit job_files(const assimp_import *job) : job(job) {}

    bool Exists(const char *name) const override {
        const uint8_t *data;
        size_t size;
        return job->open(job->user, name, &data, &size);
    }

    char getOsSeparator() const override {
        return '/';
    }

    Assimp::IOStream *Open(const char *name, const char * /*mode*/) override {
        const uint8_t *data;
        size_t size;
        return job->open(job->user, name, &data, &size) ? new Assimp::MemoryIOStream(data, size) : nullptr;
    }

    void Close(Assimp::IOStream *stream) override {
        delete stream;
    }

  private:
    const assimp_import *job;
};

} // namespace

static void run(assimp_import *job, const char *name) {
    auto *importer = new Assimp::Importer;
    job->importer = importer;
    importer->SetIOHandler(new job_files(job));
    // Nodes made up for pivots are named after the node that they serve, and would be taken for sockets.
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    // A socket is a bone that moves no vertex.
    importer->SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, !job->names_by_id);
    job->scene = importer->ReadFile(name, aiProcess_Triangulate);
    if (!job->scene) (void)std::snprintf(job->reason, sizeof job->reason, "%s", importer->GetErrorString());
}

bool assimp_import_run(assimp_import *job, const char *name) {
    try {
        run(job, name);
    } catch (const std::exception &error) {
        (void)std::snprintf(job->reason, sizeof job->reason, "%s", error.what());
    }
    return job->scene != nullptr;
}

void assimp_import_free(assimp_import *job) {
    delete static_cast<Assimp::Importer *>(job->importer);
}
