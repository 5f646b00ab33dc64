#include "commands.h"
#include "result.h"
#include "starters.h"
#include "system.h"
#include "words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct path {
    char text[PATH_SIZE];
} path;

typedef struct project {
    request *request;
    const starter_file *files; /* the recipe, then its assets */
    size_t file_count;
    path recipe;
    char **made; /* the files and folders that this run has made, oldest first */
    size_t made_count;
} project;

/* ---- What to write, and where ---- */

static bool is_recipe_of_starter(const starter_file *file) {
    return file == starter_files || strcmp(file[-1].generator, file->generator) != 0;
}

/* Takes the generator off the front of `operands`, if one is there. */
static bool choose_starter(project *project, word_list *operands) {
    correction correction = {.word = operands->count > 0 ? operands->items[0] : ""};
    for (const starter_file *file = starter_files; file->generator; file++) {
        correction_offer(&correction, file->generator);
        if (strcmp(file->generator, correction.word) != 0) continue;
        project->files = file;
        *operands = (word_list){operands->items + 1, operands->count - 1};
        return true;
    }
    project->files = starter_files;
    bool may_be_folder = operands->count < 2;
    bool is_misspelt = correction.best && correction.mistakes < 2 && !strchr(correction.word, '/');
    if (may_be_folder && !is_misspelt) return true;

    request *request = project->request;
    request_record(request, MW_ERROR_USAGE, "unknown generator \"%s\"", correction.word);
    if (correction.best) {
        request_explain(request, "; did you mean \"%s\"?", correction.best);
        if (may_be_folder) request_explain(request, " For a folder of that name, write ./%s", correction.word);
        return false;
    }
    for (const starter_file *file = starter_files; file->generator; file++)
        if (is_recipe_of_starter(file))
            request_explain(request, "%s%s", file == starter_files ? "; the choice is: " : ", ", file->generator);
    return false;
}

static bool append(request *request, path *path, const char *name) {
    size_t length = name[0] == '/' ? 0 : strlen(path->text), room = sizeof path->text - length;
    /* With "./", the command that is printed at the end cannot take the path for a flag. */
    const char *joint = length == 0 ? (name[0] == '-' ? "./" : "") : (path->text[length - 1] == '/' ? "" : "/");
    return (size_t)snprintf(path->text + length, room, "%s%s", joint, name) < room ||
           fail(request, MW_ERROR_USAGE, "the path is too long; choose a shorter one");
}

static bool is_yaml(const char *name) {
    return word_ends_with(name, ".yaml") || word_ends_with(name, ".yml");
}

/* The folder and -o are joined. What does not end in .yaml is a folder, for the recipe under its own name. */
static bool choose_recipe_path(project *project, const word_list *operands) {
    request *request = project->request;
    const word_list *outputs = &request->outputs;
    path *recipe = &project->recipe;
    if (operands->count > 0) TRY(append(request, recipe, operands->items[0]));
    if (outputs->count + is_yaml(recipe->text) > 1)
        return fail(request, MW_ERROR_USAGE, "new writes one recipe; give it one name");
    if (outputs->count > 0) TRY(append(request, recipe, outputs->items[0]));
    if (is_yaml(recipe->text)) return true;

    const char *extension = strrchr(word_file_name(recipe->text), '.');
    bool is_meant_as_file = extension && (outputs->count > 0 || word_ends_with(extension, ".json"));
    if (is_meant_as_file && system_entry(recipe->text) != ENTRY_FOLDER)
        return fail(request, MW_ERROR_USAGE, "%s: the starter is YAML; end its name in .yaml", recipe->text);
    return append(request, recipe, word_file_name(project->files->path));
}

static bool locate(const project *project, size_t index, path *path) {
    *path = project->recipe;
    if (index == 0) return true;
    path->text[word_file_name(path->text) - path->text] = '\0';
    return append(project->request, path, project->files[index].path);
}

/* ---- Writing ---- */

static bool holds_the_same(const char *path, const starter_file *file) {
    FILE *stream = system_entry(path) == ENTRY_FILE ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    size_t same = 0;
    while (same < file->size && getc(stream) == (unsigned char)file->data[same]) same++;
    bool is_same = same == file->size && getc(stream) == EOF;
    (void)fclose(stream);
    return is_same;
}

