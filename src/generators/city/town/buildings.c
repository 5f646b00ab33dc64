/* The pieces that stand on the lots, and the plots under them. */
#include "generators/city/town/works.h"

#include "base/text.h"
#include "generators/city/town/designs.h"
#include "level/level.h"

#define FOUNDATION 5.0 /* how far a plot's retaining wall goes down into sloping ground */

static void draw_hedges(sketch *sketch, const lot *lot) {
    double x = lot->width / 2 - 0.1, z = lot->depth / 2 - 0.1, front = z - 0.3;
    town_paint paint = lot->number % 4 == 0 ? PAINT_TRIM : PAINT_HEDGE;
    double thickness = paint == PAINT_HEDGE ? 0.6 : 0.12;
    sketch_box(sketch, PAINT_HEDGE, (vec3){-x, 0, -z}, (vec3){x, 1.5, 0.6 - z});
    sketch_box(sketch, PAINT_HEDGE, (vec3){-x, 0, 0.6 - z}, (vec3){0.5 - x, 1.3, front - thickness});
    if (lot->use != USE_GARDEN) return;
    sketch_box(sketch, paint, (vec3){-x, 0, front - thickness}, (vec3){-1.6, 0.85, front});
}

/* Strips side by side, and nothing laid over anything else. */
static void draw_garden(sketch *sketch, const lot *lot, const building_model *model) {
    double x = lot->width / 2, z = lot->depth / 2, house = lot_building_place(lot, model).z;
    sketch_floor(sketch, PAINT_LAWN, (vec3){-x, 0, -z}, (vec3){x, 0, house});
    if (lot->use == USE_ROW) {
        sketch_floor(sketch, PAINT_PAVING, (vec3){-x, 0, house}, (vec3){x, 0, z});
        return;
    }
    double drive = clamp(model->size.x / 2 - 0.5, -1, x);
    sketch_floor(sketch, PAINT_LAWN, (vec3){-x, 0, house}, (vec3){-1.5, 0, z});
    sketch_floor(sketch, lot->number % 3 ? PAINT_PAVING : PAINT_GRAVEL, (vec3){-1.5, 0, house},
                 (vec3){drive, 0, z});
    sketch_floor(sketch, PAINT_LAWN, (vec3){drive, 0, house}, (vec3){x, 0, z});
    draw_hedges(sketch, lot);
}

/* Two paths that cross at a round place, and a lawn in each quarter. */
static void draw_park(sketch *sketch, const lot *park) {
    enum { ARC = 6 };
    double radius = park_circle(park), first = arc_sine(PARK_PATH / radius);
    affine outer = sketch->frame;
    for (int quarter = 0; quarter < 4; quarter++) {
        double x = (quarter % 2 ? park->depth : park->width) / 2, z = (quarter % 2 ? park->width : park->depth) / 2;
        vec3 front = {quarter % 2 * (2 - quarter), 0, (1 - quarter % 2) * (1 - quarter)}, corner = {x, 0, z},
             arc[ARC + 1];
        affine turn = frame_facing((vec3){0, 0, 0}, front);
        sketch->frame = affine_multiply(&outer, &turn);
        for (int i = 0; i <= ARC; i++) {
            double angle = mix(first, PI / 2 - first, (double)i / ARC);
            arc[i] = (vec3){radius * sine(angle), 0, radius * cosine(angle)};
            if (i == 0) continue;
            sketch_triangle(sketch, PAINT_GRAVEL, (vec3){0, 0, 0}, arc[i - 1], arc[i]);
            sketch_triangle(sketch, PAINT_LAWN, arc[i - 1], corner, arc[i]);
        }
        sketch_triangle(sketch, PAINT_LAWN, arc[0], (vec3){PARK_PATH, 0, z}, corner);
        sketch_triangle(sketch, PAINT_LAWN, arc[ARC], corner, (vec3){x, 0, PARK_PATH});
        sketch_polygon(
            sketch, PAINT_GRAVEL,
            (const vec3[]){{0, 0, 0}, {-PARK_PATH, 0, arc[0].z}, {-PARK_PATH, 0, z}, {PARK_PATH, 0, z}, arc[0]}, 5);
    }
    sketch->frame = outer;
}

