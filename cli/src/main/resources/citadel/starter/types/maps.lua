---@meta _
-- Map queries, obstacles and links. Lengths are in the map's own axes and units.
-- A query with a map name first asks about that map as it was loaded. Without one, it asks about the room's.

---A vector as the server gives it: `{x, y, z}`.
---@alias citadel.Point number[]

---A vector as the server takes it: `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`.
---@alias citadel.Vector number[]|{x: number, y: number, z: number}

---Prices by surface name, from 0.0001 to 10,000. False forbids a surface.
---@alias citadel.Costs table<string, number|false>

---@alias citadel.NoPath "unknown_map"|"no_navmesh"|"start_off_mesh"|"goal_off_mesh"|"unreachable"

---@class citadel.MapInfo
---@field name string The stem of its file.
---@field bounds_min citadel.Point The lowest corner.
---@field bounds_max citadel.Point The highest corner.
---@field vertex_count integer Of its collision.
---@field triangle_count integer Of its collision.
---@field up "y"|"z" The axis that points up.
---@field units_per_meter number The scale.
---@field markers citadel.Marker[] In the map's order.
---@field agents citadel.Agent[] The sizes that it is baked for.
---@field surfaces citadel.Surface[] Its named surfaces.
---@field links citadel.Link[] Its own links, without the room's.
---@field columns? integer Of a layered grid.
---@field rows? integer Of a layered grid.

---@alias citadel.Direction "north"|"south"|"east"|"west"

---@alias citadel.NoStep "unknown_map"|"not_layered"|"start_off_mesh"|"off_map"|"collision"|"wall"|"water"|"height"|"obstacle"

---A cell of a layered grid.
---@class citadel.Cell
---@field block integer What is drawn there.
---@field height integer 0 joins levels, and 15 keeps the walker's.
---@field collision integer Anything but 0 blocks.
---@field behavior integer The game's own number for what the block does.
---@field walls citadel.Direction[] The edges that are walled.
---@field water boolean Whether a surfer floats there.
---@field waterfall boolean Whether that water falls.
---@field ledge? citadel.Direction The way in which it is jumped.
---@field forced? citadel.Direction The way in which a floor or a current pushes.
---@field slide? boolean Whether that push is a slide.

---A named place, line or volume from the level editor.
---@class citadel.Marker
---@field name string May be empty.
---@field type string Its class in the editor. May be empty.
---@field position citadel.Point Its centre.
---@field rotation number[] A quaternion: x, y, z, w.
---@field size citadel.Point Zero for a point.
---@field points? citadel.Point[] Of a polygon or a polyline.
---@field properties table<string, any> Strings, numbers and Booleans.

---@class citadel.Agent
---@field name string For the option `agent`.
---@field radius number How far it keeps from walls.
---@field height number The headroom that it needs.
---@field climb number The highest step that it takes.
---@field slope number The steepest ground that it walks, in degrees.
---@field has_navmesh boolean False if its bake failed.

---@class citadel.Surface
---@field name string For the option `costs`.
---@field cost number The map's price for it.
---@field walkable boolean Whether it is in the navmesh.

---@class citadel.Link
---@field from citadel.Point Where it starts.
---@field to citadel.Point Where it ends.
---@field two_way boolean Whether it leads back too.
---@field cost number The factor on its length.

---@class citadel.Hit
---@field point citadel.Point Where it touches.
---@field normal citadel.Point Of length 1, facing the ray.
---@field distance number From the origin.
---@field triangle_index? integer Counts from 0. Nil for an obstacle and for the floor of a 2D map.
---@field surface? string The triangle's surface name.
---@field obstacle? integer The id of the room's obstacle that was hit.

---@class (exact) citadel.StepOptions
---@field surf? boolean On a layered grid, whether the walker can take to the water.

---@class (exact) citadel.NearestOptions: citadel.StepOptions
---@field agent? string One of the map's agent sizes.

---@class (exact) citadel.ReachOptions: citadel.NearestOptions
---@field costs? citadel.Costs Overrides the map's prices.

---@class (exact) citadel.PathOptions: citadel.ReachOptions
---@field partial? boolean With no route, give the path to the nearest place, and the reason too.

---@class (exact) citadel.RandomOptions: citadel.NearestOptions
---@field near? citadel.Vector Draw from the ground that can be reached from here.
---@field radius? number Keep the point and the way to it this close to `near`.

---@class (exact) citadel.MarkerOptions
---@field name? string Only those with exactly this name.
---@field type? string Only those with exactly this type.

---A box has `size`, and a cylinder `radius` and `height`.
---@class (exact) citadel.ObstacleOptions
---@field center citadel.Vector The middle of the solid, not of its base.
---@field size? citadel.Vector A box's whole extent before it is turned.
---@field yaw? number A box's turn about the up axis, in radians.
---@field radius? number Of a cylinder.
---@field height? number Of a cylinder.

---@class (exact) citadel.LinkOptions
---@field from citadel.Vector On the navmesh.
---@field to citadel.Vector On the navmesh.
---@field two_way? boolean False by default.
---@field cost? number The factor on its length, from 0 to 10,000. 1 by default; 0 makes a teleporter.

---Gives the loaded maps' names, sorted.
---@return string[]
function citadel.map_names() end

---Describes a map, by default the room's.
---@param name? string
---@return citadel.MapInfo?
function citadel.map_info(name) end

