#include "console.h"

#include "system.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double SECONDS_BEFORE_BAR = 0.4, SECONDS_BETWEEN_DRAWINGS = 0.08;

#define ERASE_REST_OF_LINE "\033[K"

static void clear(console *console) {
    if (console->shows_bar) fputs("\r" ERASE_REST_OF_LINE, stderr);
    console->shows_bar = false;
}

static void draw(console *console, const char *stage, double done) {
    char cells[31] = "", line[128];
    done = fmin(fmax(done, 0), 1);
    memset(cells, '-', sizeof cells - 1);
    memset(cells, '#', (size_t)(done * (sizeof cells - 1)));
    (void)snprintf(line, sizeof line, "%3d%% [%s] %s", (int)(done * 100), cells, stage);
    /* A line that wrapped could not be drawn over. */
    fprintf(stderr, "\r%.*s" ERASE_REST_OF_LINE, system_terminal_width() - 1, line);
    console->shows_bar = true;
}

static bool show_progress(void *user, const char *stage, double done) {
    console *console = user;
    if (console->wants_bar && system_seconds() >= console->next_drawing) {
        draw(console, stage, done);
        console->next_drawing = system_seconds() + SECONDS_BETWEEN_DRAWINGS;
    }
    return !system_stop_signal();
}

static void show_warning(void *user, const char *message) {
    clear(user);
    fprintf(stderr, "warning: %s\n", message);
}

void console_attach(console *console, mw_call *call, bool is_quiet) {
    *console = (struct console){.wants_bar = !is_quiet && system_terminal_width() > 0,
                                .next_drawing = system_seconds() + SECONDS_BEFORE_BAR};
    call->progress = show_progress;
    call->warning = show_warning;
    call->user = console;
}

void console_clear(const mw_call *call) {
    if (call->user) clear(call->user);
}
