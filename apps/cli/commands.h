/* The table of commands and their flags, from which arguments are parsed and help is printed. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "request.h"

#include <stdio.h>

/* Each names the type of the request's field. */
typedef enum flag_kind {
    FLAG_SWITCH, /* bool */
    FLAG_NUMBER, /* uint64_t, from `least` to `most` */
    FLAG_BYTES,  /* uint64_t, typed as "512M" or the like */
    FLAG_CHOICE, /* uint64_t: the index of a word in `value`, which reads "first|second" */
    FLAG_SET,    /* uint64_t: a bit for each of the words in `value` that are typed, with commas between */
    FLAG_RANGE,  /* seed_range */
    FLAG_PAIR,   /* int32_t[2] */
    FLAG_TEXT,   /* const char * */
    FLAG_LIST,   /* word_list; the flag may be repeated */
    FLAG_FILES,  /* likewise, and it takes all the words up to the next flag, as a shell's pattern gives */
    FLAG_PHRASE  /* as a list, and each value is kept behind the flag's `lead` */
} flag_kind;

typedef struct flag {
    const char *name;  /* without its dashes */
    char letter;       /* of the short form, or 0 */
    const char *value; /* what help calls the value; NULL for a switch */
    flag_kind kind;
    size_t offset; /* of the field in a request */
    uint64_t least, most;
    const char *lead;
    bool is_required;
    const char *help;
} flag;

enum { MAX_FLAGS = 32, MAX_EXAMPLES = 6 };

typedef struct command {
    const char *name;
    const char *operands; /* as help shows them */
    size_t least_operands, most_operands;
    const char *summary, *details;
    const flag *flags[MAX_FLAGS];       /* ends with NULL */
    const char *examples[MAX_EXAMPLES]; /* what follows the command's name; ends with NULL */
    bool (*run)(request *request);
} command;

/* A NULL name ends the table. */
extern const command commands[];

/* Fills in the request from the program's arguments, less its name. */
bool arguments_parse(request *request, int count, char **words);

typedef struct exit_status {
    int code;
    const char *meaning;
} exit_status;

/* A NULL meaning ends the table. */
extern const exit_status exit_statuses[];

void manual_print(void);
void help_print_overview(FILE *stream);
void help_print_command(const command *command);

bool run_generate(request *request);
bool run_export(request *request);
bool run_edit(request *request);
bool run_check(request *request);
bool run_rig(request *request);
bool run_merge(request *request);
bool run_batch(request *request);
bool run_search(request *request);
bool run_learn(request *request);
bool run_serve(request *request);
bool run_describe(request *request);
bool run_new(request *request);
bool run_complete(request *request);
bool run_help(request *request);
bool run_version(request *request);

/* The command of that name; otherwise NULL, with the error recorded. */
const command *command_find(request *request, const char *name);

#endif
