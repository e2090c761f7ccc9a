---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---The client that a hook is about.
---@class citadel.Context
---@field sender integer The participant id.
---@field data table Follows the connection from room to room. It holds plain values.
---@field room_id? integer The room that the hook runs in; nil in the lobby and in `on_room_join`.
---@field user_id? string The user id in the client's login token; nil for a guest.
---@field transferred? true Set in `on_room_join` and `on_match_join` for a client that comes by `transfer`.
---@field left? true Set if the client has left the room, or in the lobby has logged out, while the hook waited.

---@class citadel.MessageContext: citadel.Context
---@field kind integer The kind of the frame.

---@class citadel.RequestContext: citadel.Context
---@field method string The RPC's method, or "room.create" or "room.join".

---@class citadel.FrameContext: citadel.MessageContext
---@field body string The frame after its kind.

---@class citadel.RoutedContext: citadel.FrameContext
---@field dropped boolean Whether `before_realtime` dropped the frame.
---@field delivered integer How many replies and messages it caused, counting each receiver.

---@class citadel.LoginContext: citadel.Context
---@field claims table The claims of the client's login token. It is empty for a guest.

---@class citadel.CreateContext: citadel.RequestContext
---@field match? citadel.MatchRequest Set if the room is for `citadel.match`.

---What a client has asked of `citadel.match`. The room is refused unless it fits.
---@class citadel.MatchRequest
---@field map? string Nil if any map will do.
---@field mode? string Nil if any mode will do.
---@field metadata table<string, string|number|boolean> The values that the room's metadata must have.
---@field ranges table<string, {min: number, max: number}> The ranges in which numbers of its metadata must lie.
---@field party_size integer How many seats are needed; 1 for a player alone.

---A room. The server keeps this table up to date.
---@class citadel.Match
---@field match_id integer The room's id.
---@field name string The name that it was created with.
---@field map string The name of its map.
---@field mode string From the spec that it was created with.
---@field max_players integer 0 is no limit.
---@field open boolean False if only a transfer gets in.
---@field listed boolean Whether clients find it in the room list.
---@field data any The `data` that it was created with, or else an empty table.
---@field metadata citadel.Metadata What the room list shows.
---@field reserved string[] The user ids that it was created for, whether they have entered or not.
---@field reserved_only boolean Whether it refuses all other clients.
---@field participants integer[] The members' ids, in ascending order.
---@field tick integer How many ticks the room has run.
---@field termination_reason? "final_departure"|"join_timeout"|"server_closed" Set once the room has ended.
---@field remaining? citadel.Context[] Set once the room has ended: a `ctx` for each member that was still in it.
---@field close_reason? string What was given to `close_room`, or "" if nothing was. Set once the room has ended in that way.
---@field clock_epoch integer Always 1, because a room is never restarted.
---@field lifecycle_generation integer Always 1.

---@class citadel.LeaveContext: citadel.Context
---@field cause "left"|"kicked"|"transferred"|"disconnected"|"connection_ended" Why the client has left the room.
---@field reason? string What was given to `kick` or `disconnect`, or "" if nothing was. It is nil for the other causes.

---Where a message came from. Pass it to `send_to_room` to reply. It is a plain value.
---@class citadel.Sender
---@field name? string The room's name; nil for a lobby.
---@field room_id? integer The room's id; nil for a lobby.
---@field lobby? true Set for a lobby.
---@field node? string The lobby's node, in a cluster. With none, `send_to_room` takes the lobby of its own node.

---What a new room is like: the result of `on_room_create`, or the argument of `create_room`.
---@class (exact) citadel.RoomSpec
---@field map? string By default the room's name.
---@field mode? string Passed on to clients.
---@field max_players? integer Up to 65535. 0, the default, is no limit.
---@field open? boolean False lets players in only by `transfer`. From `on_room_create` it refuses the creator, and no room is made.
---@field listed? boolean False makes a private room, which is entered by its name only.
---@field data? citadel.Plain Becomes `match.data`.
---@field metadata? citadel.Metadata Shown in the room list.
---@field reserved? string[] User ids, each of which keeps a seat until that user enters or the time is up.
---@field reserve_seconds? number How long the seats are kept, and an empty room waits. The default is 30.
---@field reserved_only? boolean True refuses all other clients, also after that time.

---Up to 16 keys and 1 KiB. Every client can read it.
---@alias citadel.Metadata table<string, string|number|boolean>

---What `set_room` changes. A field that is absent stays as it is.
---@class (exact) citadel.RoomChanges
---@field open? boolean False lets players in only by `transfer`.
---@field listed? boolean False makes the room private.
---@field max_players? integer 0 is no limit. Lowering it removes nobody.
---@field metadata? citadel.Metadata Replaces all the metadata.

---Runs in the lobby before a client, or a guest, is told that it has logged in. Nil or true admits it. False or an
---error refuses it, and a string after false tells the client why.
---@param f fun(ctx: citadel.LoginContext): boolean?, string?
function citadel.on_login(f) end

---Runs in the lobby when a client has logged in. For a client that enters a room, use `on_match_join`.
---@param f fun(ctx: citadel.Context)
function citadel.on_join(f) end

---Runs in the lobby when a client's session has ended, after the client has left its room.
---@param f fun(ctx: citadel.Context)
function citadel.on_leave(f) end

---Runs on each tick of the lobby and of every room. `dt` is the nominal period in seconds, and `room_id` is nil in the lobby.
---@param f fun(dt: number, room_id?: integer)
function citadel.on_tick(f) end

