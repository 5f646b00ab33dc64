/* What a program that was compiled against release 0.1 for a 64-bit system has built into it. */
#include <mapwright/search.h>
#include <mapwright/taste.h>

#define HOLD(facts) _Static_assert(sizeof(void *) != 8 || (facts), "programs that were built for 0.1 would break")
#define AT(field, offset, size) (offsetof(TYPE, field) == (offset) && sizeof(((TYPE *)0)->field) == (size))

/* NOLINTBEGIN(misc-redundant-expression) */
#define TYPE mw_error
HOLD(sizeof(TYPE) == 1024 && AT(status, 0, 4) && AT(message, 4, 1020));
#undef TYPE
#define TYPE mw_allocator
HOLD(sizeof(TYPE) == 24 && AT(allocate, 0, 8) && AT(release, 8, 8) && AT(user, 16, 8));
#undef TYPE
#define TYPE mw_reader
HOLD(sizeof(TYPE) == 24 && AT(open, 0, 8) && AT(close, 8, 8) && AT(user, 16, 8));
#undef TYPE
#define TYPE mw_call
HOLD(AT(size, 0, 8) && AT(allocator, 8, 24) && AT(reader, 32, 24) && AT(progress, 56, 8) && AT(warning, 64, 8) &&
     AT(user, 72, 8) && AT(settings, 80, 8) && AT(setting_count, 88, 8) && AT(threads, 96, 4) &&
     AT(parts, 100, 4) && AT(max_memory, 104, 8) && AT(max_file_size, 112, 8) && AT(max_pieces, 120, 8) &&
     AT(accept_changed_assets, 128, 8));
#undef TYPE
#define TYPE mw_transform
HOLD(sizeof(TYPE) == 80 && AT(position, 0, 24) && AT(rotation, 24, 32) && AT(scale, 56, 24));
#undef TYPE
#define TYPE mw_value
HOLD(sizeof(TYPE) == 24 && AT(name, 0, 8) && AT(number, 8, 8) && AT(text, 16, 8));
#undef TYPE
#define TYPE mw_image
HOLD(sizeof(TYPE) == 32 && AT(name, 0, 8) && AT(mime_type, 8, 8) && AT(data, 16, 8) && AT(size, 24, 8));
#undef TYPE
#define TYPE mw_texture
HOLD(sizeof(TYPE) == 32 && AT(image, 0, 4) && AT(mag_filter, 4, 4) && AT(min_filter, 8, 4) && AT(wrap_s, 12, 4) &&
     AT(wrap_t, 16, 4) && AT(extensions, 24, 8));
#undef TYPE
#define TYPE mw_material
HOLD(sizeof(TYPE) == 104 && AT(name, 0, 8) && AT(base_color, 8, 16) && AT(emissive, 24, 12) &&
     AT(metallic, 36, 4) && AT(roughness, 40, 4) && AT(alpha_cutoff, 44, 4) && AT(alpha_mode, 48, 4) &&
     AT(double_sided, 52, 1) && AT(base_color_texture, 56, 4) && AT(normal_texture, 60, 4) &&
     AT(emissive_texture, 64, 4) && AT(base_color_uv_set, 68, 4) && AT(base_color_uv_transform, 72, 24) &&
     AT(json, 96, 8));
#undef TYPE
#define TYPE mw_attribute
HOLD(sizeof(TYPE) == 24 && AT(name, 0, 8) && AT(values, 8, 8) && AT(components, 16, 4));
#undef TYPE
#define TYPE mw_primitive
HOLD(sizeof(TYPE) == 72 && AT(topology, 0, 4) && AT(material, 4, 4) && AT(vertex_count, 8, 8) &&
     AT(positions, 16, 8) && AT(normals, 24, 8) && AT(tangents, 32, 8) && AT(attributes, 40, 8) &&
     AT(attribute_count, 48, 8) && AT(indices, 56, 8) && AT(index_count, 64, 8));
