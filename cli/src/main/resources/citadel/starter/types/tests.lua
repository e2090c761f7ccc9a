---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---@class citadel.TestHttpRequest
---@field method string
---@field url string
---@field path string The URL's path, without its query.
---@field headers table<string, string> The names are in lower case.
---@field body string

---@class (exact) citadel.TestHttpResponse
---@field status? integer By default 200.
---@field headers? table<string, string>
---@field body? string
---@field delay? number The seconds of game time until the game gets this.
---@field error? string Makes the request fail with this reason, as if the backend were down.

---@class (exact) citadel.TestOptions
---@field seed? integer The seed of the game's random numbers, in place of the one for the whole run.
---@field time? number The Unix time at which the test begins. By default the start of 1 January 2030.
---@field db? table<string, any> What `citadel.db` holds when the game starts.
---@field secrets? table<string, string> Values for secrets that the settings list. Each is otherwise "test-" and its name.
---@field on_http? fun(request: citadel.TestHttpRequest): citadel.TestHttpResponse As `server:on_http`, but already while the game starts.

---@class citadel.Notice
---@field cause "kicked"|"room_closed"|"transferred"|"disconnected" What the game has done.
---@field reason string The game's own words, which may be empty.

---@class citadel.MatchedRoom
---@field id integer The room's id.
---@field name string Its name.
---@field created boolean Whether it was made for this request.

---@class citadel.JoinedRoom
---@field id integer The room's id.
---@field map string The name of its map.
---@field mode string Its mode, which may be empty.

---@class citadel.ReceivedMessage
---@field kind integer The kind that the game gave it.
---@field body string Its bytes.

---@class (exact) citadel.AvatarOptions
---@field archetype? integer By default 0.
---@field position? citadel.Vector By default the origin. A place that the game has chosen wins, and so does a spawn marker.

---@class (exact) citadel.Intent
---@field direction? citadel.Vector A length of 1 is the player's full speed. By default it stands.
---@field jump? boolean Whether it jumps once, at the start.
---@field facing? number A yaw in radians. By default it faces the way that it walks.

---@class citadel.SeenActor
---@field id integer The actor's id.
---@field position citadel.Point Rounded to an eighth of a centimetre.
---@field archetype? integer Nil if the player was not told, as happens until it has spawned.
---@field owner? integer The id of the player whose avatar it is, or 0. Nil if `archetype` is.

---The server of one test. Its time stands still between calls.
---@class citadel.TestServer
local server = {}

---A client that speaks the real protocol, and knows only what it has been sent.
---@class citadel.TestPlayer
---@field id integer What the game sees as `ctx.sender`.
---@field user_id? string Nil for a guest.
local player = {}

---A join or an RPC that a player has started.
---@class citadel.TestRequest
local request = {}

---Checks that fail the test, with a message that shows the values. For a plain condition, use `assert`.
expect = {}

---Creates an empty room, as `POST /v1/rooms` does.
---@param name string
---@param spec? table|string As for `citadel.create_room`.
---@return integer? room_id
---@return string? reason
function server:create_room(name, spec) end

---Calls the `on_admin` handler of a room, or of the lobby. It runs ticks if the handler waits.
---@param room string|integer|nil A room's name or id, or nil for the lobby.
---@param value any
---@return any answer Nil if the call fails.
---@return string? reason
function server:admin(room, value) end

---Ends a room.
---@param room string|integer A room's name or id.
---@param reason? string What its members are told.
---@return true? closed
---@return string? reason
function server:close_room(room, reason) end

---Removes a player from its room.
---@param player citadel.TestPlayer
---@param reason? string What the player is told.
---@return true? kicked
---@return string? reason
function server:kick(player, reason) end

---Gives a copy of a value in `citadel.db`, or nil. Each test begins with an empty database, in memory.
---@param key string
---@return any value
function server:db_get(key) end

---Puts a value in `citadel.db`. Nil removes the key.
---@param key string
---@param value any
function server:db_put(key, value) end

---Gives the keys in `citadel.db`, in order.
---@param prefix? string Gives only those that begin with it.
---@return string[] keys
function server:db_keys(prefix) end

---Decides what becomes of the game's calls to `citadel.db`. They fail while it is "down". While it is
---"uncertain", writes take effect and then fail. While it is "paused", calls wait until it changes again.
---@param state "up"|"down"|"uncertain"|"paused"
function server:db_state(state) end