---Runs in the lobby and in every room when the server has been told to stop. It ends the remaining rooms in that many seconds.
---@param f fun(seconds: number, room_id?: integer)
function citadel.on_drain(f) end

---Runs in the lobby when a client names a room that does not exist. Return a map's name, a table, or nil for the defaults.
---False or an error refuses the room. It also runs when `citadel.match` finds no room, and `name` is then chosen by the server.
---@param f fun(ctx: citadel.CreateContext, name: string): citadel.RoomSpec|string|boolean|nil
function citadel.on_room_create(f) end

---Runs in a room when a client other than the creator asks for a free seat. Return true to admit it. False, no result or an
---error refuses it.
---@param f fun(ctx: citadel.RequestContext, room_id: integer): boolean
function citadel.on_room_join(f) end

---Runs before any other hook of a room. Spawn the room's actors here.
---@param f fun(match: citadel.Match)
function citadel.on_match_created(f) end

---Runs when the room's first member is in, before its `on_match_join`.
---@param f fun(match: citadel.Match)
function citadel.on_match_started(f) end

---Runs when a client has entered the room.
---@param f fun(match: citadel.Match, ctx: citadel.Context)
function citadel.on_match_join(f) end

---Runs when a client has left the room, and is no longer in `match.participants`.
---@param f fun(match: citadel.Match, ctx: citadel.LeaveContext)
function citadel.on_match_leave(f) end

---Runs when the room is empty and waits for nobody, or is closed. No `on_match_leave` follows for the members
---in `match.remaining`.
---@param f fun(match: citadel.Match)
function citadel.on_match_ended(f) end

---Runs on each tick of a room, before `on_tick`.
---@param f fun(match: citadel.Match)
function citadel.on_match_tick(f) end

---Runs after the script has been reloaded, which has ended its timers, tasks and waiting hooks. `match` is nil in the lobby.
---@param f fun(match?: citadel.Match)
function citadel.on_reload(f) end

---Sees every frame from a client before any other hook does. Nil or true lets it through, and anything else drops it.
---@param f fun(ctx: citadel.FrameContext, body: string): boolean?
function citadel.before_realtime(f) end

---Sees every frame from a client once it has been handled or dropped.
---@param f fun(ctx: citadel.RoutedContext, body: string)
function citadel.after_realtime(f) end

---Runs when a client sends a message of that kind: in its room, or else in the lobby.
---@param kind integer
---@param f fun(ctx: citadel.MessageContext, body: string)
function citadel.on_message(kind, f) end

---Runs when a client calls that method: in its room, or else in the lobby. Return the reply.
---@param method string Names that begin with "citadel." are reserved.
---@param f fun(ctx: citadel.RequestContext, body: string): string|number
function citadel.on_rpc(method, f) end

---Sends a member of this room to the lobby, and tells it why. None of its frames reaches the room after this call.
---Its seat is freed, and `on_match_leave` runs, once the hook has returned or waits.
---@param participant integer
---@param reason? string It is cut to 256 bytes.
---@return true? kicked
---@return string? why_not
function citadel.kick(participant, reason) end

---Tells a client why, closes its connection and ends its session, which cannot resume. What the hook has sent so far
---goes out first.
---@param participant integer A member, or `ctx.sender`. In the lobby, any client of this node.
---@param reason? string It is cut to 256 bytes.
---@return true? disconnected
---@return string? why_not
function citadel.disconnect(participant, reason) end

---Ends the room once the hook has returned or waits. Its members are told why, and go to the lobby.
---@param reason? string It is cut to 256 bytes.
---@return true? closed
---@return string? why_not
function citadel.close_room(reason) end

---Moves a client, with its `ctx.data`, to an existing room on any node, and waits until it is in. A refused client
---stays where it was.
---@param participant integer A member. In the lobby, any client of this node.
---@param name string The room's name.
---@return true? transferred
---@return string? why_not
function citadel.transfer(participant, name) end

---Runs when a client has lost its connection and may still resume: in its room, or else in the lobby.
---@param f fun(ctx: citadel.Context)
function citadel.on_drop(f) end

---Runs when a client for which `on_drop` has run has a connection again.
---@param f fun(ctx: citadel.Context)
function citadel.on_resume(f) end

---Changes this room. `match` and the room list follow. It is an error in the lobby.
---@param changes citadel.RoomChanges
function citadel.set_room(changes) end

---Creates an empty room on any node, and waits until its `on_match_created` has run. `on_room_create` does not run.
---@param name string
---@param spec? citadel.RoomSpec|string A table, or a map's name.
---@return integer? room_id
---@return string? reason Such as "the name is taken".
function citadel.create_room(name, spec) end

---Sends a value to the `on_room_message` of a room on any node. It does not wait. If there is no such room, the message
---is dropped with a warning.
---@param to string|integer|citadel.Sender A room's name or id, or the `from` of a message.
---@param value citadel.Plain Up to 64 KiB.
---@return true? queued
---@return string? reason Given if the script sends too much.
function citadel.send_to_room(to, value) end

---Runs when a room or a lobby has sent a value here with `send_to_room`.
---@param f fun(value: any, from: citadel.Sender)
function citadel.on_room_message(f) end

---Runs when the backend calls this room or lobby through the HTTP API. It may wait, and has 10 seconds to return the answer.
---Return nil and a reason to fail with that reason.
---@param f fun(value: any): citadel.Plain?, string?
function citadel.on_admin(f) end
