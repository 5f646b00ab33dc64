/* Completion scripts for bash, zsh and fish, from the table of commands. */
#include "commands.h"
#include "starters.h"

#include <string.h>

/* What can be typed in some place. */
typedef struct offer {
    char words[512]; /* with spaces between */
    bool has_files;
} offer;

static void offer_word(offer *offer, const char *word) {
    size_t length = strlen(offer->words);
    (void)snprintf(offer->words + length, sizeof offer->words - length, "%s%s", length > 0 ? " " : "", word);
}

static void offer_choices(offer *offer, const char *choices) {
    offer_word(offer, choices);
    for (char *bar = strchr(offer->words, '|'); bar; bar = strchr(bar, '|')) *bar = ' ';
}

static offer offer_commands(void) {
    offer offer = {0};
    for (const command *command = commands; command->name; command++) offer_word(&offer, command->name);
    return offer;
}

static offer offer_for_value(const flag *flag) {
    offer offer = {.has_files = flag->kind == FLAG_FILES || strcmp(flag->value, "FILE") == 0 ||
                                strcmp(flag->value, "FOLDER") == 0};
    if (flag->kind == FLAG_CHOICE || flag->kind == FLAG_SET) offer_choices(&offer, flag->value);
    return offer;
}

/* An operand is a path, unless help calls it a COMMAND or a GENERATOR, or lists its choices. */
static offer offer_for_operands(const command *command) {
    offer offer = {0};
    if (!command->operands) return offer;
    if (strstr(command->operands, "COMMAND")) return offer_commands();
    if (strchr(command->operands, '|')) offer_choices(&offer, command->operands);
    for (const starter_file *file = starter_files; file->generator; file++)
        if (strstr(command->operands, "GENERATOR") &&
            (file == starter_files || strcmp(file->generator, file[-1].generator) != 0))
            offer_word(&offer, file->generator);
    offer.has_files = !offer.words[0] || command->most_operands > 1;
    return offer;
}

/* For the inside of single quotes, with a backslash before each character of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text)) putchar('\\');
        if (*text == '\'') fputs("'\\'", stdout);
        putchar(*text);
    }
}

/* ---- bash ---- */

static void print_bash_offer(offer offer) {
    printf(") words='%s' files=%s ;;\n", offer.words, offer.has_files ? "yes" : "");
}

static void print_bash_command(const command *command) {
    const char *name = command->name;
    for (const flag *const *flag = command->flags; *flag; flag++) {
        if (!(*flag)->value) continue;
        printf("    '%s --%s '*", name, (*flag)->name);
        if ((*flag)->letter) printf(" | '%s -%c '*", name, (*flag)->letter);
        print_bash_offer(offer_for_value(*flag));
    }
    printf("    '%s '*' -') words='", name);
    for (const flag *const *flag = command->flags; *flag; flag++) printf(" --%s", (*flag)->name);
    printf("' ;;\n    '%s '*", name);
    print_bash_offer(offer_for_operands(command));
}

static void print_bash(void) {
    puts("_mapwright() {\n"
         "    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    local words= files=\n"
         "    # bash splits --flag=value into three words.\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $word == = ]] && word=\n"
         "    ((COMP_CWORD == 1)) && command=\n"
         "    case \"$command $before ${word:0:1}\" in");
    fputs("    ' '*", stdout);
    print_bash_offer(offer_commands());
    for (const command *command = commands; command->name; command++) print_bash_command(command);
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "    # With no word to offer, readline completes a path, and does its quoting.\n"
         "    [[ $files ]] && compopt -o default 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -F _mapwright mapwright");
}

/* ---- zsh ---- */

static void print_zsh_action(offer offer) {
    if (offer.words[0] && offer.has_files)
        printf("{compadd %s; _files}'", offer.words);
    else if (offer.words[0])
        printf("(%s)'", offer.words);
    else
        fputs(offer.has_files ? "_files'" : " '", stdout);
}

static void print_zsh_flag(const flag *flag, bool is_short) {
    bool repeats = flag->kind == FLAG_LIST || flag->kind == FLAG_FILES || flag->kind == FLAG_PHRASE;
    printf(" \\\n        '%s", repeats ? "*" : "");
    if (is_short)
        printf("-%c%s[", flag->letter, flag->value ? "+" : "");
    else
        printf("--%s%s[", flag->name, flag->value ? "=" : "");
    print_quoted(flag->help, "[]\\");
    fputs(flag->value ? "]:" : "]'", stdout);
    if (!flag->value) return;
    print_quoted(flag->value, ":\\");
    putchar(':');
    print_zsh_action(offer_for_value(flag));
}

static void print_zsh(void) {
    puts("#compdef mapwright\n"
         "_mapwright() {\n"
         "    local -a known=(");
    for (const command *command = commands; command->name; command++) {
        printf("        '%s:", command->name);
        print_quoted(command->summary, "\\");
        puts("'");
    }
    puts("    )\n"
         "    if ((CURRENT == 2)); then _describe command known; return; fi\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in");
    for (const command *command = commands; command->name; command++) {
        printf("    %s) _arguments", command->name);
        for (const flag *const *flag = command->flags; *flag; flag++) {
            print_zsh_flag(*flag, false);
            if ((*flag)->letter) print_zsh_flag(*flag, true);
        }
        fputs(" \\\n        '*:argument:", stdout);
        print_zsh_action(offer_for_operands(command));
        puts(" ;;");
    }
    puts("    esac\n"
         "}\n"
         "if [[ $funcstack[1] == _mapwright ]]; then _mapwright \"$@\"; else compdef _mapwright mapwright; fi");
}

/* ---- fish ---- */

static void print_fish_offer(offer offer) {
    if (offer.words[0]) printf(" -a '%s'", offer.words);
    fputs(offer.has_files ? " -F" : " -f", stdout);
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    print_quoted(text, "\\");
    puts("'");
}

static void print_fish(void) {
    puts("function __mapwright_runs\n"
         "    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = \"$argv[1]\"\n"
         "end");
    for (const command *command = commands; command->name; command++) {
        printf("complete -c mapwright -n __mapwright_runs -f -a %s", command->name);
        print_fish_description(command->summary);
        printf("complete -c mapwright -n '__mapwright_runs %s'", command->name);
        print_fish_offer(offer_for_operands(command));
        putchar('\n');
        for (const flag *const *flag = command->flags; *flag; flag++) {
            printf("complete -c mapwright -n '__mapwright_runs %s' -l %s", command->name, (*flag)->name);
            if ((*flag)->letter) printf(" -s %c", (*flag)->letter);
            if ((*flag)->value) {
                fputs(" -r", stdout);
                print_fish_offer(offer_for_value(*flag));
            }
            print_fish_description((*flag)->help);
        }
    }
}

bool run_complete(request *request) {
    const char *shell = request->operands.items[0];
    if (strcmp(shell, "bash") == 0)
        print_bash();
    else if (strcmp(shell, "zsh") == 0)
        print_zsh();
    else if (strcmp(shell, "fish") == 0)
        print_fish();
    else
        return fail(request, MW_ERROR_USAGE, "complete takes one of bash|zsh|fish, not \"%s\"", shell);
    return true;
}
