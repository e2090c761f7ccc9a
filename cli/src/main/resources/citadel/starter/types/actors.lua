---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---@class (exact) citadel.SpawnOptions
---@field position? citadel.Vector Where its feet are. By default the origin.
---@field x? number In place of `position`.
---@field y? number In place of `position`.
---@field z? number In place of `position`.
---@field rotation? number[] A quaternion, as a marker has: x, y, z, w.
---@field yaw? number In place of `rotation`: a turn about the up axis, in radians.
---@field archetype? integer Tells clients what to show. From 0, the default, to 65535.
---@field agent? string Which of the map's agent sizes it walks as.
---@field radius? number The radius of its capsule. By default the agent's.
---@field height? number The height of its capsule. By default the agent's.
---@field speed? number How fast it walks, in units a second. By default 3 metres a second. Below 0 counts as 0.
---@field solid? boolean Whether it blocks players and bodies. False by default.
---@field ai? "patrol" Has it walk `waypoints` in a loop.
---@field waypoints? citadel.Vector[] With `ai = "patrol"`: the points to walk.
---@field map? string With `ai = "patrol"`: a map other than the room's to walk on.

---@class citadel.Actor
---@field position citadel.Point Its feet, or its centre if it has a body.
---@field rotation number[] A quaternion: x, y, z, w.
---@field yaw number Its turn about the up axis, in radians from -pi to pi.
---@field velocity citadel.Point In units a second.
---@field archetype integer What clients show.
---@field owner integer The participant whose avatar it is, or 0.

---@alias citadel.NoStart "unknown_actor"|"no_navmesh"|"start_off_mesh"

---@class (exact) citadel.GaitOptions
---@field speed? number Horizontal, in units a second. By default the actor's.
---@field costs? citadel.Costs Replaces the map's costs. They choose the route, and do not slow the walker.
---@field surf? boolean On a layered grid, lets it enter water.

---@class (exact) citadel.WalkOptions: citadel.GaitOptions
---@field partial? boolean If there is no route, it goes as near as possible and reports "unreachable" there.

---@class (exact) citadel.FollowOptions: citadel.WalkOptions
---@field distance? number From centre to centre. By default twice the sum of the two radii.

---@class (exact) citadel.PatrolOptions: citadel.GaitOptions
---@field wait? number The seconds that it pauses at each waypoint. 0 by default.

---The defaults are scaled to the map: on one in centimetres, the radius is 30 and gravity is 980.
---@class (exact) citadel.PhysicsOptions
---@field shape? "capsule"|"aabb" A capsule by default. "aabb" is a box along the map's axes, twice the radius wide.
---@field radius? number By default 0.3 m, or on a 2D map the agent's. From 0.01 to 50 times that.
---@field height? number From tip to tip, up to 200 default radii. By default 0.9 m, or on a 2D map the agent's.
---@field gravity? number The downward acceleration. By default 9.8 m/s². A negative value pulls upwards.
---@field buoyancy? number An upward acceleration. 0 by default.
---@field drag? number The share of its velocity that it loses in a second. 0 by default.
---@field max_speed? number A limit on the whole velocity. By default 20 m/s. 0 holds it still.
---@field climb? number The highest step that it takes. By default the agent's.
---@field slope? number The steepest ground that it stands on, from 0 to 89 degrees. By default the agent's.
---@field enabled? boolean False detaches the body.

---@class citadel.PhysicsState
---@field grounded boolean Whether it stands on something.
---@field position citadel.Point The shape's centre.
---@field velocity citadel.Point Horizontal while it is on the ground, even on a slope.

---Adds an actor to this room.
---@param actor citadel.SpawnOptions
---@return integer id
function citadel.spawn_actor(actor) end

---Teleports an actor or an avatar.
---@param id integer
---@param position citadel.Vector
---@param velocity? citadel.Vector Zero by default.
---@return boolean existed
---@overload fun(id: integer, x: number, y: number, z: number, vx?: number, vy?: number, vz?: number): boolean
function citadel.move_actor(id, position, velocity) end

---Turns an actor or an avatar to a quaternion, or to a yaw: a turn about the up axis, in radians.
---@param id integer
---@param rotation number[]|number
---@return boolean existed
function citadel.set_rotation(id, rotation) end

---Removes an actor. Removing an avatar is an error.
---@param id integer
---@return boolean existed
function citadel.despawn_actor(id) end

---Describes an actor or an avatar, or gives nil if there is none with that id.
---@param id integer
---@return citadel.Actor? actor
function citadel.actor(id) end

---Gives the ids of the actors and avatars within the radius, nearest first and then by id. Walls do not matter.
---@param point citadel.Vector
---@param radius number
---@return integer[] ids
function citadel.actors_near(point, radius) end

---An actor or avatar has entered a marker that has a size, or has spawned in it.
---@param f fun(id: integer, marker: citadel.Marker)
function citadel.on_volume_enter(f) end

---An actor or avatar has left a marker that has a size, or was despawned in it.
---@param f fun(id: integer, marker: citadel.Marker)
function citadel.on_volume_exit(f) end

---Has an actor walk to a point, along the navmesh or a layered grid's cells, and around other actors.
---@param id integer
---@param goal citadel.Vector
---@param options? citadel.WalkOptions
---@return boolean started
---@return citadel.NoStart? reason
function citadel.walk_to(id, goal, options) end

---Has an actor keep near another actor or an avatar, until its next order or until the other is gone.
---@param id integer
---@param other integer
---@param options? citadel.FollowOptions
---@return boolean started
---@return citadel.NoStart? reason
function citadel.follow(id, other, options) end

---Has an actor walk points in a loop. If they are those of its last patrol, it resumes where it left off.
---@param id integer
---@param waypoints citadel.Vector[]
---@param options? citadel.PatrolOptions
---@return boolean started
---@return citadel.NoStart? reason
function citadel.patrol(id, waypoints, options) end

---Ends an actor's order.
---@param id integer
---@return boolean existed
---@return "unknown_actor"? reason
function citadel.stop(id) end

---Suspends the hook, timer or task until an actor's order has ended, or the actor is stuck. For a patrol, it waits
---for the next waypoint.
---@param id integer
---@return "arrived"|"unreachable"|"stuck"|"stopped"|"replaced"|"despawned" event
function citadel.wait_for(id) end

---An actor has arrived, found no route, stopped gaining ground, or stepped on to a link.
---@param f fun(id: integer, event: "arrived"|"unreachable"|"stuck"|"link")
function citadel.on_actor_event(f) end

---Gives an actor a new body that falls, walks and slides. Nil detaches the body.
---@param id integer
---@param options? citadel.PhysicsOptions
---@return boolean existed
function citadel.set_physics(id, options) end

---Adds to the velocity of a body, or of a player's avatar. That player's client is told, and its moves may show the change.
---@param id integer
---@param impulse citadel.Vector
---@return boolean applied Whether the actor has a body or is an avatar.
---@overload fun(id: integer, x: number, y: number, z: number): boolean
function citadel.apply_impulse(id, impulse) end

---Sets the horizontal velocity that a body steers towards. The part along the up axis is ignored.
---@param id integer
---@param velocity citadel.Vector
---@return boolean has_body
---@overload fun(id: integer, x: number, y: number, z: number): boolean
function citadel.set_move_intent(id, velocity) end

---Describes an actor's body, or gives nil if it has none.
---@param id integer
---@return citadel.PhysicsState? state
function citadel.physics_state(id) end
