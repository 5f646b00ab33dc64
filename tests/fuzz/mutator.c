/* Most changes to the bytes of a text only break its syntax. So half of them give one of its numbers another value.
 */
#include "base/arena.h"
#include "base/random.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static bool is_in_number(uint8_t letter) {
    return letter && strchr("0123456789.-", letter);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const values[] = {"0",          "1",     "2",   "3",    "4",    "7",     "9",
                                         "-1",         "0.5",   "17",  "64",   "255",  "32767", "65536",
                                         "1e-9",       "1e-40", "1e6", "1e9",  "-1e9", "1e300", "2147483647",
                                         "4294967295", "[]",    "{}",  "null", "\"\"", "90",    "0.001"};
    random_stream random = random_make(seed, "mutator", 0);
    if (size == 0 || random_below(&random, 2) == 0) return LLVMFuzzerMutate(data, size, room);
    size_t start = random_below(&random, (uint32_t)size), end;
    while (start < size && !is_in_number(data[start])) start++;
    for (end = start; end < size && is_in_number(data[end]);) end++;
    while (start > 0 && is_in_number(data[start - 1])) start--;
    const char *value = values[random_below(&random, COUNT_OF(values))];
    size_t length = strlen(value);
    /* The header of a .glb gives the length of its JSON, which must therefore stay. */
    size_t taken = data[0] == 'g' && size > 1 && data[1] == 'l' ? end - start : length;
    if (start == end || length > taken || size - (end - start) + taken > room)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + taken, data + end, size - end);
    memset(data + start, ' ', taken);
    for (size_t i = 0; i < length; i++) data[start + i] = (uint8_t)value[i];
    return size - (end - start) + taken;
}
