/* Refusing a town that will pass a limit of the call, long before it does. */
#ifndef CITY_FORECAST_H
#define CITY_FORECAST_H

#include "generators/city/roads/draft.h"

/* Before anything is planned. It judges a grid on a plain. */
bool forecast_from_options(const level *level);

/* After draft_sketch. It judges the other towns, whose size only the sketch tells. */
bool forecast_from_sketch(const level *level, const drafter *sketch);

#endif
