extends Reference
# Checks, scene building, and a reader of .map files written from docs/internals/file-format.md.

const Exporter = preload("addons/citadel_map_exporter/exporter.gd")

var scene
var checks
var failures
var _test


func begin(root, test):
	_test = test
	checks = 0
	failures = 0
	scene = node(root, Spatial.new(), "Level")


func check(holds, what):
	checks += 1
	if not holds:
		failures += 1
		printerr("FAILED %s: %s" % [_test, what])


func same(actual, expected):
	check(actual == expected, "%s is not %s" % [actual, expected])


func near(actual, expected, tolerance = 0.0001):
	var gap = (actual - expected).length() if actual is Vector3 else abs(actual - expected)
	check(gap <= tolerance, "%s is not near %s" % [actual, expected])


func says(text, part):
	check(part in text, "\"%s\" lacks \"%s\"" % [text, part])


func node(parent, child, title, at = Vector3.ZERO, metadata = {}):
	child.name = title
	child.translation = at
	for key in metadata:
		child.set_meta(key, metadata[key])
	parent.add_child(child)
	return child


func with(object, properties):
	for key in properties:
		object.set(key, properties[key])
	return object


func collider(parent, shape, title = "Shape", at = Vector3.ZERO):
	return node(parent, with(CollisionShape.new(), {"shape": shape}), title, at)


func box(size = Vector3.ONE):
	return with(BoxShape3D.new(), {"size": size})


func cube(size = Vector3.ONE):
	return with(MeshInstance.new(), {"mesh": with(CubeMesh.new(), {"size": size})})


func exported(path = "test.map"):
	var result = Exporter.export_scene(scene, path)
	if result["ok"]:
		var map = read(FileAccess.get_file_as_bytes("res://" + path))
		for key in map:
			result[key] = map[key]
	return result


func read(bytes):
	var input = with(StreamPeerBuffer.new(), {"big_endian": true, "data_array": bytes})
	var map = {"bytes": bytes, "ids": [], "points": [], "triangles": [], "names": [""], "surfaces": [], "markers": []}
	same([input.get_string(4), input.get_u32()], ["CMAP", 1])
	while input.get_available_bytes() > 0:
		var id = input.get_u32()
		var end = input.get_u32()
		end += input.get_position()
		map["ids"].append(id)
		_section(id, input, map)
		same(input.get_position(), end)
		input.seek(end)
	map["volume"] = 0.0
	for corners in map["triangles"]:
		map["volume"] += corners[0].dot(corners[1].cross(corners[2])) / 6.0
	return map


func _section(id, input, map):
	match id:
		1:
			map["name"] = _text(input)
			map["low"] = _vector(input)
			map["high"] = _vector(input)
		2:
			for _vertex in input.get_u32():
				map["points"].append(_vector(input))
			for _triangle in input.get_u32():
				var corners = []
				for _corner in 3:
					corners.append(map["points"][input.get_u32()])
				map["triangles"].append(corners)
		0x100:
			same([input.get_u8(), input.get_double()], [1, 1.0])
		0x101:
			for _name in input.get_u16():
				map["names"].append(_text(input))
			for _triangle in map["triangles"]:
				map["surfaces"].append(map["names"][input.get_u16()])
		0x103:
			for _marker in input.get_u32():
				map["markers"].append(_marker(input))
		0x106:
			same(input.get_u32(), input.get_size())
			map["crc_at"] = input.get_position()
			map["crc"] = input.get_u32()


func _marker(input):
	var end = input.get_u32()
	end += input.get_position()
	var marker = {"name": _text(input), "type": _text(input), "position": _vector(input), "properties": []}
	marker["axis"] = _vector(input)
	marker["w"] = input.get_float()
	same(_vector(input), Vector3.ZERO)
	for _property in input.get_u16():
		marker["properties"].append(_text(input))
		var tag = input.get_u8()
		marker["properties"].append(_text(input) if tag == 0 else input.get_double() if tag == 1 else input.get_u8() == 1)
	same(input.get_position(), end)
	return marker


func _text(input):
	var length = input.get_u16()
	return input.get_utf8_string(length) if length > 0 else ""


func _vector(input):
	var x = input.get_float()
	var y = input.get_float()
	return Vector3(x, y, input.get_float())
