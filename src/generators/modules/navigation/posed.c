#include "generators/modules/navigation/posed.h"

bool posed_allocate(arena *arena, const kit *kit, posed *posed) {
    *posed = (struct posed){0};
    for (int i = 0; i < 2; i++)
        TRY(body_allocate(arena, kit->sizes.points[i], kit->sizes.boxes[i], &posed->bodies[i]));
    return pose_allocate(arena, &kit->sizes, &posed->pose);
}

void posed_set(posed *posed, const kit *kit, const placement *placement) {
    posed->placement = placement;
    posed->piece = &kit->pieces[placement->piece];
    posed->transform = affine_rigid(placement->position, placement->rotation);
    posed->has_palette = posed->has_body[0] = posed->has_body[1] = false;
    pose_dials(&posed->pose, posed->piece, placement->dials);
    pose_twist(&posed->pose, placement->twists);
}

static body *skinned(posed *posed, int which, const hull *hull) {
    if (!posed->has_palette) pose_palette(&posed->pose, &posed->transform);
    if (!posed->has_body[which]) pose_body(&posed->pose, hull, posed->transform.origin, &posed->bodies[which]);
    posed->has_palette = posed->has_body[which] = true;
    return &posed->bodies[which];
}

body *posed_visible(posed *posed) {
    return skinned(posed, 0, &posed->piece->visible.hull);
}

body *posed_collider(posed *posed) {
    return skinned(posed, 1, &posed->piece->collider.hull);
}

body *posed_walked(posed *posed) {
    return piece_walked_hull(posed->piece) == &posed->piece->visible.hull ? posed_visible(posed)
                                                                          : posed_collider(posed);
}

box3 posed_bounds(posed *posed) {
    return box3_join(posed_visible(posed)->bounds, posed_walked(posed)->bounds);
}
