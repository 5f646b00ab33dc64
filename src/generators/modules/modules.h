/* Animated modules: rigged pieces, posed afresh at each placement and joined without seams or overlaps. */
#ifndef MODULES_MODULES_H
#define MODULES_MODULES_H

#include "generators/generator.h"

extern const generator modules_generator;

/* Reports on one model as a kit piece. Returns false only if it cannot be read. */
bool modules_check_model(const char *path, report *report);

#endif