---Lists the map's markers. The list is empty where there is no map.
---@param filter? citadel.MarkerOptions
---@return citadel.Marker[]
---@overload fun(map: string, filter?: citadel.MarkerOptions): citadel.Marker[]?, "unknown_map"?
function citadel.markers(filter) end

---Gives the corners after `start`, ending at `goal`; or nil and the reason. On a layered grid, a point for each step.
---@param start citadel.Vector
---@param goal citadel.Vector
---@param options? citadel.PathOptions
---@return citadel.Point[]? points
---@return citadel.NoPath? reason
---@return integer[]? jumps The indices of the points that are reached by a link or over a ledge.
---@overload fun(map: string, start: citadel.Vector, goal: citadel.Vector, options?: citadel.PathOptions): citadel.Point[]?, citadel.NoPath?, integer[]?
function citadel.find_path(start, goal, options) end

---Says whether `find_path` would succeed, mostly without a search.
---@param a citadel.Vector
---@param b citadel.Vector
---@param options? citadel.ReachOptions
---@return boolean
---@return "unknown_map"|"no_navmesh"|nil reason
---@overload fun(map: string, a: citadel.Vector, b: citadel.Vector, options?: citadel.ReachOptions): boolean, string?
function citadel.reachable(a, b, options) end

---Gives the closest walkable point, at any distance.
---@param point citadel.Vector
---@param options? citadel.NearestOptions
---@return citadel.Point?
---@return "unknown_map"|"no_navmesh"|nil reason
---@overload fun(map: string, point: citadel.Vector, options?: citadel.NearestOptions): citadel.Point?, string?
function citadel.nearest_point(point, options) end

---Gives a walkable point, uniform by area, on the islands with a spawn marker or else on the largest.
---@param options? citadel.RandomOptions
---@return citadel.Point?
---@return "unknown_map"|"no_navmesh"|"start_off_mesh"|nil reason
---@overload fun(map: string, options?: citadel.RandomOptions): citadel.Point?, string?
function citadel.random_point(options) end

---Gives the first hit between `origin` and `origin + displacement`.
---@param origin citadel.Vector
---@param displacement citadel.Vector
---@return citadel.Hit?
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, displacement: citadel.Vector): citadel.Hit?, "unknown_map"?
function citadel.raycast(origin, displacement) end

---Gives the first hit at or straight below `origin`.
---@param origin citadel.Vector
---@param max_distance number
---@return citadel.Hit?
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, max_distance: number): citadel.Hit?, "unknown_map"?
function citadel.ground_height(origin, max_distance) end

---Says whether nothing solid lies between two points.
---@param a citadel.Vector
---@param b citadel.Vector
---@return boolean
---@return "unknown_map"? reason
---@overload fun(map: string, a: citadel.Vector, b: citadel.Vector): boolean, "unknown_map"?
function citadel.line_of_sight(a, b) end

---Says whether a surface lies within the radius.
---@param center citadel.Vector
---@param radius number
---@return boolean
---@return "unknown_map"? reason
---@overload fun(map: string, center: citadel.Vector, radius: number): boolean, "unknown_map"?
function citadel.sphere_overlap(center, radius) end

---Gives the first hit of a moving sphere or upright capsule.
---@param origin citadel.Vector The shape's centre.
---@param displacement citadel.Vector
---@param radius number
---@param height? number A capsule's, from tip to tip.
---@return citadel.Hit?
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, displacement: citadel.Vector, radius: number, height?: number): citadel.Hit?, "unknown_map"?
function citadel.sweep(origin, displacement, radius, height) end

---Describes a cell of a layered grid.
---@param x integer The column, from 0 in the west.
---@param y integer The row, from 0 in the north.
---@return citadel.Cell?
---@return "unknown_map"|"not_layered"|"off_map"|nil reason
---@overload fun(map: string, x: integer, y: integer): citadel.Cell?, string?
function citadel.cell(x, y) end

---Tries one step on a layered grid. Gives true and the point where it ends, or false and the reason.
---@param x integer
---@param y integer
---@param height integer The walker's, which counts only on a bridge.
---@param direction citadel.Direction
---@param options? citadel.StepOptions
---@return boolean
---@return citadel.Point|citadel.NoStep
---@overload fun(map: string, x: integer, y: integer, height: integer, direction: citadel.Direction, options?: citadel.StepOptions): boolean, citadel.Point|citadel.NoStep
function citadel.can_step(x, y, height, direction, options) end

---Lists the entities on a cell of a layered grid.
---@param x integer
---@param y integer
---@param height? integer Only those that a walker at this height meets. 0 meets every level.
---@return citadel.Marker[]?
---@return "unknown_map"|"not_layered"|nil reason
---@overload fun(map: string, x: integer, y: integer, height?: integer): citadel.Marker[]?, string?
function citadel.entities_at(x, y, height) end

---Adds an upright box or cylinder that blocks paths, rays and bodies, in this room only.
---@param obstacle citadel.ObstacleOptions
---@return integer? id
---@return "unknown_map"? reason
function citadel.add_obstacle(obstacle) end

---Removes an obstacle.
---@param id integer
---@return boolean existed
function citadel.remove_obstacle(id) end

---Adds a jump, a ladder or a teleporter, in this room only. An error on a layered grid.
---@param link citadel.LinkOptions
---@return integer? id
---@return "unknown_map"|"start_off_mesh"|"goal_off_mesh"|nil reason
function citadel.add_link(link) end

---Removes a link that the room has added.
---@param id integer
---@return boolean existed
function citadel.remove_link(id) end
