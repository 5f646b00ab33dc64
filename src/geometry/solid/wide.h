/* Integers wide enough for any determinant that an arrangement needs. */
#ifndef GEOMETRY_SOLID_WIDE_H
#define GEOMETRY_SOLID_WIDE_H

#include <stdint.h>

/* The widest value is the orientation of three points that are each the meeting of three planes: 1,063 bits. A
 * product may take a limb more than it needs. */
enum { WIDE_LIMBS = 37 };

typedef struct wide {
    int sign, count;
    uint32_t limbs[WIDE_LIMBS]; /* of the magnitude, lowest first */
} wide;

/* The value is whole, and less than 2^63 in size. */
void wide_set(wide *result, double value);

/* Within three units of the last place. */
double wide_value(const wide *a);

/* Adds a * b * sign to the sum, which is neither of them. */
void wide_add_product(wide *sum, const wide *a, const wide *b, int sign);

#endif
