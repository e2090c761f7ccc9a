extends "suite.gd"

const EXPORT = "citadel_export_collision"
const SURFACE = "citadel_surface"


class Provider:
	extends Spatial
	var field

	func citadel_cmap_terrain():
		return field


# Godot 3 has neither property.
class Switchable:
	extends StaticBody
	var process_mode = 0
	var disable_mode = 0


func body(title, metadata = {}):
	return node(scene, StaticBody.new(), title, Vector3.ZERO, metadata)


func named(resource, title):
	return with(resource, {"resource_name": title})


func test_the_shared_scene():
	collider(body("Floor", {SURFACE: "Stone"}), box(Vector3(10, 0.5, 10)), "Shape", Vector3(5, -0.25, 5))
	var wall = with(body("Wall"), {"transform": Transform(Basis().scaled(Vector3(-1, 1, 1)), Vector3(7, 0, 4))})
	node(wall, cube(Vector3(6, 2.5, 0.3)), "Mesh", Vector3(4, 1.25, 0)).mesh.material = named(SpatialMaterial.new(), "Brick")
	var stairs = with(body("Stairs"), {"physics_material_override": named(PhysicsMaterial.new(), "Wood")})
	for step in 5:
		var size = Vector3(2 - 0.4 * step, 0.7 + 0.2 * step, 3)
		collider(stairs, box(size), "Step%d" % step, Vector3(10 + 0.4 * step, -0.5, 6) + size / 2)
	var heights = PoolRealArray()
	var holes = PoolByteArray()
	for z in range(2, 11):
		for x in range(12, 21):
			heights.append(1 + 0.05 * (x - 12) + 0.01 * (z - 6))
			if x < 20 and z < 10:
				holes.append(int(x >= 15 and x < 17 and z >= 6))
	var terrain = node(scene, Provider.new(), "Terrain", Vector3(12, 0, 2), {SURFACE: "Grass"})
	terrain.field = {"width": 9, "depth": 9, "size": Vector3(8, 0, 8), "heights": heights, "holes": holes}
	node(scene, Position3D.new(), "spawn", Vector3(2, 0, 1))
	node(scene, Position3D.new(), "goal", Vector3(19, 1.37, 8))
	var map = exported("shared.map")
	says(map["report"], "Exported %d triangles" % (7 * 12 + 2 * 56))
	same(map["names"], ["", "Stone", "Brick", "Wood", "Grass"])
	near(map["high"], Vector3(20, 2.5, 10))
	same(exported()["bytes"], map["bytes"])


func test_every_shape():
	var holder = collider(body("Body"), null)
	var corners = PoolVector3Array([Vector3.ZERO, Vector3(1, 0, 0), Vector3(0, 2, 0), Vector3(0, 0, 3)])
	for case in [
		[box(Vector3(2, 4, 6)), Vector3(1, 2, 3)],
		[with(SphereShape.new(), {"radius": 2}), Vector3(2, 2, 2)],
		[with(CapsuleShape.new(), {"radius": 1, "height": 6}), Vector3(1, 3, 1)],
		[with(CylinderShape.new(), {"radius": 2, "height": 1}), Vector3(2, 0.5, 2)],
		[with(ConvexPolygonShape.new(), {"points": corners}), Vector3(1, 2, 3)],
		[with(ConcavePolygonShape.new(), {"data": PoolVector3Array([corners[1], corners[2], corners[3]])}), Vector3(1, 2, 3)],
		[with(HeightMapShape.new(), {"map_width": 3, "map_data": PoolRealArray([0, 0, 0, 0, 0, 4])}), Vector3(1, 4, 0.5)],
	]:
		holder.shape = case[0]
		near(exported()["high"], case[1])


func test_a_collision_polygon():
	var outline = PoolVector2Array([Vector2(0, 0), Vector2(2, 0), Vector2(2, 1), Vector2(1, 1), Vector2(1, 2), Vector2(0, 2)])
	node(body("Body"), with(CollisionPolygon.new(), {"polygon": outline, "depth": 2}), "Polygon")
	near(exported()["volume"], 6.0)


