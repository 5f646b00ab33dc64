/* The lots in a saved level, a row each: number, use, model, x, y, z, heading, width, depth, pinned, stranded. */
#include "generators/city/town/catalogue.h"

#include "base/text.h"

enum { ROW = 11 };
#define MOST_NUMBER 1e9
#define WIDEST_LOT 1e4

void town_write(const town_plan *plan, json_writer *writer) {
    char hash[24] = "";
    if (!plan->is_laid) return;
    text_append(hash, sizeof hash, "%llu", (unsigned long long)plan->first_hash);
    json_put_text(writer, "first_lots", hash);
    json_put_integer(writer, "next_lot", plan->next_number);
    json_open_array(writer, "lots");
    for (size_t i = 0; i < plan->lots.count; i++) {
        const lot *lot = &plan->lots.items[i];
        const double row[ROW] = {lot->number,   lot->use,       lot->model,      lot->centre.x,
                                 lot->centre.y, lot->centre.z,  lot->heading,    lot->width,
                                 lot->depth,    lot->is_pinned, lot->is_stranded};
        json_put_numbers(writer, NULL, row, ROW);
    }
    json_close_array(writer);
}

static bool read_lot(context *context, const catalogue *catalogue, const document *source, const town_plan *plan,
                     lot *lot) {
    double row[ROW];
    uint32_t use, is_pinned, is_stranded;
    TRY(document_numbers(context, source, MOST_NUMBER, row, ROW));
    document *const *cells = source->children.items;
    TRY(document_index(context, cells[0], plan->next_number, &lot->number) &&
        document_index(context, cells[1], USE_COUNT, &use) &&
        document_index(context, cells[2], catalogue->buildings.count, &lot->model) &&
        document_number(context, cells[6], -360, 360, &lot->heading) &&
        document_number(context, cells[7], 0, WIDEST_LOT, &lot->width) &&
        document_number(context, cells[8], 0, WIDEST_LOT, &lot->depth) &&
        document_index(context, cells[9], 2, &is_pinned) && document_index(context, cells[10], 2, &is_stranded));
    lot->centre = vec3_from_doubles(row + 3), lot->use = (lot_use)use, lot->is_pinned = is_pinned;
    lot->is_stranded = is_stranded;
    if (plan->lots.count > 0 && lot->number <= plan->lots.items[plan->lots.count - 1].number)
        return fail_at(context, cells[0],
                       "the lots' numbers must rise; restore the file or generate the level again");
    return true;
}

bool town_read(level *level, const catalogue *catalogue, const document *source, town_plan *plan) {
    context *context = level->arena.context;
    const document *lots, *hash, *next;
    *plan = (town_plan){.is_laid = document_find(source, "lots") != NULL};
    if (!plan->is_laid) return true;
    TRY(document_need(context, source, "lots", DOCUMENT_LIST, &lots) &&
        document_need(context, source, "first_lots", DOCUMENT_SCALAR, &hash) &&
        document_need(context, source, "next_lot", DOCUMENT_SCALAR, &next) &&
        document_index(context, next, (size_t)MOST_NUMBER, &plan->next_number));
    if (!number_parse_unsigned(hash->text, &plan->first_hash))
        return fail_at(context, hash, "\"first_lots\" must be a whole number; restore the file");
    for (size_t i = 0; i < lots->children.count; i++) {
        lot lot;
        TRY(read_lot(context, catalogue, lots->children.items[i], plan, &lot) &&
            LIST_PUSH(&level->arena, plan->lots, lot));
    }
    return true;
}
