/* An option is declared once. Validation, settings, saved levels, `describe` and the JSON Schema all read that
 * declaration, and its value lands in a plain struct. */
#ifndef RECIPE_OPTION_H
#define RECIPE_OPTION_H

#include "base/json_writer.h"
#include "base/maths.h"
#include "recipe/document.h"

typedef struct range {
    double low, high;
} range;

/* Each with the C type that holds it. */
typedef enum option_type {
    OPTION_BOOL,      /* bool */
    OPTION_INTEGER,   /* int32_t */
    OPTION_NUMBER,    /* double */
    OPTION_TEXT,      /* const char * */
    OPTION_FILE,      /* const char *: written relative to the recipe, and held as a path that can be opened */
    OPTION_CHOICE,    /* int32_t: an index into `choices` */
    OPTION_VECTOR,    /* vec3 */
    OPTION_RANGE,     /* range: [low, high], or one number for both */
    OPTION_QUANTITY,  /* quantity: a number, range, curve or expression; see quantity.h */
    OPTION_QUANTITY3, /* quantity3: the same for x, y and z */
    OPTION_ANY,       /* any_value: whatever was written, for its reader to make sense of */
    OPTION_GROUP,     /* a struct that `table` describes; `true` gives its defaults and `false` leaves it out */
    OPTION_LIST,      /* OPTION_ITEMS of `element`; a lone item need not be in brackets */
    OPTION_MAP        /* the same, by name: items start with their `const document *`, whose key is the name */
} option_type;

typedef struct any_value {
    const document *source;
    const char *file; /* that paths in it are relative to */
} any_value;

#define OPTION_ITEMS(type)                                                                                         \
    struct {                                                                                                       \
        type const *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        size_t count;                                                                                              \
    }

typedef struct option {
    const char *name;
    option_type type;
    size_t offset; /* in the struct, or in the item for an element */
    const char *help;
    const char *fallback; /* the default as YAML; with none, an option that is not given stays zero */
    bool is_required;
    bool is_whole; /* of a quantity: what it comes to is rounded */
    const char *unit;
    double low, high;           /* of each number; for a list with a `high`, of its length */
    const char *const *choices; /* ends in NULL */
    const struct option_table *table;
    const struct option *element;
    size_t item_size;
    /* Of a file or of any value: only a text with one of these endings is a path. Ends in NULL. */
    const char *const *endings;
    /* For a group whose table is used in several places, or within itself. One use is described in full, under
     * `anchor`; the others name that in `same_as`. */
    const char *anchor, *same_as;
} option;

/* The struct starts with `const document *source`, which is NULL if the group was left out. It gives later errors
 * their place, and document_find on it tells whether an option with no default was given. */
typedef struct option_table {
    const char *noun; /* as in "unknown option for a piece" */
    const option *options;
    size_t count;
    bool has_short_form; /* a single value stands for the first option */
} option_table;

static inline bool option_is_quantity(const option *option) {
    return option->type == OPTION_QUANTITY || option->type == OPTION_QUANTITY3;
}

/* Whether the text is a path, if the option can hold one. */
bool option_is_path(const option *option, const char *text);

/* For declaring tables. LIST_OF takes the C type of an item, then the element's own fields. */
#define TABLE(noun, options, has_short_form)                                                                       \
    { noun, options, COUNT_OF(options), has_short_form }
#define LIST_OF(item, ...) .element = &(const option){__VA_ARGS__}, .item_size = sizeof(item)

/* Whether an option that has no default was given. */
#define IS_GIVEN(options, name) (document_find((options)->source, (name)) != NULL)

/* Where an error about the option belongs: at its value if the user wrote one, or else at its group. */
static inline const document *option_place(const document *group, const char *name) {
    const document *value = document_find(group, name);
    return value ? value : group;
}

/* Validates `source` and fills the zeroed struct. Files are relative to `file`. */
bool options_read(arena *arena, const option_table *table, const document *source, const char *file, void *values);

/* Writes the options in force as members of the open object, with files relative to `file`. */
bool options_write(arena *scratch, json_writer *writer, const option_table *table, const void *values,
                   const char *file);

/* Mixes the options in force into `*hash`. Files count by their name alone, so that the folder may move, and plain
 * values at their default not at all, so that a later release may add options. */
bool options_hash(arena *scratch, const option_table *table, const void *values, uint64_t *hash);

/* What may be written, such as "a number from 0 to 90". */
typedef struct option_phrase {
    char text[256];
} option_phrase;

option_phrase option_expectation(const option *option);

void options_describe_text(sink *sink, const option_table *table);
void options_describe_markdown(sink *sink, const option_table *table);

/* Writes the schema of the table as members of the open object. */
void options_describe_schema(json_writer *writer, const option_table *table);

/* Writes the schemas that it refers to, as members of the open "$defs" of the document's root. */
void options_describe_definitions(json_writer *writer, const option_table *table);

#endif