func test_meshes_are_solid_without_shapes_or_when_asked():
	var shaped = body("Shaped")
	collider(shaped, box())
	node(shaped, cube(Vector3.ONE * 9), "Look")
	node(scene, cube(Vector3.ONE * 9), "Scenery")
	node(body("Bare"), cube(Vector3(2, 1, 1)), "Mesh").scale = Vector3(-1, 1, 1)
	var props = node(scene, Spatial.new(), "Props", Vector3.ZERO, {EXPORT: true})
	node(props, cube(Vector3(4, 1, 1)), "Crate")
	var off = node(props, cube(Vector3.ONE * 9), "Off", Vector3.ZERO, {EXPORT: false})
	node(off, cube(Vector3(8, 1, 1)), "On", Vector3.ZERO, {EXPORT: true})
	var map = exported()
	near(map["volume"], 15.0)
	says(map["report"], "Left out Props/Off: citadel_export_collision is false")


func test_what_is_left_out_is_listed():
	var solid = body("Solid")
	collider(solid, box())
	collider(solid, box(), "Off").disabled = true
	collider(solid, null, "Blank")
	collider(solid, PlaneShape.new(), "Endless")
	collider(scene, box(), "Stray")
	collider(body("Hidden", {EXPORT: false}), box())
	collider(node(scene, Area.new(), "Trigger"), box())
	collider(node(scene, RigidBody.new(), "Barrel"), box())
	collider(node(scene, AnimatableBody3D.new(), "Lift"), box())
	node(scene, CSGBox.new(), "Sketch")
	node(solid, MultiMeshInstance.new(), "Grass", Vector3.ZERO, {EXPORT: true})
	var add_on = with(GDScript.new(), {"source_code": "extends Spatial\n", "resource_path": "res://hterrain.gd"})
	same(add_on.reload(), OK)
	node(scene, Spatial.new(), "Hills").set_script(add_on)
	var map = exported()
	same(map["triangles"].size(), 12)
	for line in [
		"Solid/Off: it is disabled",
		"Solid/Blank: it has no shape",
		"Solid/Endless: a PlaneShape has no triangles",
		"Stray: its parent is not a body",
		"Hidden/Shape: citadel_export_collision is false",
		"Trigger/Shape: it belongs to an area",
		"Barrel/Shape: it belongs to a moving body",
		"Lift/Shape: it belongs to a moving body",
		"Sketch: its Use Collision is off",
		"Solid/Grass: a MultiMesh is not read",
		"Hills: an add-on's terrain",
	]:
		says(map["report"], "\nLeft out " + line)


func test_metadata_makes_no_moving_body_solid():
	scene.set_meta(EXPORT, true)
	collider(node(scene, KinematicBody.new(), "Player"), box())
	collider(node(scene, AnimatableBody3D.new(), "Bridge", Vector3.ZERO, {EXPORT: true}), box(Vector3(2, 1, 1)))
	says(exported()["report"], "nothing to export")


func test_bodies_that_nothing_collides_with_are_left_out():
	var off = node(scene, with(Switchable.new(), {"process_mode": 4}), "Off")
	collider(off, box())
	collider(node(off, Switchable.new(), "Heir"), box())
	collider(node(off, with(Switchable.new(), {"process_mode": 3}), "Always"), box(Vector3(1, 1, 1)))
	collider(node(off, with(Switchable.new(), {"disable_mode": 1}), "Stays"), box(Vector3(2, 1, 1)))
	collider(node(off, Switchable.new(), "Asked", Vector3.ZERO, {EXPORT: true}), box(Vector3(4, 1, 1)))
	collider(with(body("Ghost"), {"collision_layer": 0}), box())
	collider(node(node(scene, RigidBody.new(), "Cart"), StaticBody.new(), "Load"), box())
	node(node(off, Area.new(), "Zone"), with(CSGBox.new(), {"use_collision": true}), "Block").call("_update_shape")
	var map = exported()
	near(map["volume"], 1.0 + 2.0 + 4.0 + 8.0)
	says(map["report"], "Off/Heir/Shape: its process mode is Disabled")
	says(map["report"], "Ghost/Shape: it is in no collision layer")
	says(map["report"], "Cart/Load/Shape: it belongs to a moving body")


func test_jolt_takes_the_mean_of_a_scale_that_it_cannot_apply():
	var engine = ProjectSettings.get_setting("physics/3d/physics_engine")
	var pillar = with(body("Pillar"), {"scale": Vector3(5, 1, 1)})
	var holder = collider(pillar, with(CylinderShape.new(), {"radius": 0.5, "height": 2}))
	near(exported()["high"], Vector3(2.5, 1, 0.5))
	ProjectSettings.set_setting("physics/3d/physics_engine", "Jolt Physics")
	near(exported()["high"], Vector3(1.5, 1, 1.5))
	holder.rotation = Vector3(0, 0, PI / 2)
	near(exported()["high"], Vector3(5, 0.5, 0.5))
	holder.rotation = Vector3.ZERO
	collider(pillar, box(Vector3.ONE / 2), "Second")
	near(exported()["high"], Vector3(0.5, 1, 0.5) * 7 / 3)
	ProjectSettings.set_setting("physics/3d/physics_engine", engine)


