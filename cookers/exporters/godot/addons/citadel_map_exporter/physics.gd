@tool
extends RefCounted
# Where the project's physics engine puts the shapes of a body. Jolt Physics cannot shear a shape or
# stretch a round one, and takes the mean of a scale that would do either.

const TOLERANCE: float = 0.00001

var _is_jolt: bool = str(ProjectSettings.get_setting("physics/3d/physics_engine")).begins_with("Jolt")


# "parts" are the [shape, transform] pairs that are enabled in the body.
func of_body(place: Transform3D, parts: Array) -> Transform3D:
	if not _applies_to(place):
		return place
	var scale: Vector3 = _scale_of(place)
	for part in parts:
		if not _applies_to(part[1]):
			continue
		var own: Vector3 = _allowed(part[0], _scale_of(part[1]))
		var turn: Basis = part[1].basis.orthonormalized()
		# The body's scale, as the shape sees it along its own axes.
		var seen: Basis = turn.transposed() * turn.scaled(scale)
		var asked: Vector3 = _diagonal(seen)
		var given: Vector3 = _allowed(part[0], asked * own) / own
		var tolerance: float = TOLERANCE * scale.length()
		if Vector3(seen.x.y, seen.x.z, seen.y.z).length() > tolerance:
			scale = _mean(scale)
		elif given.distance_to(asked) > tolerance:
			scale = _mean(scale) if parts.size() > 1 else _diagonal(turn * turn.transposed().scaled(given))
	return _rescaled(place, scale)


# The transform of a shape in its body.
func of_shape(shape: Shape3D, local: Transform3D) -> Transform3D:
	return _rescaled(local, _allowed(shape, _scale_of(local))) if _applies_to(local) else local


# A singular transform is passed on as it is, and refused later.
func _applies_to(place: Transform3D) -> bool:
	return _is_jolt and abs(place.basis.determinant()) > 0.0


func _allowed(shape: Shape3D, scale: Vector3) -> Vector3:
	if shape is SphereShape3D or shape is CapsuleShape3D:
		return _mean(scale)
	var across: float = (scale.x + scale.z) / 2.0
	return Vector3(across, scale.y, across) if shape is CylinderShape3D else scale


func _scale_of(place: Transform3D) -> Vector3:
	return _diagonal(place.basis.orthonormalized().transposed() * place.basis)


func _rescaled(place: Transform3D, scale: Vector3) -> Transform3D:
	return Transform3D(place.basis.orthonormalized() * Basis().scaled(scale), place.origin)


func _mean(scale: Vector3) -> Vector3:
	return Vector3.ONE * (scale.x + scale.y + scale.z) / 3.0


func _diagonal(basis: Basis) -> Vector3:
	return Vector3(basis.x.x, basis.y.y, basis.z.z)