---Stops the server, and starts a new one. Time passes if the game's end hooks wait. Only the database and the time
---carry over, so connect the players again.
function server:restart() end

---Declares a test. The function gets a server of its own, and the test passes if it returns.
---@param name string
---@param f fun(server: citadel.TestServer)
---@overload fun(name: string, options: citadel.TestOptions, f: fun(server: citadel.TestServer))
function test(name, f) end

---Logs in a player, who is then in no room. It runs ticks if `on_login` waits, and fails if that refuses.
---@param user_id? string What the game sees as `ctx.user_id`. Without it, the player is a guest.
---@param claims? table What `on_login` sees as `ctx.claims`. The user id is added as `sub`.
---@return citadel.TestPlayer player
function server:connect(user_id, claims) end

---As `connect`, but returns a refusal.
---@param user_id? string
---@param claims? table
---@return citadel.TestPlayer? player
---@return string? reason The text that the client gets.
function server:try_connect(user_id, claims) end

---Moves the time to the next tick, and runs it.
---@param count? integer How many ticks. By default 1.
function server:tick(count) end

---Moves the time on, and runs every tick and timer on the way.
---@param seconds number
function server:advance(seconds) end

---Runs ticks until the function returns something other than nil or false. It fails if the time runs out first.
---@param condition fun(): any
---@param seconds? number The most game time to wait. By default 10.
---@return any result What the function returned.
function server:advance_until(condition, seconds) end

---Teleports a player's avatar, or decides where it will appear, as `citadel.place_player` does.
---@param player citadel.TestPlayer
---@param position citadel.Vector
function server:place(player, position) end

---Gives a copy of a value in `citadel.store`, or nil.
---@param key string
---@return any value
function server:store_get(key) end

---Puts a value in `citadel.store`. Nil removes the key.
---@param key string
---@param value any
function server:store_set(key, value) end

---Answers the game's HTTP requests from now on. Until then they fail. A test never reaches a network.
---@param f fun(request: citadel.TestHttpRequest): citadel.TestHttpResponse
function server:on_http(f) end

---Tells the game that the server will stop: `on_drain` runs, and no new room opens.
---@param seconds number What `on_drain` is told.
function server:drain(seconds) end

---Loses the connection. The player keeps its seat for `transport.resume_grace_ms`, and hears nothing until it resumes.
function player:drop() end

---Connects again after `drop`, and gets the messages that were missed.
---@return boolean resumed False if the session has ended.
function player:resume() end

---Whether the player has a connection, which neither side has closed.
---@return boolean connected
function player:connected() end

---Gives the latest kick, closed room, transfer or disconnect that the player has been told of.
---@return citadel.Notice? notice
function player:notice() end

---Calls `citadel.match`, and returns when the player is in the room. It fails if the server refuses.
---@param request? table The RPC's fields, such as `map`, `mode` and `metadata`.
---@return citadel.MatchedRoom room
function player:match(request) end

---As `match`, with no time passing. Use it for each member of a party, or to test a refusal. The request's
---`wait` gives the room, or nil and the reason.
---@param request? table
---@return citadel.TestRequest request
function player:start_match(request) end

---Withdraws the player's request for a match.
---@return boolean cancelled False if it had none.
function player:cancel_match() end

---Joins the room of that name, which is created if need be, or the room with that id. It fails if the server refuses.
---@param room string|integer
---@return citadel.TestPlayer self
function player:join(room) end

---As `join`, but returns a refusal.
---@param room string|integer
---@return boolean joined
---@return string? reason The text that the client gets.
function player:try_join(room) end

---Asks to join a room with no time passing, so that the test can act while a guard waits.
---@param room string|integer
---@return citadel.TestRequest request
function player:start_join(room) end

---Describes the player's room, or gives nil while it is in none.
---@return citadel.JoinedRoom? room
function player:room() end

---Leaves the room for the lobby.
function player:leave() end

---Hangs up, which ends the session.
function player:disconnect() end

---Sends a message, for the game's `on_message`.
---@param kind integer
---@param body? string Empty by default.
function player:send(kind, body) end

---Removes the messages of one kind that the player has received, and gives their bodies, oldest first.
---@param kind integer
---@return string[] bodies
function player:take(kind) end

