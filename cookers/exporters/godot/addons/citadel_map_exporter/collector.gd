@tool
extends RefCounted
# Walks a scene that is in the tree, in tree order, and gives what is solid to a level.

# Scripts used as types have a prefix: in a type, a game's own class_name or autoload wins over a constant.
const CitadelLevel = preload("core/level.gd")
const CitadelPhysics = preload("physics.gd")
const CitadelResources = preload("resources.gd")
const Terrain = preload("core/terrain.gd")

const EXPORT_KEY: String = "citadel_export_collision"
const SURFACE_KEY: String = "citadel_surface"
const TYPE_KEY: String = "citadel_type"
const TERRAIN_METHOD: String = "citadel_cmap_terrain"
const EXCLUDED: String = "citadel_export_collision is false"
const MOVING: String = "it belongs to a moving body"
# Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_DISABLED and CollisionObject3D.DISABLE_MODE_REMOVE.
const INHERIT: int = 0
const DISABLED: int = 4
const REMOVE: int = 0

var _level: CitadelLevel
var _root: Node
var _physics: CitadelPhysics = CitadelPhysics.new()
var _resources: CitadelResources = CitadelResources.new()


func collect(root: Node, level: CitadelLevel) -> void:
	_root = root
	_level = level
	# What a node inherits. "meshes" says whether they are solid, "not_static" why the nearest body is
	# no part of the level, "owners" which nodes hold that body's shapes, and "moves" whether a moving
	# body carries the node.
	var scope: Dictionary = {
		"excluded": false,
		"disabled": false,
		"moves": false,
		"meshes": false,
		"not_static": "",
		"owners": {},
		"surface": "",
		"physics_material": "",
	}
	var pending: Array = [[root, scope]]
	while pending.size() > 0 and level.error == "":
		var next: Array = pending.pop_back()
		var node: Node = next[0]
		scope = _scope_of(node, next[1])
		_visit(node, scope)
		for index in range(node.get_child_count() - 1, -1, -1):
			pending.append([node.get_child(index), scope])


func _scope_of(node: Node, parent: Dictionary) -> Dictionary:
	var scope: Dictionary = parent.duplicate()
	if node.has_meta(EXPORT_KEY):
		if node.get_meta(EXPORT_KEY) is bool:
			scope["excluded"] = not node.get_meta(EXPORT_KEY)
			scope["meshes"] = scope["meshes"] or not scope["excluded"]
		else:
			_level.refuse(_label(node), "its %s is not a bool; change the metadata's type" % EXPORT_KEY)
	if node.has_meta(SURFACE_KEY):
		scope["surface"] = str(node.get_meta(SURFACE_KEY))
	if node.get("process_mode") is int and node.get("process_mode") != INHERIT:
		scope["disabled"] = node.get("process_mode") == DISABLED
	if not node is Node3D or node.get("top_level"):
		scope["moves"] = false
	if node is CollisionObject3D:
		_enter_body(node as CollisionObject3D, scope)
	elif node is GridMap or (node is CSGShape3D and node.get("use_collision")):
		# These make a static body of their own, which stays when its process mode is Disabled.
		scope["not_static"] = _why_not_static(node, scope, false)
	return scope


func _why_not_static(node: Node, scope: Dictionary, is_removed: bool) -> String:
	if node.has_meta(EXPORT_KEY) and not scope["excluded"]:
		return ""
	if scope["moves"]:
		return MOVING
	if is_removed:
		return "its process mode is Disabled"
	return "it is in no collision layer" if node.get("collision_layer") == 0 else ""


func _enter_body(body: CollisionObject3D, scope: Dictionary) -> void:
	scope["meshes"] = true
	scope["physics_material"] = ""
	if body is Area3D:
		scope["not_static"] = "it belongs to an area"
	elif body is AnimatableBody3D or not body is StaticBody3D:
		scope["not_static"] = MOVING
		scope["moves"] = true
	else:
		scope["not_static"] = _why_not_static(body, scope, scope["disabled"] and body.get("disable_mode") == REMOVE)
		scope["physics_material"] = CitadelResources.name_of((body as StaticBody3D).physics_material_override)
	# Shape owners also cover CollisionPolygon3D, and shapes that a script gave to the body itself.
	var owners: Dictionary = {}
	var parts: Array = []
	for id in body.get_shape_owners():
		var holder: Node = body.shape_owner_get_owner(id) as Node
		if holder == null or holder.get_parent() != body or holder is CollisionObject3D:
			holder = body
		owners[holder] = owners.get(holder, []) + [id]
		if body.shape_owner_get_shape_count(id) > 0:
			scope["meshes"] = false
		if not body.is_shape_owner_disabled(id):
			for index in range(body.shape_owner_get_shape_count(id)):
				parts.append([body.shape_owner_get_shape(id, index), body.shape_owner_get_transform(id)])
	scope["owners"] = owners
	scope["place"] = _physics.of_body(body.global_transform, parts)
	scope["body"] = body


