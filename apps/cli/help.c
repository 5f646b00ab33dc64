/* The commands that tell about the program: help, version and describe. */
#include "commands.h"

const exit_status exit_statuses[] = {
    {0, "Done"},
    {1, "The input is valid but its rules cannot be met, or a check failed"},
    {2, "Bad usage, bad input, or a file could not be read or written"},
    {130, "Cancelled with Ctrl-C"},
    {0, NULL},
};

void help_print_overview(FILE *stream) {
    fputs("Mapwright turns a recipe and a seed into a game level.\n\n"
          "Usage: mapwright COMMAND [ARGUMENTS] [FLAGS]\n\n"
          "Commands:\n",
          stream);
    for (const command *command = commands; command->name; command++)
        fprintf(stream, "  %-10s%s\n", command->name, command->summary);
    fputs("\nExample:\n"
          "  mapwright new\n"
          "  mapwright generate mine.yaml --seed 7 -o mine.glb -o mine.png\n\n"
          "Exit status:\n",
          stream);
    for (const exit_status *status = exit_statuses; status->meaning; status++)
        fprintf(stream, "  %-5d%s\n", status->code, status->meaning);
}

static void print_usage(const command *command) {
    printf("Usage: mapwright %s", command->name);
    if (command->operands) printf(" %s", command->operands);
    for (const flag *const *each = command->flags; *each; each++) {
        const flag *flag = *each;
        if (!flag->is_required) continue;
        if (flag->letter) {
            printf(" -%c %s", flag->letter, flag->value);
        } else {
            printf(" --%s %s", flag->name, flag->value);
        }
    }
    puts(" [FLAGS]");
}

static void print_flag(const flag *flag) {
    enum { HELP_COLUMN = 31 };
    int width = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    width += printf("--%s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
}

void help_print_command(const command *command) {
    print_usage(command);
    printf("\n%s.\n", command->summary);
    if (command->details) puts(command->details);
    puts("\nFlags:");
    for (const flag *const *flag = command->flags; *flag; flag++) print_flag(*flag);
    if (command->examples[0]) puts("\nExamples:");
    for (const char *const *example = command->examples; *example; example++)
        printf("  mapwright %s %s\n", command->name, *example);
}

bool run_help(request *request) {
    if (request->man) {
        manual_print();
        return true;
    }
    if (request->operands.count == 0) {
        help_print_overview(stdout);
        return true;
    }
    const command *command = command_find(request, request->operands.items[0]);
    if (command) help_print_command(command);
    return command != NULL;
}

bool run_version(request *request) {
    (void)request;
    printf("mapwright %s\n", mw_version());
    return true;
}

bool run_describe(request *request) {
    if (request->json && request->markdown)
        return fail(request, MW_ERROR_USAGE, "give --json or --markdown, not both");
    mw_description format = request->json       ? MW_DESCRIPTION_JSON_SCHEMA
                            : request->markdown ? MW_DESCRIPTION_MARKDOWN
                                                : MW_DESCRIPTION_TEXT;
    const char *generator = request->operands.count > 0 ? request->operands.items[0] : NULL;
    char *text;
    TRY(mw_describe(generator, format, &request->call, &text, &request->error) == MW_OK);
    fputs(text, stdout);
    mw_text_free(text);
    return true;
}
