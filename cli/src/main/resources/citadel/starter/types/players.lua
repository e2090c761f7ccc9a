---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---A field that is left out keeps its value.
---@class (exact) citadel.LimitOptions
---@field movement? "reported"|"simulated" Whether the client reports its position, or the server moves it. At first "reported".
---@field checks? boolean False accepts every finite move, and a shot from anywhere. At first true.
---@field speed? number Along the ground, from 0 to `math.huge`. At first 20 metres a second.
---@field jump? number The height of a jump. At first 2.6 metres.
---@field gravity? number Above 0. A client that reports its position may fall faster. At first 9.8 metres a second squared.
---@field air_jumps? integer How many more times the player may jump before it lands, at most 100. At first 0.
---@field fly? boolean Whether the player needs nothing to hold it up. At first false.
---@field lag? number The longest delay of a client's moves that the server makes up for, in seconds, at most 5. At first 1.
---@field radius? number The body's radius, for moves, sight and shots. At first the default agent's.
---@field height? number The body's height. At first the default agent's.
---@field solid? boolean Whether the player blocks other players and bodies. At first false.
---@field archetypes? integer[]|false The archetypes that a client may announce. Any other becomes the first. False, as at first, allows any.
---@field surf? boolean On a layered grid, whether the player may enter water. At first false.
---@field origin? "auto"|"feet"|"center" Which point of its body the client reports. At first "auto".
---@field reach? number How far from the middle of the body a shot may start. At first the agent's height plus its radius.
---@field rewind? number The furthest that a shot looks back, in seconds, at most 1. At first 0.5.
---@field view_delay? number How far behind its newest snapshot the client draws others, in seconds, at most 1. At first 0.

---@class (exact) citadel.InterestOptions
---@field distance? number How far a client sees. By default there is no limit.
---@field line_of_sight? boolean Whether walls and obstacles hide actors. False by default.
---@field from? citadel.Vector|integer A point or an actor's id to look from, for a spectator. By default the avatar.

---@class (exact) citadel.ShotOptions
---@field as_seen_by? integer A participant. The targets stand where its client saw them.
---@field ignore? integer The id of an actor that the ray passes through, such as the one that fires.

---@class citadel.RefusedMove
---@field actor integer The avatar's id.
---@field kind integer The kind of the client's frame: 9 for `inputs`, 20 for `move`.
---@field from citadel.Point Where the avatar is.
---@field to citadel.Point Where it asked to be. For "invalid" it is the same as `from`.
---@field reason "wall"|"obstacle"|"actor"|"unsupported"|"too_fast"|"invalid" Why it was refused.

---@class citadel.Shot
---@field actor integer The shooter's avatar.
---@field origin citadel.Point Where it starts.
---@field direction citadel.Point Of length 1.
---@field hit? citadel.ActorHit Nil for a miss.

---@class citadel.ActorHit
---@field actor integer The actor that was hit.
---@field owner integer The participant whose avatar it is, or 0.
---@field point citadel.Point Where the ray meets it.
---@field distance number From the origin.

---Gives the id of a participant's avatar, or nil if it has none.
---@param participant integer
---@return integer? id
function citadel.avatar(participant) end

---Teleports a player, or says where its avatar will appear. In a solid, it goes to the nearest free place.
---@param participant integer
---@param position citadel.Vector
---@return boolean is_here
function citadel.place_player(participant, position) end

---Gives the places where players start unless the script places them: free ground at each of the map's spawn markers.
---@return citadel.Point[] points
function citadel.spawn_points() end

---Sets the limits of the room, or of one player. Nil restores the room's defaults, or gives the player the room's.
---@param limits citadel.LimitOptions?
---@return boolean is_here
---@overload fun(participant: integer, limits: citadel.LimitOptions?): boolean
function citadel.set_player_limits(limits) end

---Limits which actors the room's clients, or one of them, are told of. Nil removes the rule.
---@param rule citadel.InterestOptions?
---@return boolean is_here
---@overload fun(participant: integer, rule: citadel.InterestOptions?): boolean
function citadel.set_interest(rule) end

---Gives the first actor that a ray hits, unless a wall or an obstacle comes first.
---@param origin citadel.Vector
---@param displacement citadel.Vector
---@param options? citadel.ShotOptions
---@return citadel.ActorHit? hit
function citadel.raycast_actors(origin, displacement, options) end

---A client's move was refused, and the client has been corrected.
---@param f fun(ctx: citadel.Context, move: citadel.RefusedMove)
function citadel.on_move_rejected(f) end

---A client has fired a shot that was possible from where it stood.
---@param f fun(ctx: citadel.Context, shot: citadel.Shot)
function citadel.on_shot(f) end
