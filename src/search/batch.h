/* Many seeds of one recipe, across threads, with results in seed order. */
#ifndef SEARCH_BATCH_H
#define SEARCH_BATCH_H

#include "generators/generator.h"

bool batch_run(context *context, const mw_recipe *recipe, const mw_batch *batch);

#endif