void plot_draw(works *works, const lot *lot) {
    sketch *sketch = &works->sketch;
    affine outer = sketch->frame, frame = lot_frame(lot);
    box3 top = {{-lot->width / 2, 0, -lot->depth / 2}, {lot->width / 2, 0, lot->depth / 2}};
    double foot = works->field ? -FOUNDATION : works->flat_height - GROUND_GAP - lot->centre.y;
    sketch->frame = affine_multiply(&outer, &frame);
    sketch_taper(sketch,
                 works->field            ? PAINT_CONCRETE
                 : lot->use == USE_PAVED ? PAINT_PAVING
                                         : PAINT_LAWN,
                 box3_moved(top, (vec3){0, foot, 0}), top);
    if (lot->use == USE_PARK)
        draw_park(sketch, lot);
    else if (lot->use == USE_PAVED)
        sketch_floor(sketch, PAINT_PAVING, top.low, top.high);
    else
        draw_garden(sketch, lot, &works->site->catalogue->buildings.items[lot->model]);
    sketch->frame = outer;
}

static bool list_model(works *works, uint32_t index, shared_meshes *meshes) {
    const building_model *model = &works->site->catalogue->buildings.items[index];
    meshes->is_listed = true;
    if (model->baked) return works_list(works, model->baked->meshes, meshes->indices);
    design design = design_of(index);
    const char *name = text_format(works->arena, "%s%d", model->name, design.variant);
    vec3 half = {model->size.x / 2 - 0.1, 0, model->size.z / 2 - 0.3};
    design_draw(&works->sketch, &design);
    return name &&
           works_finish_model(works, name, (box3){vec3_scale(half, -1), lifted(half, model->size.y + 1)}, meshes);
}

static bool add_building(works *works, const lot *lot, shared_meshes *meshes) {
    const building_model *model = &works->site->catalogue->buildings.items[lot->model];
    affine frame = lot_frame(lot);
    frame.origin = lot_home(works->site->catalogue, lot);
    affine placement = affine_multiply(&frame, &model->fit);
    mw_piece *piece = works_add_piece(works, text_copy(works->arena, lot_id_of(lot).text), "building", &placement);
    mw_value properties[4] = {{"type", 0, model->entry ? "model" : model->name}};
    size_t count = 1;
    if (model->entry && model->entry->turn != 0) properties[count++] = (mw_value){"turn", model->entry->turn, NULL};
    if (lot->is_pinned) properties[count++] = (mw_value){"pinned", 1, NULL};
    if (lot->is_stranded) properties[count++] = (mw_value){"stranded", 1, NULL};
    TRY(piece && works_set_properties(works, piece, properties, count));
    if (model->baked) TRY(models_add_stats(works->arena, model->baked->source, piece));
    piece->name = model->entry ? model->name : NULL;
    if (!wants_meshes(works)) return true;
    if (!meshes->is_listed) TRY(list_model(works, lot->model, meshes));
    piece->mesh = meshes->indices[0], piece->collider = meshes->indices[1];
    return true;
}

static bool add_park(works *works, const lot *park) {
    affine frame = lot_frame(park);
    mw_piece *piece = works_add_piece(works, text_copy(works->arena, lot_id_of(park).text), "terrain", &frame);
    const mw_value properties[] = {
        {"type", 0, "park"}, {"width", park->width, NULL}, {"depth", park->depth, NULL}, {"pinned", 1, NULL}};
    TRY(piece && works_set_properties(works, piece, properties, 3 + (size_t)park->is_pinned));
    if (!wants_meshes(works)) return true;
    works->sketch.frame = affine_inverse_rigid(&frame);
    plot_draw(works, park);
    return works_finish_piece(works, piece, NULL);
}

bool buildings_build(works *works) {
    shared_meshes *meshes;
    TRY(ALLOCATE(works->scratch, meshes, works->site->catalogue->buildings.count));
    for (size_t i = 0; i < works->plan->lots.count; i++) {
        const lot *lot = &works->plan->lots.items[i];
        TRY(lot->use == USE_PARK ? add_park(works, lot) : add_building(works, lot, &meshes[lot->model]));
    }
    return true;
}
