/* stats.csv, written and read a row at a time. */
#ifndef SEARCH_BATCH_TABLE_H
#define SEARCH_BATCH_TABLE_H

#include "search/batch/layout.h"

#include <stdio.h>

void table_write_header(sink *table, const batch_layout *layout);
void table_write_row(sink *table, const batch_layout *layout, const batch_row *row);

/* Mixes in what identifies the row, which its times do not. */
uint64_t table_hash_row(uint64_t hash, const batch_row *row);

typedef struct table_reader {
    batch_layout *layout;
    const char *path;
    FILE *file; /* NULL if the caller's reader gave all of the bytes */
    bytes rest;
    uint64_t line, next_line;
    LIST(char) text;     /* of the line's fields, each ending in a zero */
    LIST(size_t) starts; /* of each field in `text` */
    size_t field_end;    /* of the last field so far, without the spaces after it */
    const char **values;
    double *metrics;
    batch_row row;
    bool has_row; /* false at the end */
} table_reader;

/* Reads the header. With no `first`, the layout takes its columns from that; otherwise they must be those that the
 * table `first` gave it. Whatever this returns, end with table_close. */
bool table_open(table_reader *reader, batch_layout *layout, const char *path, const char *first);

/* Sets `has_row` and `row`, which lasts until the next call. The layout gains any variant that is new. */
bool table_next(table_reader *reader);

void table_close(table_reader *reader);

#endif
