# Reads job.json, which maps each imported file to the rays and paths to try in it, and writes found.json.
extends SceneTree


func vector(list):
	return Vector3(list[0], list[1], list[2])


func listed(point):
	return [point.x, point.y, point.z]


func describe(node, found):
	var entry = {"name": node.name, "class": node.get_class(), "position": listed(node.global_transform.origin)}
	if node is StaticBody:
		entry["triangles"] = node.get_child(0).shape.get_faces().size() / 3
	if node is MeshInstance:
		entry["has_normals"] = true
		for surface in node.mesh.get_surface_count():
			if not node.mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_NORMAL:
				entry["has_normals"] = false
	found.append(entry)
	for child in node.get_children():
		describe(child, found)


# Where a ray straight down from each point lands, or null.
func drop(space, points):
	var hits = []
	for point in points:
		var hit = space.intersect_ray(vector(point), vector(point) + Vector3.DOWN * 1000)
		hits.append(hit.position.y if hit else null)
	return hits


func examine(file, job):
	var navigation = Navigation.new()
	var level = load("res://" + file).instance()
	navigation.add_child(level)
	root.add_child(navigation)
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var found = {"nodes": [], "hits": drop(root.world.direct_space_state, job.get("rays", [])), "paths": []}
	for child in level.get_children():
		describe(child, found["nodes"])
	for ends in job.get("paths", []):
		var path = []
		for point in navigation.get_simple_path(vector(ends[0]), vector(ends[1])):
			path.append(listed(point))
		found["paths"].append(path)
	navigation.free()
	return found


func _initialize():
	yield(self, "idle_frame")
	var file = File.new()
	file.open("res://job.json", File.READ)
	var jobs = parse_json(file.get_as_text())
	var found = {}
	for name in jobs:
		found[name] = yield(examine(name, jobs[name]), "completed")
	file.open("res://found.json", File.WRITE)
	file.store_string(to_json(found))
	file.close()
	quit()
