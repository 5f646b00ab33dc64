#include "commands.h"
#include "console.h"
#include "result.h"
#include "tile_view.h"
#include "words.h"

#include <string.h>

static const char *severity_name(mw_severity severity) {
    return severity == MW_SEVERITY_NOTE ? "note" : severity == MW_SEVERITY_WARNING ? "warning" : "fault";
}

static void print_summary(const request *request, const char *path, const mw_report *report) {
    enum { MAX_SHOWN_FAULTS = 10 };
    size_t faults = 0, warnings = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        const mw_finding *finding = &report->findings[i];
        warnings += finding->severity == MW_SEVERITY_WARNING;
        if (finding->severity == MW_SEVERITY_FAULT && ++faults > MAX_SHOWN_FAULTS) continue;
        printf("%-8s%s: %s", severity_name(finding->severity), finding->rule, finding->message);
        const double *at = finding->position;
        if (finding->id) printf(" (%s at %.2f, %.2f, %.2f)", finding->id, at[0], at[1], at[2]);
        putchar('\n');
    }
    if (report->tile_map) tile_view_print_fault(request, report);
    printf("%s: %s", path, report->fault_count == 0 ? "passed" : "failed");
    if (report->fault_count > 0) printf(", %s", amount_of(report->fault_count, "fault").text);
    if (faults > MAX_SHOWN_FAULTS) printf(" (%d shown; --json lists %zu)", MAX_SHOWN_FAULTS, faults);
    if (warnings > 0) printf(", %s", amount_of(warnings, "warning").text);
    putchar('\n');
}

static void put_finding(result *result, const mw_finding *finding) {
    result_open(result, NULL, '{');
    result_text(result, "severity", severity_name(finding->severity));
    result_text(result, "rule", finding->rule);
    result_text(result, "message", finding->message);
    if (finding->id) {
        result_text(result, "id", finding->id);
        result_open(result, "position", '[');
        for (int axis = 0; axis < 3; axis++) result_number(result, NULL, finding->position[axis]);
        result_close(result, ']');
    }
    result_close(result, '}');
}

static void print_json(const char *path, const mw_report *report) {
    result result = result_begin();
    result_text(&result, "file", path);
    result_bool(&result, "ok", report->fault_count == 0);
    result_count(&result, "faults", report->fault_count);
    if (report->tile_map) {
        result_text(&result, "solution", report->tile_map->solution);
        result_text(&result, "trap_moves", report->trap_moves);
    }
    result_open(&result, "findings", '[');
    for (size_t i = 0; i < report->finding_count; i++) put_finding(&result, &report->findings[i]);
    result_close(&result, ']');
    result_end();
}

/* A piece with faults is drawn too, but one without a socket has no poses. */
static bool draw_sheet(request *request, const char *path, const mw_report *report) {
    if (report->finding_count > 0 && strcmp(report->findings[0].rule, "no_socket") == 0) request->outputs.count = 0;
    mw_output output = request_output(request);
    mw_call call = request->call;
    mw_error error;
    call.warning = NULL; /* the check gave them */
    for (size_t i = 0; i < request->outputs.count; i++)
        if (mw_model_draw(path, request->outputs.items[i], &output, &call, &error) != MW_OK)
            return fail(request, error.status, "%s", error.message);
    return true;
}

static bool draw_map(request *request, const mw_report *report) {
    mw_output output = request_output(request);
    mw_error error;
    return mw_report_write(report, request->outputs.items, request->outputs.count, &output, &request->call,
                           &error) == MW_OK ||
           fail(request, error.status, "%s", error.message);
}

bool run_check(request *request) {
    const char *path = request->operands.items[0];
    mw_report *report;
    TRY(request_check_outputs(request, NULL));
    mw_status status = mw_file_check(path, request->seed, &request->call, &report, &request->error);
    bool is_drawn = report && (report->tile_map ? draw_map(request, report) : draw_sheet(request, path, report));
    console_clear(&request->call);
    if (report && request->json) {
        print_json(path, report);
    } else if (report && !request->quiet) {
        print_summary(request, path, report);
        if (is_drawn) request_print_outputs(request);
    }
    mw_report_free(report);
    return status == MW_OK && is_drawn;
}
