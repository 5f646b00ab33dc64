#include "generators/memory_limit.h"

bool memory_afford(context *context, double bytes, const char *what, const char *remedy) {
    uint64_t limit = context->call.max_memory;
    return bytes <= (double)limit ||
           fail(context, MW_ERROR_LIMIT,
                "%s would take over %llu MiB, and the memory limit is %llu MiB; %s, or raise max_memory", what,
                (unsigned long long)(bytes / (1 << 20)), (unsigned long long)(limit >> 20), remedy);
}