#undef TYPE
#define TYPE mw_mesh
HOLD(sizeof(TYPE) == 24 && AT(name, 0, 8) && AT(primitives, 8, 8) && AT(primitive_count, 16, 8));
#undef TYPE
#define TYPE mw_bone
HOLD(sizeof(TYPE) == 96 && AT(name, 0, 8) && AT(parent, 8, 4) && AT(transform, 16, 80));
#undef TYPE
#define TYPE mw_socket
HOLD(sizeof(TYPE) == 104 && AT(name, 0, 8) && AT(type, 8, 8) && AT(transform, 16, 80) && AT(piece, 96, 4) &&
     AT(socket, 100, 4));
#undef TYPE
#define TYPE mw_piece
HOLD(sizeof(TYPE) == 176 && AT(id, 0, 8) && AT(kind, 8, 8) && AT(name, 16, 8) && AT(transform, 24, 80) &&
     AT(mesh, 104, 4) && AT(collider, 108, 4) && AT(bones, 112, 8) && AT(bone_count, 120, 8) &&
     AT(sockets, 128, 8) && AT(socket_count, 136, 8) && AT(dials, 144, 8) && AT(dial_count, 152, 8) &&
     AT(properties, 160, 8) && AT(property_count, 168, 8));
#undef TYPE
#define TYPE mw_waypoint
HOLD(sizeof(TYPE) == 80 && AT(position, 0, 24) && AT(forward, 24, 24) && AT(up, 48, 24) && AT(piece, 72, 4));
#undef TYPE
#define TYPE mw_route
HOLD(sizeof(TYPE) == 40 && AT(name, 0, 8) && AT(waypoints, 8, 8) && AT(waypoint_count, 16, 8) &&
     AT(length, 24, 8) && AT(is_closed, 32, 1));
#undef TYPE
#define TYPE mw_navmesh_tile
HOLD(sizeof(TYPE) == 32 && AT(x, 0, 4) && AT(z, 4, 4) && AT(data, 8, 8) && AT(size, 16, 8) && AT(revision, 24, 8));
#undef TYPE
#define TYPE mw_navmesh
HOLD(AT(radius, 0, 8) && AT(height, 8, 8) && AT(climb, 16, 8) && AT(tile_size, 24, 8) && AT(max_tiles, 32, 4) &&
     AT(max_polygons, 36, 4) && AT(tiles, 40, 8) && AT(tile_count, 48, 8) && AT(revision, 56, 8));
#undef TYPE
#define TYPE mw_layer
HOLD(sizeof(TYPE) == 24 && AT(name, 0, 8) && AT(color, 8, 12));
#undef TYPE
#define TYPE mw_height_field
HOLD(AT(columns, 0, 4) && AT(rows, 4, 4) && AT(origin, 8, 24) && AT(size, 32, 24) && AT(sea_level, 56, 8) &&
     AT(heights, 64, 8) && AT(normals, 72, 8) && AT(weights, 80, 8) && AT(layers, 88, 8) &&
     AT(layer_count, 96, 8) && AT(lattice, 104, 8) && AT(lattice_columns, 112, 4) && AT(lattice_rows, 116, 4) &&
     AT(changed, 120, 16) && AT(colors, 136, 8) && AT(stage, 144, 8));
#undef TYPE
#define TYPE mw_failure
HOLD(sizeof(TYPE) == 40 && AT(position, 0, 24) && AT(cause, 24, 8) && AT(count, 32, 8));
#undef TYPE
#define TYPE mw_level
HOLD(AT(generator, 0, 8) && AT(seed, 8, 8) && AT(hash, 16, 8) && AT(parts, 24, 4) && AT(plan_seconds, 32, 8) &&
     AT(build_seconds, 40, 8) && AT(metrics, 48, 8) && AT(metric_count, 56, 8) && AT(pieces, 64, 8) &&
     AT(piece_count, 72, 8) && AT(meshes, 80, 8) && AT(mesh_count, 88, 8) && AT(materials, 96, 8) &&
     AT(material_count, 104, 8) && AT(textures, 112, 8) && AT(texture_count, 120, 8) && AT(images, 128, 8) &&
     AT(image_count, 136, 8) && AT(routes, 144, 8) && AT(route_count, 152, 8) && AT(navmesh, 160, 8) &&
     AT(height_field, 168, 8) && AT(tile_map, 176, 8) && AT(roads, 184, 8) && AT(code, 192, 8) &&
     AT(failures, 200, 8) && AT(failure_count, 208, 8));
