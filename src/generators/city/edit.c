/* Edits of a city. */
#include "generators/city/city.h"

bool city_edit(level *edited, const level *old, const edit *edit) {
    (void)old, (void)edit;
    return fail(edited->arena.context, MW_ERROR_USAGE, "a city cannot be edited");
}
