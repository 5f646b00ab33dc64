#include "level/report.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_LISTED_FAULTS = 100 };

report *report_make(context *context) {
    arena arena = arena_make(context);
    report *report = arena_allocate(&arena, 1, sizeof *report);
    if (report) report->arena = arena;
    return report;
}

void report_free(report *report) {
    if (report) arena_free(&report->arena);
}

PRINTF_LIKE(3, 0) static bool add(report *report, mw_finding finding, const char *format, va_list arguments) {
    char message[1000];
    (void)vsnprintf(message, sizeof message, format, arguments);
    text_make_printable(message);
    finding.message = text_copy(&report->arena, message);
    TRY(finding.message && LIST_PUSH(&report->arena, report->findings, finding));
    report->result.findings = report->findings.items;
    report->result.finding_count = report->findings.count;
    return true;
}

bool report_note(report *report, const char *rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool added = add(report, (mw_finding){.severity = MW_SEVERITY_NOTE, .rule = rule}, format, arguments);
    va_end(arguments);
    return added;
}

bool report_warning(report *report, const char *rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool added = add(report, (mw_finding){.severity = MW_SEVERITY_WARNING, .rule = rule}, format, arguments);
    va_end(arguments);
    return added;
}

bool report_fault(report *report, const char *rule, const char *id, vec3 position, const char *format, ...) {
    if (++report->result.fault_count > MAX_LISTED_FAULTS) return true;
    mw_finding finding = {.severity = MW_SEVERITY_FAULT, .rule = rule};
    vec3_to_doubles(position, finding.position);
    if (id) {
        finding.id = text_copy(&report->arena, id);
        TRY(finding.id);
    }
    va_list arguments;
    va_start(arguments, format);
    bool added = add(report, finding, format, arguments);
    va_end(arguments);
    return added;
}

bool report_verdict(const report *report, context *context) {
    size_t faults = report->result.fault_count;
    for (size_t i = 0; i < report->findings.count; i++) {
        const mw_finding *finding = &report->findings.items[i];
        if (finding->severity != MW_SEVERITY_FAULT) continue;
        if (faults == 1) return fail(context, MW_ERROR_CHECK, "%s: %s", finding->rule, finding->message);
        return fail(context, MW_ERROR_CHECK, "%zu faults, the first being %s: %s", faults, finding->rule,
                    finding->message);
    }
    return true;
}
