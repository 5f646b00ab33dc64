/* Puts a .json file that the library has written into the folder. */
#ifndef SERVER_SAVING_H
#define SERVER_SAVING_H

#include "bundle.h"

#define DESTINATION_MEMBERS "path etag"

typedef struct destination {
    const char *path; /* NULL if the request has none */
    const char *etag; /* of the file to replace; NULL to make a new one */
} destination;

/* From the job's body. So that no work is done in vain, it also fails if the file is not as expected. */
bool destination_parse(job *job, destination *destination);

/* Writes the bundle's file of that path, and adds "path" and "etag" to `reply`. */
bool destination_write(job *job, const destination *destination, const bundle *bundle, json_t *reply);

#endif
