#include "level_summary.h"

#include <stdio.h>
#include <string.h>

void level_print_metrics(const mw_level *level) {
    enum { LINE_WIDTH = 80 };
    int column = 0;
    for (size_t i = 0; i < level->metric_count; i++) {
        const mw_value *metric = &level->metrics[i];
        char number[32];
        bool is_large = metric->number >= 1000 && metric->number < 1e15;
        (void)snprintf(number, sizeof number, is_large ? "%.0f" : "%.4g", metric->number);
        const char *value = metric->text ? metric->text : number;
        if (column > 0 && column + strlen(metric->name) + strlen(value) + 3 > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%s%s %s%s", column ? " " : "  ", metric->name, value, i + 1 < level->metric_count ? "," : "\n");
    }
}

void level_put_metrics(result *result, const mw_level *level) {
    result_open(result, "metrics", '{');
    for (size_t i = 0; i < level->metric_count; i++) {
        const mw_value *metric = &level->metrics[i];
        if (metric->text) {
            result_text(result, metric->name, metric->text);
        } else {
            result_number(result, metric->name, metric->number);
        }
    }
    result_close(result, '}');
}