#undef TYPE
#define TYPE mw_output
HOLD(AT(size, 0, 8) && AT(view, 8, 4) && AT(picture_size, 12, 4) && AT(write, 16, 8) && AT(user, 24, 8) &&
     AT(overlays, 32, 4) && AT(instancing, 36, 4) && AT(engine, 40, 8));
#undef TYPE
#define TYPE mw_finding
HOLD(sizeof(TYPE) == 56 && AT(severity, 0, 4) && AT(rule, 8, 8) && AT(message, 16, 8) && AT(id, 24, 8) &&
     AT(position, 32, 24));
#undef TYPE
#define TYPE mw_report
HOLD(AT(fault_count, 0, 8) && AT(findings, 8, 8) && AT(finding_count, 16, 8) && AT(tile_map, 24, 8) &&
     AT(traps, 32, 8) && AT(trap_moves, 40, 8) && AT(reach, 48, 8));
#undef TYPE
#define TYPE mw_batch_row
HOLD(AT(seed, 0, 8) && AT(error, 8, 8) && AT(level, 16, 8) && AT(check_seconds, 24, 8) && AT(plan_seconds, 32, 8) &&
     AT(build_seconds, 40, 8) && AT(sweep, 48, 8) && AT(had_level, 56, 1) && AT(is_recalled, 57, 1));
#undef TYPE
#define TYPE mw_batch
HOLD(AT(size, 0, 8) && AT(first_seed, 8, 8) && AT(last_seed, 16, 8) && AT(paths, 24, 8) && AT(path_count, 32, 8) &&
     AT(output, 40, 8) && AT(row, 48, 8) && AT(user, 56, 8) && AT(check, 64, 8) && AT(sweeps, 72, 8) &&
     AT(sweep_count, 80, 8) && AT(shard, 88, 8) && AT(shard_count, 96, 8) && AT(journal, 104, 8) &&
     AT(compare, 112, 8) && AT(allow_gaps, 120, 8));
#undef TYPE
#define TYPE mw_path_query
HOLD(AT(size, 0, 8) && AT(from, 8, 24) && AT(to, 32, 24) && AT(reach, 56, 8) && AT(shut_gates, 64, 8) &&
     AT(shut_gate_count, 72, 8));
#undef TYPE
#define TYPE mw_path
HOLD(AT(points, 0, 8) && AT(point_count, 8, 8) && AT(length, 16, 8));
#undef TYPE
#define TYPE mw_curve
HOLD(sizeof(TYPE) == 112 && AT(points, 0, 64) && AT(heights, 64, 16) && AT(grades, 80, 16) && AT(length, 96, 8) &&
     AT(structure, 104, 4));
#undef TYPE
#define TYPE mw_lane
HOLD(sizeof(TYPE) == 80 && AT(road, 0, 4) && AT(number, 4, 4) && AT(type, 8, 4) && AT(signal, 12, 4) &&
     AT(joins, 16, 8) && AT(width, 24, 8) && AT(offset, 32, 8) && AT(length, 40, 8) && AT(next, 48, 8) &&
     AT(next_count, 56, 8) && AT(points, 64, 8) && AT(point_count, 72, 8));
#undef TYPE
#define TYPE mw_road
HOLD(sizeof(TYPE) == 56 && AT(curves, 0, 8) && AT(curve_count, 8, 4) && AT(type, 12, 4) && AT(junction, 16, 4) &&
     AT(ends, 20, 8) && AT(first_lane, 28, 4) && AT(lane_count, 32, 4) && AT(length, 40, 8) &&
     AT(speed_limit, 48, 8));
