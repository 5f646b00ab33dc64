/* A learnt taste: a logistic model over features and metrics, and its file. docs/taste.md gives the format. */
#ifndef ANALYSIS_TASTE_TASTE_H
#define ANALYSIS_TASTE_TASTE_H

#include "analysis/taste/features.h"
#include "base/json_writer.h"

/* Adds weight * (value - centre) to the log odds, or else weight * |value - centre|. */
typedef struct taste_term {
    const char *metric; /* that gives the value; NULL if `feature` does */
    uint32_t feature;
    bool is_distance;
    double centre, weight;
} taste_term;

typedef struct taste {
    const char *generator;
    double bias;
    taste_term *terms;
    size_t term_count;
} taste;

bool taste_read(arena *arena, const char *path, bytes text, taste *taste);

/* As members of the open object. */
void taste_write(json_writer *writer, const taste *taste);

/* Whether any term is a feature, so that the level must be drawn. */
bool taste_needs_view(const taste *taste);

/* From 0 to 1, and above a half for a good level. The level must have the metrics that the terms name. */
double taste_verdict(const taste *taste, const double features[TASTE_FEATURES], const mw_level *level);

#endif
