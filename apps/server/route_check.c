/* Checks a level, or a map of Tiled's that comes with the request. */
#include "making.h"
#include "routes.h"

#include <string.h>

#define MAP_PATH "request.tmj"

static json_t *finding_of(const mw_finding *finding) {
    const char *severity = finding->severity == MW_SEVERITY_NOTE      ? "note"
                           : finding->severity == MW_SEVERITY_WARNING ? "warning"
                                                                      : "fault";
    return json_pack("{ss ss so so* so*}", "severity", severity, "rule", finding->rule, "message",
                     value_text(finding->message), "id", value_text(finding->id), "position",
                     finding->id ? value_numbers(finding->position, 3) : NULL);
}

static json_t *traps_of(const mw_report *report) {
    const mw_tile_map *map = report->tile_map;
    json_t *traps = json_array();
    for (int32_t i = 0; report->traps && i < map->columns * map->rows; i++)
        if (report->traps[i]) traps = value_push(traps, json_pack("[ii]", i % map->columns, i / map->columns));
    return traps;
}

static json_t *reach_of(const mw_report *report) {
    const mw_tile_map *map = report->tile_map;
    json_t *rows = json_array();
    buffer row = {0};
    for (int32_t y = 0; y < map->rows; y++, row.size = 0) {
        for (int32_t x = 0; x < map->columns; x++)
            buffer_add(&row, &"01234567"[report->reach[y * map->columns + x] & 7], 1);
        rows = value_push(rows, json_stringn(row.data, row.size));
    }
    buffer_free(&row);
    return rows;
}

static json_t *report_of(const mw_report *report) {
    const mw_tile_map *map = report->tile_map;
    json_t *findings = json_array();
    for (size_t i = 0; i < report->finding_count; i++)
        findings = value_push(findings, finding_of(&report->findings[i]));
    json_t *value =
        json_pack("{sb sI so ss* ss*}", "ok", report->fault_count == 0, "faults", (json_int_t)report->fault_count,
                  "findings", findings, "solution", map ? map->solution : NULL, "trap_moves", report->trap_moves);
    if (map) value = value_put(value, "traps", traps_of(report));
    if (map && report->reach) value = value_put(value, "reach", reach_of(report));
    return value;
}

/* A level with faults is an answer, and no error. */
static bool reply_with_report(job *job, mw_status status, mw_report *report) {
    bool is_given = report ? exchange_reply(job->exchange, report_of(report)) : job_accept(job, status);
    mw_report_free(report);
    return is_given;
}

static const buffer *find_map(void *text, const char *path) {
    return strcmp(path, MAP_PATH) == 0 ? text : NULL;
}

static bool check_map(job *job, const json_t *map) {
    fields fields = {job->exchange, job->body};
    const char *channel = NULL;
    TRY(fields_allow(fields, "map channel") && fields_text(fields, "channel", &channel));
    if (channel) job_join_channel(job, channel);
    TRY(job_take_turn(job));
    buffer text = {0};
    mw_report *report = NULL;
    job->find_unsaved = find_map, job->user = &text;
    bool is_written = value_write(map, &text);
    mw_status status = is_written ? mw_file_check(MAP_PATH, 1, &job->call, &report, &job->error) : MW_ERROR_MEMORY;
    job->find_unsaved = NULL, job->user = NULL;
    buffer_free(&text);
    return is_written ? reply_with_report(job, status, report) : refuse_for_memory(job->exchange);
}

bool route_check(job *job) {
    json_t *map = NULL;
    TRY(fields_object((fields){job->exchange, job->body}, "map", &map));
    if (map) return check_map(job, map);
    source source;
    TRY(making_begin(job, SOURCE_MEMBERS, &source));
    entry *made = making_level(job, &source, 0);
    bool is_given = made && job_take_turn(job);
    if (is_given) {
        mw_report *report;
        mw_status status = mw_level_check(made->level, &job->call, &report, &job->error);
        is_given = reply_with_report(job, status, report);
    }
    entry_release(made);
    return is_given;
}
