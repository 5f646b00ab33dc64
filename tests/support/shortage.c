#include "support/shortage.h"

bool shortage_next(shortage *shortage) {
    counting_allocator *counter = &shortage->counter;
    size_t at = counter->fail_at;
    if (at > 0) {
        bool has_struck = counter->calls >= at;
        if (shortage->status != (has_struck ? MW_ERROR_MEMORY : MW_OK) || counter->live_bytes > 0)
            fail_msg("allocation %zu of %zu: status %d, %zu bytes left", at, (size_t)counter->calls,
                     (int)shortage->status, (size_t)counter->live_bytes);
        if (!has_struck) {
            assert_true(at > 1); /* or the work does not use the call's allocator */
            return false;
        }
    }
    counter->calls = 0;
    counter->fail_at = at + 1 + (shortage->thinning ? at / shortage->thinning : 0);
    shortage->status = MW_OK;
    mw_call_init(&shortage->call);
    shortage->call.allocator = counting_allocator_use(counter);
    return true;
}
