---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---Costs by surface name, from 0.0001 to 10,000. False forbids a surface.
---@alias citadel.Costs table<string, number|false>

---@class (exact) citadel.MarkerOptions
---@field name? string Only those with exactly this name.
---@field type? string Only those with exactly this type.

---@class citadel.MapInfo
---@field name string The stem of its file.
---@field bounds_min citadel.Point The lowest corner.
---@field bounds_max citadel.Point The highest corner.
---@field vertex_count integer The vertices of its collision mesh.
---@field triangle_count integer The triangles of its collision mesh.
---@field up "y"|"z" The axis that points up.
---@field units_per_meter number The scale.
---@field markers citadel.Marker[] In the map's order.
---@field agents citadel.Agent[] The sizes that it is baked for.
---@field surfaces citadel.Surface[] Its named surfaces.
---@field links citadel.Link[] Its own links, without the room's.
---@field columns? integer The width of a layered grid, in cells.
---@field rows? integer The depth of a layered grid, in cells.

---@class citadel.Agent
---@field name string For the option `agent`.
---@field radius number How far it keeps from walls.
---@field height number The headroom that it needs.
---@field climb number The highest step that it takes.
---@field slope number The steepest ground that it walks, in degrees.
---@field has_navmesh boolean False if its bake failed.

---@class citadel.Surface
---@field name string For the option `costs`.
---@field cost number The map's cost for it.
---@field walkable boolean Whether it is in the navmesh.

---@class citadel.Link
---@field from citadel.Point Where it starts.
---@field to citadel.Point Where it ends.
---@field two_way boolean Whether it leads back too.
---@field cost number The factor on its length.

---A named place, line or volume from the level editor.
---@class citadel.Marker
---@field name string May be empty.
---@field type string Its class in the editor. May be empty.
---@field position citadel.Point Its centre.
---@field rotation number[] A quaternion: x, y, z, w.
---@field size citadel.Point Zero for a point.
---@field points? citadel.Point[] The corners of a polygon or a polyline.
---@field properties table<string, any> Strings, numbers and Booleans. A whole number is an integer.

---A box has `size`, and a cylinder has `radius` and `height`.
---@class (exact) citadel.ObstacleOptions
---@field center citadel.Vector The middle of the solid, not of its base.
---@field size? citadel.Vector A box's whole extent along the map's axes, before it is turned.
---@field yaw? number Its turn about the up axis, in radians.
---@field radius? number A cylinder's radius.
---@field height? number A cylinder's height.

---@class (exact) citadel.ObstacleMoveOptions
---@field center? citadel.Vector Where its middle goes. By default it stays where it is now.
---@field yaw? number The yaw that it turns to, in radians. It is not wrapped, so 4π more is two full turns.
---@field seconds? number How long the move takes, up to 1,000,000. By default it moves at once.

---@class (exact) citadel.LinkOptions
---@field from citadel.Vector Its start, on the navmesh.
---@field to citadel.Vector Its end, on the navmesh.
---@field two_way? boolean Whether it leads back too. False by default.
---@field cost? number The factor on its length, from 0 to 10,000. It is 1 by default, and 0 makes a teleporter.

---@class citadel.Obstacle
---@field center citadel.Vector The middle of the solid.
---@field yaw number Its turn about the up axis, in radians.
---@field size? citadel.Vector A box's extent.
---@field radius? number A cylinder's radius.
---@field height? number A cylinder's height.
---@field moving boolean Whether a smooth move is under way.

---@class (exact) citadel.PathOptions
---@field partial? boolean If there is no route, gives the path to the nearest reachable place, and the reason too.
---@field agent? string The name of one of the map's agent sizes.
---@field costs? citadel.Costs Costs by surface name, from 0.0001 to 10,000, in place of the map's. False forbids a surface.
---@field surf? boolean On a layered grid, lets the walker enter water. It is an error on any other map.

---@alias citadel.NoPath "unknown_map"|"no_navmesh"|"start_off_mesh"|"goal_off_mesh"|"unreachable"

---@class (exact) citadel.ReachOptions
---@field agent? string The name of one of the map's agent sizes.
---@field costs? citadel.Costs Costs by surface name, from 0.0001 to 10,000, in place of the map's. False forbids a surface.
---@field surf? boolean On a layered grid, lets the walker enter water. It is an error on any other map.

---@class (exact) citadel.NearestOptions
---@field agent? string The name of one of the map's agent sizes.
---@field surf? boolean On a layered grid, lets the walker enter water. It is an error on any other map.

