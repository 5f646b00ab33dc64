/* Reading what a user typed, and writing amounts for people. */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What follows the last slash. */
const char *word_file_name(const char *path);

/* Ignores ASCII letter case. */
bool word_ends_with(const char *word, const char *end);

/* Reads the decimal digits at `*text` and moves past them. False if there are none or they pass 64 bits. */
bool word_take_number(const char **text, uint64_t *value);

/* Finds the likeliest correction of a misspelt word: offer every known word, then read `best`, which may be NULL.
 */
typedef struct correction {
    const char *word, *best;
    size_t mistakes;
} correction;

void correction_offer(correction *correction, const char *known);

/* Returned by value, so that it can be an argument. */
typedef struct amount {
    char text[40];
} amount;

amount amount_of_time(double seconds);
amount amount_of_bytes(uint64_t bytes);

/* "1 seed", "2 seeds". */
amount amount_of(uint64_t count, const char *noun);

/* Sixteen hexadecimal digits, as in level.json and stats.csv. */
amount amount_hash(uint64_t hash);

#endif
