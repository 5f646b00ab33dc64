/* What the service answers. openapi.json describes each route, and a test holds it to the table in service.c. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "job.h"

bool route_page(job *job);
bool route_openapi(job *job);
bool route_describe(job *job);
bool route_recipes(job *job);
bool route_read(job *job);
bool route_write(job *job);
bool route_stamp(job *job);
bool route_generate(job *job);
bool route_inspect(job *job);
bool route_check(job *job);
bool route_save(job *job);
bool route_search(job *job);
bool route_learn(job *job);

#endif