func _visit(node: Node, scope: Dictionary) -> void:
	if scope["owners"].has(node):
		for id in scope["owners"][node]:
			_add_shape_owner(node, id, scope)
	elif node is CollisionShape3D or node is CollisionPolygon3D:
		_level.leave_out(_label(node), "its parent is not a body")
	if node is SoftBody3D:
		_level.leave_out(_label(node), "it is a moving body")
	elif node is MeshInstance3D:
		if scope["meshes"] and _is_kept(node, scope):
			_add_mesh(node as Node3D, (node as MeshInstance3D).mesh, (node as Node3D).global_transform, scope)
	elif node is MultiMeshInstance3D and scope["meshes"]:
		_level.leave_out(_label(node), "a MultiMesh is not read; give its instances collision shapes")
	elif node is CSGShape3D:
		_add_csg(node as CSGShape3D, scope)
	elif node is GridMap and _is_kept(node, scope):
		_add_grid_map(node as GridMap, scope)
	elif node is Marker3D:
		_add_marker(node as Node3D)
	elif node is InstancePlaceholder and _is_kept(node, scope):
		_level.refuse(_label(node), "only the editor loads a placeholder; export from there, or turn off Load as Placeholder")
	if node.has_method(TERRAIN_METHOD):
		if _is_kept(node, scope):
			_add_terrain(node, scope)
	elif _is_add_on_terrain(node):
		_level.leave_out(_label(node), "an add-on's terrain is read only through %s()" % TERRAIN_METHOD)


# These give their collision straight to the physics server, where no node shows it.
func _is_add_on_terrain(node: Node) -> bool:
	var attached: Script = node.get_script()
	if attached != null and attached.resource_path.get_file() == "hterrain.gd":
		return true
	return node.get_class() in ["Terrain3D", "MTerrain", "VoxelTerrain", "VoxelLodTerrain"]


func _is_kept(node: Node, scope: Dictionary) -> bool:
	var reason: String = EXCLUDED if scope["excluded"] else scope["not_static"]
	if reason != "":
		_level.leave_out(_label(node), reason)
	return reason == ""


func _add_shape_owner(node: Node, id: int, scope: Dictionary) -> void:
	var body: CollisionObject3D = scope["body"]
	if not _is_kept(node, scope):
		return
	if body.is_shape_owner_disabled(id):
		_level.leave_out(_label(node), "it is disabled")
		return
	if body.shape_owner_get_shape_count(id) == 0:
		_level.leave_out(_label(node), "it has no shape")
	for index in range(body.shape_owner_get_shape_count(id)):
		var part: Array = [body.shape_owner_get_shape(id, index), body.shape_owner_get_transform(id)]
		_add_shape(_label(node), part, scope["place"], _surface(scope, null))


# "part" is a shape and its transform in the body.
func _add_shape(label: String, part: Array, body: Transform3D, surface: String) -> void:
	var shape: Shape3D = part[0]
	var place: Transform3D = body * _physics.of_shape(shape, part[1])
	var geometry: Dictionary = _resources.of_shape(shape)
	if geometry.size() == 0:
		_level.leave_out(label, "a %s has no triangles; use a box" % shape.get_class())
	else:
		_level.add(label, geometry, place.basis, place.origin, surface)


func _add_mesh(node: Node3D, mesh: Mesh, place: Transform3D, scope: Dictionary) -> void:
	if mesh == null or mesh.get_surface_count() == 0:
		_level.leave_out(_label(node), "it has no mesh")
		return
	var surfaces: Array = _resources.of_mesh(mesh)
	for index in range(surfaces.size()):
		var material: Material = (node as GeometryInstance3D).material_override
		if material == null and node is MeshInstance3D:
			material = (node as MeshInstance3D).get_surface_override_material(index)
		if material == null:
			material = mesh.surface_get_material(index)
		_level.add(_label(node), surfaces[index], place.basis, place.origin, _surface(scope, material))


