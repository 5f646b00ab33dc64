#include "geometry/solid/wide.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>

static void trim(wide *a) {
    while (a->count > 0 && a->limbs[a->count - 1] == 0) a->count--;
    if (a->count == 0) a->sign = 0;
}

void wide_set(wide *result, double value) {
    uint64_t size = (uint64_t)(int64_t)fabs(value);
    result->sign = value < 0 ? -1 : 1, result->count = 2;
    result->limbs[0] = (uint32_t)size, result->limbs[1] = (uint32_t)(size >> 32);
    trim(result);
}

double wide_value(const wide *a) {
    double value = 0;
    for (int i = a->count; i-- > 0;) value = value * 0x1p32 + a->limbs[i];
    return value * a->sign;
}

/* The result starts as all zeros. */
static void multiply(wide *result, const wide *a, const wide *b) {
    assert(a->count + b->count < WIDE_LIMBS);
    result->sign = a->sign * b->sign, result->count = a->count + b->count;
    for (int i = 0; i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + result->limbs[i + j];
            result->limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        result->limbs[i + b->count] = (uint32_t)carry;
    }
    trim(result);
}

static bool is_smaller(const wide *a, const wide *b) {
    if (a->count != b->count) return a->count < b->count;
    for (int i = a->count; i-- > 0;)
        if (a->limbs[i] != b->limbs[i]) return a->limbs[i] < b->limbs[i];
    return false;
}

void wide_add_product(wide *sum, const wide *a, const wide *b, int sign) {
    if (a->count == 0 || b->count == 0) return;
    wide product = {0};
    multiply(&product, a, b);
    product.sign *= sign;
    const wide *large = is_smaller(sum, &product) ? &product : sum, *small = large == sum ? &product : sum;
    int count = large->count;
    int64_t carry = 0, way = large->sign * small->sign;
    for (int i = 0; i < count; i++) {
        carry += large->limbs[i] + (i < small->count ? way * small->limbs[i] : 0);
        sum->limbs[i] = (uint32_t)carry;
        carry = (carry > UINT32_MAX) - (carry < 0);
    }
    sum->limbs[count] = (uint32_t)carry;
    sum->sign = large->sign, sum->count = count + 1;
    trim(sum);
}