---Removes and gives all the game's messages that the player has received, oldest first.
---@return citadel.ReceivedMessage[] messages
function player:take_all() end

---Runs ticks until the player has a message of that kind, and takes the oldest. It fails if the time runs out first.
---@param kind integer
---@param seconds? number The most game time to wait. By default 10.
---@return string body
function player:wait_for(kind, seconds) end

---Asks for an avatar in the player's room.
---@param options? citadel.AvatarOptions
---@return citadel.TestPlayer self
function player:spawn(options) end

---Gives the actor id of the player's avatar, or nil while it has none.
---@return integer? id
function player:avatar() end

---Gives the place where the avatar last moved to, or where the server has put it since. Nil while there is no avatar.
---@return citadel.Point? position
function player:position() end

---Reports one move. No time passes, except for up to 0.1 s after a refused move, or until the next snapshot if the
---avatar moves by inputs. A simulated player walks there at full speed.
---@param position citadel.Vector
---@return boolean accepted False if the server refused the move, or put the avatar elsewhere.
function player:move_to(position) end

---Walks in a straight line, with 20 moves a second, while the time passes. A simulated player is steered there, and the ground
---decides its height.
---@param goal citadel.Vector
---@param speed number In map units a second.
---@return boolean arrived False if the server refused a move, or put the avatar elsewhere.
function player:walk_to(goal, speed) end

---Holds the intent of a simulated player while the time passes, and waits for the snapshot that has the result.
---The body then takes a moment to stop.
---@param intent citadel.Intent
---@param seconds number
function player:steer(intent, seconds) end

---Fires a shot, for the game's `on_shot`. The targets count where the player's latest snapshot has them.
---@param origin citadel.Vector
---@param direction citadel.Vector
---@return integer? actor The actor that was hit, or nil for a miss.
---@return citadel.Point? point Where it was hit.
function player:shoot(origin, direction) end

---Gives the actors in the player's latest snapshot, by ascending id. Snapshots come as the time passes.
---@return citadel.SeenActor[] actors
function player:sees() end

---Gives the room's obstacles where they are now, as far as the player has been told. Changes come with the snapshots.
---@return table<integer, citadel.Obstacle> obstacles By id.
function player:obstacles() end

---Gives the properties of an actor or of the room, as far as the player has been told. They come with the snapshots.
---@param id integer|"room"
---@return table<string, any> properties Empty for an actor that is hidden or gone.
function player:properties(id) end

---Calls a method of the game, and runs ticks if the reply has to wait. It fails if the reply is an error.
---@param method string
---@param body? string Empty by default.
---@return string reply
function player:rpc(method, body) end

---As `rpc`, with the request and the reply in JSON.
---@param method string
---@param request? any Without it, the body is empty.
---@return any reply
function player:call(method, request) end

---As `rpc`, but returns a reply that is an error.
---@param method string
---@param body? string
---@return string? reply
---@return string? error The text that the client gets.
function player:try_rpc(method, body) end

---Calls a method with no time passing, so that the test can act before the reply.
---@param method string
---@param body? string
---@return citadel.TestRequest request
function player:start_rpc(method, body) end

---Tells whether the answer has come.
---@return boolean done
function request:done() end

---Runs ticks until the answer has come, and returns it as `try_join`, `try_rpc` or `start_match` says.
---@return any answer
---@return string? error
function request:wait() end

---Fails unless the values are equal. Tables are compared by their contents, at any depth, with no metamethods.
---@param actual any
---@param expected any
---@param note? string Goes before the failure's message.
function expect.equal(actual, expected, note) end

---Fails if `equal` would pass.
---@param actual any
---@param other any
---@param note? string
function expect.not_equal(actual, other, note) end

---As `equal`, but each number may be off by the tolerance. Use it for positions.
---@param actual any
---@param expected any
---@param tolerance number
---@param note? string
function expect.near(actual, expected, tolerance, note) end

---Fails unless a string has the text in it, or a table has a value that is `equal` to the item.
---@param actual string|table
---@param item any
---@param note? string
function expect.contains(actual, item, note) end

---Fails unless the function raises an error with the text in it. That may be an error in the game's script.
---@param f function
---@param text string
function expect.error(f, text) end