func _add_csg(csg: CSGShape3D, scope: Dictionary) -> void:
	if not csg.is_root_shape() or not _is_kept(csg, scope):
		return
	var built: Array = csg.get_meshes()
	if not csg.use_collision and not scope["meshes"]:
		_level.leave_out(_label(csg), "its Use Collision is off")
	elif built.size() < 2:
		_level.refuse(_label(csg), "Godot has not built this CSG shape; repair it, or exclude it with %s" % EXPORT_KEY)
	else:
		_add_mesh(csg, built[1], _physics.of_body(csg.global_transform, []), scope)


func _add_grid_map(grid: GridMap, scope: Dictionary) -> void:
	var label: String = _label(grid)
	var library: MeshLibrary = grid.mesh_library
	if library == null:
		_level.leave_out(label, "it has no mesh library")
		return
	var surface: String = scope["surface"] if scope["surface"] != "" else CitadelResources.name_of(grid.physics_material)
	var shapes_of_item: Dictionary = {}
	for known in library.get_item_list():
		shapes_of_item[known] = library.get_item_shapes(known)
	var bare_cells: Dictionary = {}
	# Godot lists cells in the order in which they were painted.
	var cells: Array = grid.get_used_cells()
	cells.sort()
	# Each octant is a body.
	var octants: Dictionary = {}
	for cell in cells:
		var item: int = grid.get_cell_item(cell)
		var shapes: Array = shapes_of_item.get(item, [])
		if shapes.size() == 0:
			bare_cells[item] = bare_cells.get(item, 0) + 1
		var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var place: Transform3D = Transform3D(basis, grid.map_to_local(cell))
		var octant: Vector3 = (Vector3(cell.x, cell.y, cell.z) / grid.cell_octant_size).floor()
		octants[octant] = octants.get(octant, [])
		for index in range(0, shapes.size(), 2):
			octants[octant].append([shapes[index], place * shapes[index + 1], cell])
	for parts in octants.values():
		var body: Transform3D = _physics.of_body(grid.global_transform, parts)
		for part in parts:
			_add_shape("%s cell %s" % [label, part[2]], part, body, surface)
	for bare in bare_cells:
		_level.leave_out(label, "item %d, in %d cells, has no collision shape" % [bare, bare_cells[bare]])


func _add_terrain(node: Node, scope: Dictionary) -> void:
	var provider: Script = node.get_script()
	if Engine.is_editor_hint() and provider != null and not provider.is_tool():
		_level.refuse(_label(node), "the editor cannot call its %s(); make its script a tool script" % TERRAIN_METHOD)
		return
	var field: Variant = node.call(TERRAIN_METHOD)
	if not field is Dictionary or not node is Node3D:
		_level.refuse(_label(node), "%s() must be on a Node3D and return a Dictionary" % TERRAIN_METHOD)
		return
	var place: Transform3D = (node as Node3D).global_transform
	var geometry: Dictionary = Terrain.provided(field, CitadelLevel.MAX_TRIANGLES)
	_level.add(_label(node), geometry, place.basis, place.origin, _surface(scope, null))


func _add_marker(node: Node3D) -> void:
	var place: Transform3D = node.global_transform
	if not _level.accepts_transform(_label(node), place.basis, place.origin):
		return
	var properties: Dictionary = {}
	for meta in node.get_meta_list():
		var key: String = str(meta)
		var value: Variant = node.get_meta(meta)
		if key.begins_with("_") or key in [EXPORT_KEY, SURFACE_KEY, TYPE_KEY]:
			continue
		if value is String or value is StringName:
			properties[key] = str(value)
		elif value is bool or value is int or value is float:
			properties[key] = value
	var turn: Quaternion = place.basis.get_rotation_quaternion()
	_level.add_marker(_label(node), {
		"name": str(node.name),
		"type": str(node.get_meta(TYPE_KEY)) if node.has_meta(TYPE_KEY) else "",
		"position": place.origin,
		"rotation": [turn.x, turn.y, turn.z, turn.w],
		"properties": properties,
	})


func _surface(scope: Dictionary, material: Material) -> String:
	if scope["surface"] != "":
		return scope["surface"]
	return scope["physics_material"] if scope["physics_material"] != "" else CitadelResources.name_of(material)


func _label(node: Node) -> String:
	return str(node.name) if node == _root else str(_root.get_path_to(node))