---@class (exact) citadel.RandomOptions
---@field near? citadel.Vector Draws from the ground that can be reached from this point.
---@field radius? number Keeps the point, and the way to it, this close to `near`.
---@field agent? string The name of one of the map's agent sizes.
---@field surf? boolean On a layered grid, lets the walker enter water. It is an error on any other map.

---@class (exact) citadel.StepOptions
---@field surf? boolean On a layered grid, lets the walker enter water. It is an error on any other map.

---@alias citadel.NoStep "unknown_map"|"not_layered"|"start_off_mesh"|"off_map"|"collision"|"wall"|"water"|"height"|"obstacle"

---@alias citadel.Direction "north"|"south"|"east"|"west"

---A cell of a layered grid.
---@class citadel.Cell
---@field block integer What is drawn there.
---@field height integer Its level. 0 joins levels, and 15 keeps the walker's.
---@field collision integer Anything but 0 blocks.
---@field behavior integer The game's own number for what the block does.
---@field walls citadel.Direction[] The edges that are walled.
---@field water boolean Whether a surfer floats there.
---@field waterfall boolean Whether that water falls.
---@field ledge? citadel.Direction The direction in which it is jumped.
---@field forced? citadel.Direction The direction in which a floor or a current pushes.
---@field slide? boolean Whether that push is a slide.

---Where a ray or a moving shape met the level.
---@class citadel.Hit
---@field point citadel.Point Where it touches.
---@field normal citadel.Point Of length 1, facing the ray.
---@field distance number From the origin. For a sweep, how far the shape moved.
---@field triangle_index? integer Counts from 0. Nil for an obstacle and for the floor of a 2D map.
---@field surface? string The triangle's surface name.
---@field obstacle? integer The id of the room's obstacle that was hit.

---A vector as the server gives it: `{x, y, z}`.
---@alias citadel.Point number[]

---A vector as the server takes it: `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`.
---@alias citadel.Vector number[]|{x: number, y: number, z: number}

---Gives the loaded maps' names, sorted.
---@return string[] names
function citadel.map_names() end

---Describes a map, or gives nil if there is none.
---@param name? string By default the room's map.
---@return citadel.MapInfo? info
function citadel.map_info(name) end

---Lists the map's markers, in the map's order. The list is empty in the lobby and in a room with no map.
---@param filter? citadel.MarkerOptions
---@return citadel.Marker[] markers
---@overload fun(map: string, filter?: citadel.MarkerOptions): citadel.Marker[]?, "unknown_map"?
function citadel.markers(filter) end

---Adds an upright box or cylinder that blocks paths, rays, bodies and players, in this room only.
---@param obstacle citadel.ObstacleOptions
---@return integer? id
---@return "unknown_map"? reason
function citadel.add_obstacle(obstacle) end

---Removes an obstacle.
---@param id integer
---@return boolean existed
function citadel.remove_obstacle(id) end

---Moves or turns an obstacle, in place of any move that is under way. It carries and pushes actors.
---@param id integer
---@param move citadel.ObstacleMoveOptions
---@return boolean existed
function citadel.move_obstacle(id, move) end

---Gives an obstacle in its present pose, or nil if there is none.
---@param id integer
---@return citadel.Obstacle?
function citadel.obstacle(id) end

---Adds a jump, a ladder or a teleporter, in this room only. On a layered grid it is an error.
---@param link citadel.LinkOptions
---@return integer? id
---@return "unknown_map"|"start_off_mesh"|"goal_off_mesh"|nil reason
function citadel.add_link(link) end

---Removes a link that the room has added.
---@param id integer
---@return boolean existed
function citadel.remove_link(id) end

---Finds a route. It gives the corners after `start`, ending at `goal`, or on a layered grid a point for each step.
---@param start citadel.Vector Where it starts.
---@param goal citadel.Vector Where it ends.
---@param options? citadel.PathOptions
---@return citadel.Point[]? points
---@return citadel.NoPath? reason
---@return integer[]? jumps The indices of the points that are reached by a link or over a ledge.
---@overload fun(map: string, start: citadel.Vector, goal: citadel.Vector, options?: citadel.PathOptions): citadel.Point[]?, citadel.NoPath?, integer[]?
function citadel.find_path(start, goal, options) end

---Says whether a path exists. It is cheaper than finding one, since it seldom has to search.
---@param start citadel.Vector Where it starts.
---@param goal citadel.Vector Where it ends.
---@param options? citadel.ReachOptions
---@return boolean reachable
---@return "unknown_map"|"no_navmesh"|nil reason
---@overload fun(map: string, start: citadel.Vector, goal: citadel.Vector, options?: citadel.ReachOptions): boolean, "unknown_map"|"no_navmesh"|nil
function citadel.reachable(start, goal, options) end

