/* Everything that the command asks of the operating system beyond standard C. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 };

/* Turns the signals that would end the program in the middle of a file into requests and errors. */
void system_start(void);

/* The signal that has asked the program to stop, or 0. */
int system_stop_signal(void);

void system_await_stop_signal(void);

/* Ends the program by that signal, if there is one. A shell would otherwise go on with its loop. */
void system_obey_stop_signal(void);

/* Asks malloc to keep what one level frees for the next. Otherwise the system takes it back, and mapping it again
 * costs a third of a small level's time and makes threads wait for each other. */
void system_keep_freed_memory(void);

/* Asks malloc for few pools. With one for each of many threads, each would grow to hold a level. */
void system_share_freed_memory(void);

/* Seconds on a steady clock. */
double system_seconds(void);

/* The columns of the terminal on stderr, or 0 if there is none that can redraw a line. */
int system_terminal_width(void);

/* Whether stdout is a terminal whose user has not set NO_COLOR. */
bool system_output_has_colour(void);

typedef enum entry_kind { ENTRY_NONE, ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } entry_kind;

/* Follows links; one that leads nowhere is ENTRY_OTHER. */
entry_kind system_entry(const char *path);

/* 0 if there is no such file. */
uint64_t system_file_size(const char *path);

bool system_is_same_file(const char *a, const char *b);

/* Calls `visit` with the name of each entry, in no order. False if that is, or else with errno set. */
bool system_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* Sets errno on failure. */
bool system_make_folder(const char *path);

/* The file appears whole or not at all, and replaces nothing. On failure errno says why. */
bool system_write_new(const char *path, const void *data, size_t size);

#endif
