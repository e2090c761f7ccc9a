---@meta _
-- Players' avatars, the checks on their moves, their shots and what their clients are told.

---@class citadel.RefusedMove
---@field actor integer The avatar's id.
---@field kind integer 9 for an input, 20 for a reported position.
---@field from citadel.Point Where the avatar is.
---@field to citadel.Point Where it asked to be.
---@field reason "wall"|"obstacle"|"too_fast"|"invalid" Why it was refused.

---@class citadel.ActorHit
---@field actor integer The actor that was hit.
---@field owner integer The participant whose avatar it is, or 0.
---@field point citadel.Point Where the ray meets it.
---@field distance number From the origin.

---@class citadel.Shot
---@field actor integer The shooter's avatar.
---@field origin citadel.Point Where it starts.
---@field direction citadel.Point Of length 1.
---@field hit? citadel.ActorHit Nil for a miss.

---A field that is left out keeps its value.
---@class (exact) citadel.LimitOptions
---@field checks? boolean False accepts every finite move, and a shot from anywhere.
---@field speed? number Along the ground, up to `math.huge`; at first 20 metres a second.
---@field radius? number Of the body; at first the default agent's.
---@field height? number Of the body; at first the default agent's.
---@field surf? boolean On a layered grid, whether the player may take to the water; at first false.
---@field origin? "auto"|"feet"|"center" Which point the client reports.
---@field reach? number How far from the middle of the body a shot may start.
---@field rewind? number The furthest that a shot looks back, in seconds, at most 1.
---@field view_delay? number How far behind its newest snapshot the client draws others, in seconds.

---@class (exact) citadel.InterestOptions
---@field distance? number How far a client sees.
---@field line_of_sight? boolean Whether walls and obstacles hide actors.
---@field from? citadel.Vector|integer A point or an actor's id to look from, for a spectator.

---@class (exact) citadel.ShotOptions
---@field as_seen_by? integer A participant. The targets stand where its client saw them.
---@field ignore? integer The id of an actor to pass over.

---Gives the id of a participant's avatar, if it has one.
---@param participant integer
---@return integer?
function citadel.avatar(participant) end

---Teleports a player, or says where its avatar will appear.
---@param participant integer
---@param position citadel.Vector
---@return boolean is_here
function citadel.place_player(participant, position) end

---Sets the limits of the room, or of one player. Nil brings back the defaults, or the room's.
---@param limits citadel.LimitOptions?
---@return boolean
---@overload fun(participant: integer, limits: citadel.LimitOptions?): boolean
function citadel.set_player_limits(limits) end

---Limits which actors the room's clients, or one of them, are told of. Nil removes the rule.
---@param rule citadel.InterestOptions?
---@return boolean
---@overload fun(participant: integer, rule: citadel.InterestOptions?): boolean
function citadel.set_interest(rule) end

---Gives the first actor that a ray hits, unless a wall or an obstacle comes first.
---@param origin citadel.Vector
---@param displacement citadel.Vector
---@param options? citadel.ShotOptions
---@return citadel.ActorHit?
function citadel.raycast_actors(origin, displacement, options) end

---A client's move was refused, and the client corrected.
---@param f fun(ctx: citadel.Context, move: citadel.RefusedMove)
function citadel.on_move_rejected(f) end

---A client has fired a shot that it could have fired.
---@param f fun(ctx: citadel.Context, shot: citadel.Shot)
function citadel.on_shot(f) end
