/* What goes to stderr while the library works: its warnings and, on a terminal, a progress bar. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <mapwright/call.h>

typedef struct console {
    bool wants_bar, shows_bar;
    double next_drawing; /* seconds on the steady clock */
} console;

/* Becomes the call's progress and warning functions. Progress cancels the call once the user asks to stop. */
void console_attach(console *console, mw_call *call, bool is_quiet);

/* Takes the bar off the screen. Call it before printing anything. */
void console_clear(const mw_call *call);

#endif
