# Moves the players of MoveBenchmark with Godot 3's own character controller, as a headless engine on a server would.
# It prints "result", the median nanoseconds of a round, and the metres that the players went in plan.
extends SceneTree

# These are the same as in MoveBenchmark.
const STEPS: int = 300
const STEP: float = 1.0 / 60
const SPEED: float = 5.0
const JUMP: float = 1.2
const GRAVITY: float = 9.8
const RADIUS: float = 0.6
const HEIGHT: float = 2.0
const ROUNDS: int = 3

var body: KinematicBody = KinematicBody.new()
var distance: float = 0.0
var frames: int = 0


func _initialize() -> void:
	var triangles: ConcavePolygonShape = ConcavePolygonShape.new()
	triangles.set_faces(read_points("level-corners"))
	add_solid(StaticBody.new(), triangles, 0.0)
	var capsule: CapsuleShape = CapsuleShape.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT - 2 * RADIUS
	# A capsule lies along Z.
	add_solid(body, capsule, PI / 2)


# move_and_slide takes the length of a step from the physics frame that it is called in.
func _iteration(_delta: float) -> bool:
	frames += 1
	if frames != 3:
		return false
	var starts: PoolVector3Array = read_points("starts")
	var times: Array = []
	for _round in ROUNDS:
		distance = 0.0
		var began: int = OS.get_ticks_usec()
		for player in starts.size():
			play(player, starts[player])
		times.append(1000 * (OS.get_ticks_usec() - began))
	times.sort()
	print("result ", times[ROUNDS >> 1], " ", distance)
	quit()
	return true


func play(player: int, feet: Vector3) -> void:
	body.translation = feet + Vector3(0, HEIGHT / 2 + 0.01, 0)
	var rise: float = 0.0
	for step in STEPS:
		var heading: float = player + 0.01 * step
		var jumps: bool = step % 150 == 60 and body.is_on_floor()
		rise = sqrt(2 * GRAVITY * JUMP) if jumps else rise - GRAVITY * STEP
		var velocity: Vector3 = Vector3(SPEED * sin(heading), rise, SPEED * cos(heading))
		var from: Vector3 = body.translation
		rise = body.move_and_slide(velocity, Vector3.UP, true).y
		distance += Vector2(body.translation.x - from.x, body.translation.z - from.z).length()


func add_solid(solid: PhysicsBody, shape: Shape, pitch: float) -> void:
	var holder: CollisionShape = CollisionShape.new()
	holder.shape = shape
	holder.rotation.x = pitch
	solid.add_child(holder)
	root.add_child(solid)


func read_points(path: String) -> PoolVector3Array:
	var file: File = File.new()
	if file.open(path, File.READ) != OK:
		push_error("cannot read " + path)
	var points: Array = []
	while file.get_position() < file.get_len():
		points.append(Vector3(file.get_float(), file.get_float(), file.get_float()))
	return PoolVector3Array(points)
