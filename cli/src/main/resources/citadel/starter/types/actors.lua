---@meta _
-- Actors, their walking and their bodies. Lengths are in the map's own axes and units.

---@alias citadel.NoStart "unknown_actor"|"no_navmesh"|"start_off_mesh"

---@class citadel.Actor
---@field position citadel.Point Its feet, or its centre if it has a body.
---@field velocity citadel.Point In units a second.
---@field owner integer The participant whose avatar it is, or 0.

---@class citadel.PhysicsState
---@field grounded boolean Whether it stands on something.
---@field position citadel.Point The shape's centre.
---@field velocity citadel.Point Level while it is on the ground.

---@class (exact) citadel.SpawnOptions
---@field position? citadel.Vector Where its feet are.
---@field x? number In place of `position`.
---@field y? number In place of `position`.
---@field z? number In place of `position`.
---@field archetype? integer From 0 to 65535. It tells clients what to show.
---@field agent? string Which of the map's agent sizes it walks as.
---@field radius? number By default the agent's.
---@field height? number By default the agent's.
---@field speed? number In units a second; by default 3 metres a second.
---@field ai? "patrol" Has it walk `waypoints` in a loop.
---@field waypoints? citadel.Vector[] With `ai = "patrol"`.
---@field map? string With `ai = "patrol"`: a map other than the room's to walk on.

---@class (exact) citadel.GaitOptions
---@field speed? number In units a second; by default the actor's.
---@field costs? citadel.Costs Overrides the map's prices. They choose the route, and do not slow the walker.
---@field surf? boolean On a layered grid, whether it may take to the water.

---@class (exact) citadel.WalkOptions: citadel.GaitOptions
---@field partial? boolean With no route, go as near as possible and report "unreachable" there.

---@class (exact) citadel.FollowOptions: citadel.WalkOptions
---@field distance? number From centre to centre; by default twice the sum of the radii.

---@class (exact) citadel.PatrolOptions: citadel.GaitOptions
---@field wait? number Seconds at each waypoint.

---@class (exact) citadel.PhysicsOptions
---@field shape? "capsule"|"aabb" A capsule by default.
---@field radius? number By default 0.3 m, or on a 2D map the agent's.
---@field height? number From tip to tip; by default 0.9 m, or on a 2D map the agent's.
---@field gravity? number Downwards; by default 9.8 m/s².
---@field buoyancy? number An acceleration upwards.
---@field drag? number The share of its velocity that it loses in a second.
---@field max_speed? number By default 20 m/s.
---@field climb? number The highest step that it takes.
---@field slope? number The steepest ground that it stands on, from 0 to 89 degrees.
---@field enabled? boolean False detaches the body.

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

---Removes an actor. An avatar is an error.
---@param id integer
---@return boolean existed
function citadel.despawn_actor(id) end

---Describes an actor or an avatar.
---@param id integer
---@return citadel.Actor?
function citadel.actor(id) end

---Gives the ids of the actors and avatars within the radius, nearest first. Walls do not matter.
---@param point citadel.Vector
---@param radius number
---@return integer[]
function citadel.actors_near(point, radius) end

---Has an actor walk to a point, along the navmesh or a layered grid's cells, and round other actors.
---@param id integer
---@param goal citadel.Vector
---@param options? citadel.WalkOptions
---@return boolean started
---@return citadel.NoStart? reason
function citadel.walk_to(id, goal, options) end

---Has an actor keep near another, or near an avatar, until its next order.
---@param id integer
---@param other integer
---@param options? citadel.FollowOptions
---@return boolean started
---@return citadel.NoStart? reason
function citadel.follow(id, other, options) end

---Has an actor walk points in a loop, from where it left off if they are those of its last patrol.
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

---An actor has arrived, found no route, stopped gaining ground, or stepped on to a link.
---@param f fun(id: integer, event: "arrived"|"unreachable"|"stuck"|"link")
function citadel.on_actor_event(f) end

---An actor or avatar has come into a marker that has a size, or has spawned in it.
---@param f fun(id: integer, marker: citadel.Marker)
function citadel.on_volume_enter(f) end

---An actor or avatar has left a marker that has a size, or was despawned in it.
---@param f fun(id: integer, marker: citadel.Marker)
function citadel.on_volume_exit(f) end

---Gives an actor a fresh body that falls, walks and slides. Nil detaches it.
---@param id integer
---@param options? citadel.PhysicsOptions
---@return boolean existed
function citadel.set_physics(id, options) end

---Adds to a body's velocity.
---@param id integer
---@param impulse citadel.Vector
---@return boolean has_body
---@overload fun(id: integer, x: number, y: number, z: number): boolean
function citadel.apply_impulse(id, impulse) end

---Sets the level velocity that a body steers towards.
---@param id integer
---@param velocity citadel.Vector
---@return boolean has_body
---@overload fun(id: integer, x: number, y: number, z: number): boolean
function citadel.set_move_intent(id, velocity) end

---Describes an actor's body, if it has one.
---@param id integer
---@return citadel.PhysicsState?
function citadel.physics_state(id) end
