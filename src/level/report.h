/* Gathers what a check finds. */
#ifndef LEVEL_REPORT_H
#define LEVEL_REPORT_H

#include "base/arena.h"
#include "base/maths.h"

#include <mapwright/mapwright.h>

typedef struct report {
    mw_report result; /* first, so that the caller's pointer is the report's */
    arena arena;
    LIST(mw_finding) findings;
} report;

report *report_make(context *context);
void report_free(report *report);

/* `rule` is a literal. These return false only when memory runs out. */
bool report_note(report *report, const char *rule, const char *format, ...) PRINTF_LIKE(3, 4);
bool report_warning(report *report, const char *rule, const char *format, ...) PRINTF_LIKE(3, 4);

/* `id` may be NULL. */
bool report_fault(report *report, const char *rule, const char *id, vec3 position, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Fails with MW_ERROR_CHECK and the first fault, if there is one. */
bool report_verdict(const report *report, context *context);

#endif