/* An asset that is already there is shared, so that one folder can hold several recipes. */
static bool check_nothing_is_in_the_way(const project *project) {
    for (size_t i = 0; i < project->file_count; i++) {
        path path;
        TRY(locate(project, i, &path));
        if (system_entry(path.text) == ENTRY_NONE || (i > 0 && holds_the_same(path.text, &project->files[i])))
            continue;
        return fail(project->request, MW_ERROR_IO,
                    "%s: already exists, and new overwrites nothing; name another %s", path.text,
                    i == 0 ? "folder, or another file with -o" : "folder");
    }
    return true;
}

static bool refuse_path(project *project, const char *path) {
    return fail(project->request, MW_ERROR_IO,
                "%s: cannot be written: %s; check the folder, its permissions and its free space", path,
                strerror(errno));
}

/* If that cannot be noted, it is removed at once. */
static bool note_made(project *project, const char *path) {
    char **made = realloc(project->made, (project->made_count + 1) * sizeof *made);
    if (made) project->made = made;
    char *copy = made ? malloc(strlen(path) + 1) : NULL;
    if (!copy) {
        (void)remove(path);
        return fail(project->request, MW_ERROR_MEMORY, "out of memory");
    }
    made[project->made_count++] = memcpy(copy, path, strlen(path) + 1);
    return true;
}

static bool make_folders_of(project *project, path path) {
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (system_entry(path.text) != ENTRY_FOLDER) {
            if (!system_make_folder(path.text)) return refuse_path(project, path.text);
            TRY(note_made(project, path.text));
        }
        *slash = '/';
    }
    return true;
}

static bool write_file(project *project, size_t index) {
    const starter_file *file = &project->files[index];
    path path;
    TRY(locate(project, index, &path) && make_folders_of(project, path));
    if (index > 0 && holds_the_same(path.text, file)) return true;
    return system_write_new(path.text, file->data, file->size) ? note_made(project, path.text)
                                                               : refuse_path(project, path.text);
}

static bool write_all_or_nothing(project *project) {
    /* The recipe goes last, so that where there is one, its assets are whole. */
    bool is_written = true;
    for (size_t i = project->file_count; is_written && i-- > 0;)
        is_written = request_may_continue(project->request) && write_file(project, i);
    for (size_t i = project->made_count; i-- > 0;) {
        if (!is_written) (void)remove(project->made[i]);
        free(project->made[i]);
    }
    free(project->made);
    return is_written;
}

/* ---- The result ---- */

/* Prints the first `length` bytes of `word` so that a shell reads them back as they are. */
static void print_for_shell(const char *word, size_t length) {
    bool is_plain = strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./") >= length;
    if (!is_plain) putchar('\'');
    for (size_t i = 0; i < length; i++) {
        if (word[i] == '\'') fputs("'\\'", stdout);
        putchar(word[i]);
    }
    if (!is_plain) putchar('\'');
}

static void print_summary(const project *project) {
    const char *recipe = project->recipe.text, *program = project->request->program;
    size_t stem_length = (size_t)(strrchr(recipe, '.') - recipe);
    printf("Wrote %s, a %s recipe", recipe, project->files->generator);
    if (project->file_count > 1) printf(", with its %s", amount_of(project->file_count - 1, "asset").text);
    fputs(". Next:\n\n  ", stdout);
    print_for_shell(program, strlen(program));
    fputs(" generate ", stdout);
    print_for_shell(recipe, strlen(recipe));
    fputs(" -o ", stdout);
    print_for_shell(recipe, stem_length);
    bool is_flat = strcmp(project->files->generator, "cavern") == 0;
    fputs(is_flat ? ".tmx -o " : ".glb -o ", stdout);
    print_for_shell(recipe, stem_length);
    puts(is_flat ? ".png" : ".png --view iso");
}

static void print_json(const project *project) {
    result result = result_begin();
    result_text(&result, "generator", project->files->generator);
    result_text(&result, "recipe", project->recipe.text);
    result_open(&result, "files", '[');
    path path;
    for (size_t i = 0; i < project->file_count && locate(project, i, &path); i++)
        result_text(&result, NULL, path.text);
    result_close(&result, ']');
    result_end();
}

bool run_new(request *request) {
    project project = {.request = request, .file_count = 1};
    word_list operands = request->operands;
    TRY(choose_starter(&project, &operands) && choose_recipe_path(&project, &operands));
    for (const starter_file *file = project.files + 1; file->generator && !is_recipe_of_starter(file); file++)
        project.file_count++;
    TRY(check_nothing_is_in_the_way(&project) && write_all_or_nothing(&project));
    if (request->json) {
        print_json(&project);
    } else if (!request->quiet) {
        print_summary(&project);
    }
    return true;
}