#undef TYPE
#define TYPE mw_arm
HOLD(sizeof(TYPE) == 8 && AT(road, 0, 4) && AT(end, 4, 4));
#undef TYPE
#define TYPE mw_junction
HOLD(sizeof(TYPE) == 48 && AT(position, 0, 24) && AT(type, 24, 4) && AT(arm_count, 28, 4) && AT(arms, 32, 8) &&
     AT(first_road, 40, 4) && AT(road_count, 44, 4));
#undef TYPE
#define TYPE mw_signal
HOLD(sizeof(TYPE) == 64 && AT(position, 0, 24) && AT(cycle, 24, 8) && AT(green, 32, 16) && AT(junction, 48, 4) &&
     AT(arm, 52, 8));
#undef TYPE
#define TYPE mw_lane_place
HOLD(sizeof(TYPE) == 64 && AT(position, 0, 24) && AT(forward, 24, 24) && AT(along, 48, 8) && AT(lane, 56, 4));
#undef TYPE
#define TYPE mw_road_network
HOLD(AT(roads, 0, 8) && AT(road_count, 8, 8) && AT(street_count, 16, 8) && AT(lanes, 24, 8) &&
     AT(lane_count, 32, 8) && AT(junctions, 40, 8) && AT(junction_count, 48, 8) && AT(signals, 56, 8) &&
     AT(signal_count, 64, 8) && AT(spawns, 72, 8) && AT(spawn_count, 80, 8) && AT(kerb_height, 88, 8) &&
     AT(index, 96, 8));
#undef TYPE
#define TYPE mw_drive
HOLD(AT(lanes, 0, 8) && AT(lane_count, 8, 8) && AT(length, 16, 8));
#undef TYPE
#define TYPE mw_search_state
HOLD(AT(evaluations, 0, 8) && AT(failures, 8, 8) && AT(kept, 16, 8) && AT(best, 24, 8) && AT(score, 32, 8) &&
     AT(settings, 40, 8) && AT(setting_count, 48, 8) && AT(seconds, 56, 8) && AT(working_seconds, 64, 8) &&
     AT(has_new_best, 72, 1) && AT(is_final, 73, 1));
#undef TYPE
#define TYPE mw_search
HOLD(AT(size, 0, 8) && AT(budget, 8, 8) && AT(seed, 16, 8) && AT(objective, 24, 8) && AT(score, 32, 8) &&
     AT(report, 40, 8) && AT(user, 48, 8) && AT(diverse, 56, 16) && AT(from, 72, 8) && AT(paths, 80, 8) &&
     AT(path_count, 88, 8) && AT(output, 96, 8) && AT(minimize, 104, 4) && AT(population, 108, 4) &&
     AT(cells, 112, 4) && AT(pick, 116, 4));
#undef TYPE
#define TYPE mw_examples
HOLD(AT(size, 0, 8) && AT(good, 8, 8) && AT(good_count, 16, 8) && AT(bad, 24, 8) && AT(bad_count, 32, 8) &&
     AT(use_metrics, 40, 8));
#undef TYPE
#define TYPE mw_taste_cue
HOLD(sizeof(TYPE) == 24 && AT(name, 0, 8) && AT(weight, 8, 8) && AT(is_distance, 16, 1));
#undef TYPE
#define TYPE mw_learnt
HOLD(AT(generator, 0, 8) && AT(good_count, 8, 8) && AT(bad_count, 16, 8) && AT(good_right, 24, 8) &&
     AT(bad_right, 32, 8) && AT(folds, 40, 4) && AT(accuracy, 48, 8) && AT(baseline, 56, 8) &&
     AT(beats_chance, 64, 1) && AT(cues, 72, 8) && AT(cue_count, 80, 8));
