/* The man page, in roff, from the table of commands. */
#include "commands.h"

/* Escapes what roff would take for a request, or would set in type that cannot be pasted into a shell. */
static void print_text(const char *text) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        if (starts_line && *text == '.') fputs("\\&", stdout);
        if (*text == '\\' || *text == '\'' || *text == '-')
            fputs(*text == '\\' ? "\\e" : *text == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*text);
    }
}

static void print_line(const char *text) {
    print_text(text);
    putchar('\n');
}

static void print_flag(const flag *flag) {
    puts(".TP");
    if (flag->letter) printf("\\fB\\-%c\\fR, ", flag->letter);
    fputs("\\fB\\-\\-", stdout);
    print_text(flag->name);
    fputs(flag->value ? " \\fI" : "", stdout);
    print_text(flag->value ? flag->value : "");
    puts("\\fR");
    print_text(flag->help);
    puts(flag->is_required ? ". Required." : ".");
}

static void print_command(const command *command) {
    printf(".SS mapwright %s ", command->name);
    print_line(command->operands ? command->operands : "");
    print_text(command->summary);
    puts(".");
    if (command->details) print_line(command->details);
    for (const flag *const *flag = command->flags; *flag; flag++) print_flag(*flag);
    if (!command->examples[0]) return;
    puts(".PP\n.EX");
    for (const char *const *example = command->examples; *example; example++) {
        printf("mapwright %s ", command->name);
        print_line(*example);
    }
    puts(".EE");
}

void manual_print(void) {
    printf(".TH MAPWRIGHT 1 \"\" \"Mapwright %s\" \"User Commands\"\n.nh\n.ad l\n", mw_version());
    puts(".SH NAME\nmapwright \\- turn a recipe and a seed into a game level\n"
         ".SH SYNOPSIS\n.B mapwright\n.I COMMAND\n.RI [ ARGUMENTS ]\n.RI [ FLAGS ]\n"
         ".SH DESCRIPTION\n"
         "A recipe is a short YAML or JSON file that names a generator and sets its options.\n"
         "Within a release, a recipe and a seed always give the same level.\n"
         "Results go to standard output, and progress and errors to standard error.\n"
         "No file is replaced until all have been written.");
    for (const command *command = commands; command->name; command++) {
        printf(".TP 12\n.B %s\n", command->name);
        print_line(command->summary);
    }
    puts(".SH COMMANDS");
    for (const command *command = commands; command->name; command++) print_command(command);
    puts(".SH EXIT STATUS");
    for (const exit_status *status = exit_statuses; status->meaning; status++) {
        printf(".TP\n.B %d\n", status->code);
        print_line(status->meaning);
    }
    puts(".SH FILES\nThese are under the prefix of the installation, such as /usr.\n"
         ".TP\n.I share/mapwright/examples\nRecipes and their kits\n"
         ".TP\n.I share/doc/mapwright\nThe full manual, in Markdown");
}
