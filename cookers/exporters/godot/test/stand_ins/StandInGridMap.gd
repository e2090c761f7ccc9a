extends Spatial

var mesh_library
var physics_material
var cell_size = Vector3(2, 2, 2)
var cell_scale = 1.0
var cell_octant_size = 8
var collision_layer = 1
# A cell's [item, basis].
var cells = {}


func get_used_cells():
	return cells.keys()


func get_cell_item(cell):
	return cells[cell][0]


func get_cell_item_basis(cell):
	return cells[cell][1]


func map_to_local(cell):
	return (cell + Vector3.ONE / 2) * cell_size
