/* Poses of one piece side by side, each under the same camera, with its name and its sockets. */
#include "formats/formats.h"
#include "formats/picture/font.h"
#include "formats/picture/picture.h"
#include "level/level.h"

enum { LABEL_COLOUR = 0xe8ecf4, FAULT_COLOUR = 0xff6a5c, SOCKET_COLOUR = 0xffd23f, EDGE_COLOUR = 0x10131c };

/* Shares of a cell's width: left free at each side, and for the label below. */
#define CELL_MARGIN 0.07
#define LABEL_ROOM 0.12

/* In metres, along the camera's right and down. */
typedef struct sheet {
    camera camera;
    box3 reach; /* of all poses, were they at the origin */
    vec2 cell;
    double arrow;
    size_t columns, rows;
} sheet;

static vec3 arrow_tip(const sheet *sheet, const mw_socket *socket) {
    affine frame = transform_to_affine(&socket->transform);
    return affine_point(&frame, (vec3){0, 0, -sheet->arrow});
}

static sheet measure(const mw_level *level) {
    sheet sheet = {.camera = camera_from((vec3){0.6, 1.05, 1}), .reach = BOX3_EMPTY};
    affine projection = camera_projection(&sheet.camera);
    const mw_piece *end = level->pieces + level->piece_count;
    for (const mw_piece *piece = level->pieces; piece < end; piece++)
        sheet.reach = box3_join(sheet.reach, mesh_bounds(&level->meshes[piece->mesh], &projection));
    double side = greater(greater(box3_size(sheet.reach).x, box3_size(sheet.reach).y), 1e-6);
    sheet.arrow = 0.13 * side;
    for (const mw_piece *piece = level->pieces; piece < end; piece++)
        for (size_t s = 0; s < piece->socket_count; s++)
            sheet.reach = box3_with(sheet.reach, affine_point(&projection, arrow_tip(&sheet, &piece->sockets[s])));
    vec3 size = box3_size(sheet.reach);
    sheet.cell.x = greater(size.x, greater(size.y / 1.5, side / 2)) / (1 - 2 * CELL_MARGIN);
    sheet.cell.y = size.y + sheet.cell.x * (CELL_MARGIN + LABEL_ROOM);
    double count = (double)level->piece_count;
    sheet.rows = (size_t)clamp(round(sqrt(count * sheet.cell.x / (1.5 * sheet.cell.y))), 1, count);
    sheet.columns = (level->piece_count + sheet.rows - 1) / sheet.rows;
    sheet.rows = (level->piece_count + sheet.columns - 1) / sheet.columns;
    return sheet;
}

static vec2 cell_corner(const sheet *sheet, size_t index) {
    size_t row = index / sheet->columns;
    return (vec2){(double)(index % sheet->columns) * sheet->cell.x, (double)row * sheet->cell.y};
}

/* On one ground, so that no pose throws its shadow on another. The world's origin is the sheet's top left corner.
 */
static vec3 cell_position(const sheet *sheet, size_t index) {
    const camera *camera = &sheet->camera;
    vec2 corner = cell_corner(sheet, index);
    double right = corner.x + sheet->cell.x / 2 - box3_centre(sheet->reach).x;
    double down = corner.y + sheet->cell.x * CELL_MARGIN - sheet->reach.low.y;
    vec3 nearer = vec3_cross(camera->right, (vec3){0, 1, 0});
    return vec3_add_scaled(vec3_scale(camera->right, right), nearer, -down / vec3_dot(nearer, camera->up));
}

static camera frame_sheet(const sheet *sheet, const scene *scene, int32_t longer_side) {
    camera camera = sheet->camera;
    vec2 size = {sheet->cell.x * (double)sheet->columns, sheet->cell.y * (double)sheet->rows};
    double pixels = longer_side / greater(size.x, size.y);
    camera_frame(&camera, scene, &(framing){longer_side, .longest_shape = 1});
    camera.width = (int32_t)greater(round(size.x * pixels), 1),
    camera.height = (int32_t)greater(round(size.y * pixels), 1);
    camera.scale = pixels * scene->metres;
    camera.x = vec3_dot(scene->centre, camera.right) * pixels,
    camera.y = -vec3_dot(scene->centre, camera.up) * pixels;
    return camera;
}

static vec2 pixel_of(const look *look, vec3 point) {
    vec3 place = camera_project(&look->camera,
                                vec3_scale(vec3_subtract(point, look->scene->centre), 1 / look->scene->metres));
    return (vec2){place.x, place.y};
}

static bool add_arrow(look *look, vec2 from, vec2 to, double width) {
    vec2 neck = {mix(from.x, to.x, 0.7), mix(from.y, to.y, 0.7)};
    for (int i = 0; i < 2; i++) {
        vec3 colour = colour_from_hex(&look->scene->colours, i ? SOCKET_COLOUR : EDGE_COLOUR);
        double edge = i ? 0 : width;
        TRY(overlay_add_line(&look->overlay, (pen){colour, width + edge}, from, neck) &&
            overlay_add_taper(&look->overlay, (pen){colour, 3 * width + edge}, neck, to, edge));
    }
    return true;
}

static bool annotate(const sheet *sheet, const mw_piece *piece, size_t index, look *look) {
    double pixels = look->camera.scale / look->scene->metres, width = sheet->cell.x * pixels;
    vec3 origin = vec3_from_doubles(piece->transform.position);
    for (const mw_socket *socket = piece->sockets; socket < piece->sockets + piece->socket_count; socket++)
        TRY(add_arrow(look, pixel_of(look, vec3_add(origin, vec3_from_doubles(socket->transform.position))),
                      pixel_of(look, vec3_add(origin, arrow_tip(sheet, socket))), width / 130));
    double height = lesser(0.042 * width, 0.95 * width / greater(font_width(piece->name, 1), 1));
    vec2 corner = cell_corner(sheet, index);
    corner = (vec2){corner.x * pixels + (width - font_width(piece->name, height)) / 2,
                    (corner.y + sheet->cell.y) * pixels - 0.75 * LABEL_ROOM * width};
    bool is_faulty = mw_value_find(piece->properties, piece->property_count, "fault") != NULL;
    pen pen = {colour_from_hex(&look->scene->colours, is_faulty ? FAULT_COLOUR : LABEL_COLOUR), height / 8};
    return font_add_text(&look->overlay, pen, corner, height, piece->name);
}

bool picture_write_sheet(output_set *set, const mw_level *level, const char *path) {
    arena *arena = &set->arena;
    sheet sheet = measure(level);
    mw_level spread = *level;
    mw_piece *pieces = arena_copy(arena, level->pieces, level->piece_count, sizeof *pieces);
    scene *scene;
    look look;
    TRY(picture_check_options(arena->context, &set->options, path) && pieces && ALLOCATE_RAW(arena, scene, 1));
    for (size_t i = 0; i < level->piece_count; i++)
        pieces[i].transform = transform_rigid(cell_position(&sheet, i), QUAT_IDENTITY);
    spread.pieces = pieces;
    TRY(scene_make(arena, &spread, true, scene));
    camera camera = frame_sheet(&sheet, scene, (int32_t)set->options.picture_size);
    TRY(look_daylight(arena, scene, &camera, &look));
    for (size_t i = 0; i < level->piece_count; i++) TRY(annotate(&sheet, &pieces[i], i, &look));
    sink *sink = output_set_open(set, path);
    return sink && picture_encode(arena, &look, sink);
}