func test_csg_is_exported_once_built():
	var block = node(scene, with(CSGBox.new(), {"use_collision": true}), "Block")
	node(block, with(CSGBox.new(), {"operation": CSGShape.OPERATION_SUBTRACTION}), "Cut", Vector3.ONE)
	says(exported()["report"], "Block: Godot has not built")
	block.call("_update_shape")
	near(exported()["volume"], 7.0)


func test_a_grid_map_in_any_painting_order():
	var library = MeshLibrary.new()
	library.create_item(0)
	library.create_item(1)
	library.set_item_shapes(0, [box(), Transform(Basis(), Vector3(2, 0, 0))])
	var grid = node(scene, with(StandInGridMap.new(), {"mesh_library": library, "cell_scale": 2.0}), "Grid", Vector3(0, 10, 0))
	var turned = [0, Basis(Vector3.UP, PI / 2)]
	grid.cells = {Vector3(0, 0, 0): turned, Vector3(1, 0, 0): turned, Vector3(5, 0, 0): [1, Basis()]}
	var map = exported()
	near(map["low"], Vector3(0, 10, -4))
	near(map["high"], Vector3(4, 12, -2))
	says(map["report"], "Grid: item 1, in 1 cells, has no collision shape")
	grid.cells = {Vector3(1, 0, 0): turned, Vector3(0, 0, 0): turned}
	same(exported()["bytes"], map["bytes"])


func test_the_order_of_surface_names():
	var solid = body("Body")
	var mesh = node(solid, cube(), "Mesh")
	mesh.mesh.material = with(SpatialMaterial.new(), {"resource_path": "res://looks/Moss.tres"})
	same(exported()["surfaces"][0], "Moss")
	mesh.set_surface_material(0, named(SpatialMaterial.new(), "Tile"))
	same(exported()["surfaces"][0], "Tile")
	solid.physics_material_override = named(PhysicsMaterial.new(), "Ice")
	same(exported()["surfaces"][0], "Ice")
	scene.set_meta(SURFACE, "Grès 石")
	same(exported()["surfaces"][0], "Grès 石")


func test_markers():
	collider(body("Body"), box())
	scene.translation = Vector3(1, 0, 0)
	var metadata = {"citadel_type": "spawn", "team": "rouge é", "size": 3, "open": true, "_edit_lock_": true, "list": []}
	node(scene, Position3D.new(), "Départ", Vector3(0, 2, 0), metadata).rotation = Vector3(0, PI / 2, 0)
	node(scene, Position3D.new(), "Muzzle", Vector3.ZERO, {EXPORT: false})
	same(exported()["markers"].size(), 2)
	var marker = exported()["markers"][0]
	same([marker["name"], marker["type"], marker["position"]], ["Départ", "spawn", Vector3(1, 2, 0)])
	same(marker["properties"], ["open", true, "size", 3.0, "team", "rouge é"])
	near(marker["axis"], Vector3(0, sqrt(0.5), 0))
	near(marker["w"], sqrt(0.5))


func test_a_refusal_leaves_the_earlier_file():
	says(exported()["report"], "nothing to export")
	var solid = body("Body")
	collider(solid, box())
	var earlier = exported()["bytes"]
	says(exported("no/folder.map")["report"], "cannot be written")
	says(exported("level.tscn")["report"], "must end in .map")
	var terrain = node(scene, Provider.new(), "Hill")
	says(exported()["report"], "Hill: citadel_cmap_terrain() must")
	terrain.free()
	solid.set_meta(EXPORT, "no")
	says(exported()["report"], "Body: its citadel_export_collision is not a bool")
	solid.set_meta(EXPORT, true)
	node(scene, cube(), "Flat", Vector3.ZERO, {EXPORT: true}).scale = Vector3(1, 0, 1)
	says(exported()["report"], "Flat: its transform is singular")
	same(FileAccess.get_file_as_bytes("res://test.map"), earlier)


func test_a_rename_that_fails_halfway_leaves_the_new_map():
	collider(body("Body"), box())
	var bytes = exported("held.map")["bytes"]
	var temporary = "held.map.%d.tmp" % OS.get_process_id()
	says(exported("held.map")["report"], temporary + " yourself")
	same(FileAccess.get_file_as_bytes("res://" + temporary), bytes)
