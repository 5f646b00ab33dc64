/* The values that a player may tweak, and the short code that holds them with the seed. */
#ifndef FORMATION_DNA_H
#define FORMATION_DNA_H

#include "generators/formation/formation.h"

typedef struct share_code {
    char text[400];
} share_code;

/* `dna` is the recipe's map of that name, and may be NULL. Its keys go into the checksum. */
share_code code_write(const document *dna, const genome *genome);

/* Fails with no place. */
bool code_read(context *context, const document *dna, const char *text, genome *genome);

/* Sets the formation's genome, from its options or their code. */
bool dna_prepare(context *context, formation *formation);

double dna_value(const formation *formation, uint64_t seed, size_t index);
share_code dna_code(const formation *formation, uint64_t seed);

/* As document_set, but "dna.NAME=NUMBER" keeps the range of that value, and wins over a code. */
bool dna_set(arena *arena, document *source, const char *setting);

#endif