#undef TYPE
#define TYPE mw_tile_box
HOLD(sizeof(TYPE) == 16 && AT(x, 0, 4) && AT(y, 4, 4) && AT(width, 8, 4) && AT(height, 12, 4));
#undef TYPE
#define TYPE mw_tile_object
HOLD(sizeof(TYPE) == 40 && AT(id, 0, 8) && AT(type, 8, 8) && AT(name, 16, 8) && AT(box, 24, 16));
#undef TYPE
#define TYPE mw_tile_room
HOLD(sizeof(TYPE) == 56 && AT(id, 0, 8) && AT(box, 8, 16) && AT(entrance, 24, 16) && AT(exit, 40, 16));
#undef TYPE
#define TYPE mw_tile_map
HOLD(AT(columns, 0, 4) && AT(rows, 4, 4) && AT(tiles, 8, 8) && AT(objects, 16, 8) && AT(object_count, 24, 8) &&
     AT(rooms, 32, 8) && AT(room_count, 40, 8) && AT(movement, 48, 4) && AT(jump_height, 52, 4) &&
     AT(jump_distance, 56, 4) && AT(solution, 64, 8));
#undef TYPE

HOLD(MW_OK == 0 && MW_ERROR_RULES == 1 && MW_ERROR_CHECK == 2 && MW_ERROR_INPUT == 3 && MW_ERROR_IO == 4 &&
     MW_ERROR_USAGE == 5 && MW_ERROR_MEMORY == 6 && MW_ERROR_LIMIT == 7 && MW_ERROR_CANCELLED == 8);
HOLD(MW_ALPHA_OPAQUE == 0 && MW_ALPHA_MASK == 1 && MW_ALPHA_BLEND == 2);
HOLD(MW_POINTS == 1 && MW_LINES == 2 && MW_TRIANGLES == 3);
HOLD(MW_VIEW_TOP == 0 && MW_VIEW_ISO == 1);
HOLD(MW_ENGINE_ANY == 0 && MW_ENGINE_GODOT == 1 && MW_ENGINE_UNITY == 2 && MW_ENGINE_UNREAL == 3);
HOLD(MW_SEVERITY_NOTE == 0 && MW_SEVERITY_WARNING == 1 && MW_SEVERITY_FAULT == 2);
HOLD(MW_DESCRIPTION_TEXT == 0 && MW_DESCRIPTION_JSON_SCHEMA == 1 && MW_DESCRIPTION_MARKDOWN == 2);
HOLD(MW_ON_GROUND == 0 && MW_BRIDGE == 1 && MW_TUNNEL == 2);
HOLD(MW_LANE_DRIVING == 0 && MW_LANE_SIDEWALK == 1);
HOLD(MW_ROAD_STREET == 0 && MW_ROAD_AVENUE == 1 && MW_ROAD_RING == 2 && MW_ROAD_CORNER == 3 && MW_ROAD_AHEAD == 4 &&
     MW_ROAD_LEFT_TURN == 5 && MW_ROAD_RIGHT_TURN == 6 && MW_ROAD_U_TURN == 7);
HOLD(MW_JUNCTION_PLAIN == 0 && MW_JUNCTION_DEAD_END == 1 && MW_JUNCTION_ROUNDABOUT == 2);
HOLD(MW_TILE_OPEN == 0 && MW_TILE_SOLID == 1 && MW_TILE_LAVA == 2 && MW_TILE_SPIKES == 3);
HOLD(MW_MOVEMENT_FLIP == 0 && MW_MOVEMENT_JUMP == 1);
HOLD(MW_PART_MESHES == 1 && MW_PART_COLLIDERS == 2 && MW_PART_BONES == 4 && MW_PART_NAVMESH == 8 &&
     MW_PART_HEIGHTS == 16 && MW_PART_NORMALS == 32 && MW_PART_LAYERS == 64 && MW_PART_SCATTER == 128 &&
     MW_PART_COLORS == 256 && MW_PART_CHUNKS == 512 && MW_PART_LANES == 1024 && MW_PART_ROADS == 2048 &&
     MW_PART_FAILURES == 4096 && MW_PART_ALL == 4294967295);
HOLD(MW_OVERLAY_ROOMS == 1 && MW_OVERLAY_SOLUTION == 2);
HOLD(MW_REACH_DOWN == 1 && MW_REACH_UP == 2 && MW_REACH_SURE == 4);
/* NOLINTEND(misc-redundant-expression) */
