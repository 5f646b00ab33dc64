/* A terrain's lattice as a plain table, one point a line, for spreadsheets and scripts. */
#ifndef FORMATS_LATTICE_TEXT_H
#define FORMATS_LATTICE_TEXT_H

#include "base/maths.h"
#include "base/output.h"

typedef struct lattice_row {
    vec3 point;
    uint32_t line;
} lattice_row;

typedef LIST(lattice_row) lattice_rows;

bool lattice_text_read(arena *arena, const char *path, bytes text, lattice_rows *rows);

/* Commas between the numbers for a .csv, and otherwise spaces. */
bool lattice_text_write(output_set *set, const mw_level *level, const char *path);

#endif
