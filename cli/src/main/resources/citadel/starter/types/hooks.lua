---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---The client that a hook is about.
---@class citadel.Context
---@field sender integer The participant id.
---@field data table Follows the connection from room to room. It holds plain values.
---@field room_id? integer The room that the hook runs in; nil in the lobby and in `on_room_join`.
---@field user_id? string The subject of the login token; nil for a guest.

---@class citadel.MessageContext: citadel.Context
---@field kind integer The kind of the frame.

---@class citadel.RequestContext: citadel.Context
---@field method string The RPC's method, or "room.create" or "room.join".

---@class citadel.FrameContext: citadel.MessageContext
---@field body string The frame after its kind.

---@class citadel.RoutedContext: citadel.FrameContext
---@field dropped boolean Whether `before_realtime` dropped the frame.
---@field delivered integer How many answers and messages went out because of it.

---What `on_room_create` decides.
---@class (exact) citadel.RoomSpec
---@field map? string By default the room's name.
---@field mode? string Passed on to clients.
---@field max_players? integer Up to 65535. 0, the default, is no limit.
---@field open? boolean False refuses the creator, and no room is made.
---@field listed? boolean False makes a private room, which is entered by its name only.
---@field data? citadel.Plain Becomes `match.data`.

---A room. The server keeps this table up to date.
---@class citadel.Match
---@field match_id integer The room's id.
---@field name string The name that it was created with.
---@field map string The name of its map.
---@field mode string From `on_room_create`.
---@field max_players integer 0 is no limit.
---@field open boolean From `on_room_create`.
---@field listed boolean Whether clients find it in the room list.
---@field data any What `on_room_create` returned as `data`, or else an empty table.
---@field participants integer[] The members' ids, ascending.
---@field tick integer How many ticks the room has run.
---@field termination_reason? "final_departure"|"server_closed" Once it has ended.
---@field clock_epoch integer Always 1.
---@field lifecycle_generation integer Always 1.

---In the lobby: a connection has logged in.
---@param f fun(ctx: citadel.Context)
function citadel.on_join(f) end

---In the lobby: a connection has ended, and has left its room.
---@param f fun(ctx: citadel.Context)
function citadel.on_leave(f) end

---Each tick of the lobby and of every room. `dt` is the nominal period in seconds.
---@param f fun(dt: number, room_id?: integer)
function citadel.on_tick(f) end

---The server has been told to stop, and ends the rooms that still run in that many seconds.
---@param f fun(seconds: number, room_id?: integer)
function citadel.on_drain(f) end

---In the lobby: a client names a room that does not exist. Return a map name or a table. False or an error refuses.
---@param f fun(ctx: citadel.RequestContext, name: string): citadel.RoomSpec|string|boolean|nil
function citadel.on_room_create(f) end

---A client other than the creator asks for a free seat. Return true to admit it.
---@param f fun(ctx: citadel.RequestContext, room_id: integer): boolean
function citadel.on_room_join(f) end

---The first hook of a room, and the place to spawn its actors.
---@param f fun(match: citadel.Match)
function citadel.on_match_created(f) end

---The room's first member is in.
---@param f fun(match: citadel.Match)
function citadel.on_match_started(f) end

---A member is in.
---@param f fun(match: citadel.Match, ctx: citadel.Context)
function citadel.on_match_join(f) end

---A member is out, and no longer in `match.participants`.
---@param f fun(match: citadel.Match, ctx: citadel.Context)
function citadel.on_match_leave(f) end

---The last member has gone, or the server is stopping.
---@param f fun(match: citadel.Match)
function citadel.on_match_ended(f) end

---Each tick of a room, before `on_tick`.
---@param f fun(match: citadel.Match)
function citadel.on_match_tick(f) end

---The script has been reloaded, which has ended its timers. `match` is nil in the lobby.
---@param f fun(match?: citadel.Match)
function citadel.on_reload(f) end

---Sees every frame from a client first. Nil or true lets it through, and anything else drops it.
---@param f fun(ctx: citadel.FrameContext, body: string): boolean?
function citadel.before_realtime(f) end

---Sees every frame from a client once it has been dealt with or dropped.
---@param f fun(ctx: citadel.RoutedContext, body: string)
function citadel.after_realtime(f) end

---A message of that kind has come, to the sender's room or else to the lobby.
---@param kind integer
---@param f fun(ctx: citadel.MessageContext, body: string)
function citadel.on_message(kind, f) end

---A client has called that method. Return the reply.
---@param method string Names that begin with "citadel." are reserved.
---@param f fun(ctx: citadel.RequestContext, body: string): string|number
function citadel.on_rpc(method, f) end

---Raises an error: this server has no authoritative bridge mode. Use `on_message`.
---@deprecated
---@param f function
function citadel.on_input(f) end