---Gives the closest walkable point, at any distance.
---@param point citadel.Vector Any point, on the map or off it.
---@param options? citadel.NearestOptions
---@return citadel.Point? point
---@return "unknown_map"|"no_navmesh"|nil reason
---@overload fun(map: string, point: citadel.Vector, options?: citadel.NearestOptions): citadel.Point?, "unknown_map"|"no_navmesh"|nil
function citadel.nearest_point(point, options) end

---Gives a walkable point, uniform by area, on the islands with a spawn marker or else on the largest.
---@param options? citadel.RandomOptions
---@return citadel.Point? point
---@return "unknown_map"|"no_navmesh"|"start_off_mesh"|nil reason
---@overload fun(map: string, options?: citadel.RandomOptions): citadel.Point?, "unknown_map"|"no_navmesh"|"start_off_mesh"|nil
function citadel.random_point(options) end

---Gives the first hit between `origin` and `origin + displacement`.
---@param origin citadel.Vector Where it starts.
---@param displacement citadel.Vector Its direction and length.
---@return citadel.Hit? hit
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, displacement: citadel.Vector): citadel.Hit?, "unknown_map"?
function citadel.raycast(origin, displacement) end

---Gives the first hit at or straight below `origin`.
---@param origin citadel.Vector Where it starts.
---@param max_distance number How far down to look.
---@return citadel.Hit? hit
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, max_distance: number): citadel.Hit?, "unknown_map"?
function citadel.ground_height(origin, max_distance) end

---Says whether nothing solid lies between two points.
---@param start citadel.Vector Where it starts.
---@param goal citadel.Vector Where it ends.
---@return boolean visible
---@return "unknown_map"? reason
---@overload fun(map: string, start: citadel.Vector, goal: citadel.Vector): boolean, "unknown_map"?
function citadel.line_of_sight(start, goal) end

---Says whether a surface lies within the radius.
---@param center citadel.Vector The centre of the sphere.
---@param radius number The radius of the shape.
---@return boolean overlaps
---@return "unknown_map"? reason
---@overload fun(map: string, center: citadel.Vector, radius: number): boolean, "unknown_map"?
function citadel.sphere_overlap(center, radius) end

---Gives the first hit of a moving sphere or upright capsule, whose centre starts at `origin`.
---@param origin citadel.Vector Where it starts.
---@param displacement citadel.Vector Its direction and length.
---@param radius number The radius of the shape.
---@param height? number Makes it a capsule, this high from tip to tip.
---@return citadel.Hit? hit
---@return "unknown_map"? reason
---@overload fun(map: string, origin: citadel.Vector, displacement: citadel.Vector, radius: number, height?: number): citadel.Hit?, "unknown_map"?
function citadel.sweep(origin, displacement, radius, height) end

---Describes a cell of a layered grid.
---@param x integer The column, from 0 in the west.
---@param y integer The row, from 0 in the north.
---@return citadel.Cell? cell
---@return "unknown_map"|"not_layered"|"off_map"|nil reason
---@overload fun(map: string, x: integer, y: integer): citadel.Cell?, "unknown_map"|"not_layered"|"off_map"|nil
function citadel.cell(x, y) end

---Tries one step on a layered grid. It gives true and the point where the step ends, or false and the reason.
---@param x integer The column, from 0 in the west.
---@param y integer The row, from 0 in the north.
---@param height integer The walker's level, from 0 to 15. It matters only on a bridge.
---@param direction citadel.Direction Which way to step.
---@param options? citadel.StepOptions
---@return boolean allowed
---@return citadel.Point|citadel.NoStep point_or_reason
---@overload fun(map: string, x: integer, y: integer, height: integer, direction: citadel.Direction, options?: citadel.StepOptions): boolean, citadel.Point|citadel.NoStep
function citadel.can_step(x, y, height, direction, options) end

---Lists the entities on a cell of a layered grid.
---@param x integer The column, from 0 in the west.
---@param y integer The row, from 0 in the north.
---@param height? integer A level from 0 to 15. Lists only those that a walker at it meets. 0 meets every level.
---@return citadel.Marker[]? entities
---@return "unknown_map"|"not_layered"|nil reason
---@overload fun(map: string, x: integer, y: integer, height?: integer): citadel.Marker[]?, "unknown_map"|"not_layered"|nil
function citadel.entities_at(x, y, height) end
