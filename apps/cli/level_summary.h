/* A level's metrics on stdout, for people and for programs. */
#ifndef CLI_LEVEL_SUMMARY_H
#define CLI_LEVEL_SUMMARY_H

#include "result.h"

#include <mapwright/level.h>

void level_print_metrics(const mw_level *level);

/* As the member "metrics" of the open object. */
void level_put_metrics(result *result, const mw_level *level);

#endif
