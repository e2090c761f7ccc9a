---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---Everything that a script can ask of the server.
---@class citadel
---@field state table The script's own table, which outlives a reload.
citadel = {}

---@class (exact) citadel.HttpRequest
---@field url string It must be under one of the prefixes in `runtime.http_allow`.
---@field method? string By default "GET", or "POST" if there is a body.
---@field headers? table<string, string>
---@field body? string Any bytes.
---@field timeout? number The seconds for the whole request, up to 30. By default 5.

---@class citadel.HttpResponse
---@field status integer
---@field headers table<string, string> The names are in lower case.
---@field body string

---@alias citadel.LogLevel "trace"|"debug"|"info"|"warn"|"error"

---A value that can cross from one Lua state to another, as a copy.
---@alias citadel.Plain nil|boolean|number|string|table

---Files under `runtime.static_data_dir`. Top-level code must be the first to load each.
citadel.static_data = {}

---Calls to the game's backend.
citadel.http = {}

---Writes a line to the server's log, by default at the level "info".
---@class citadel.log
---@overload fun(message: any, level?: citadel.LogLevel)
citadel.log = {}

---Keys and values for all rooms and the lobby, kept until a single server stops. A cluster shares them through Redis.
citadel.store = {}

---Reads and writes JSON.
citadel.json = {}

---The Unix time, with a fraction. It follows the machine's clock, which can be set back, so measure short
---periods with `os.clock`.
---@return number seconds
function citadel.now() end

---Gives the root of a JSON file as a fresh table.
---@param path string Relative to the folder.
---@return table
function citadel.static_data.load_json(path) end

---Gives the rows of a CSV file, each keyed by the names in the header.
---@param path string Relative to the folder.
---@return table<string, any>[]
function citadel.static_data.load_csv(path) end

---Sends a request, and waits for the response while the room goes on. Any status is a response.
---@param request citadel.HttpRequest
---@return citadel.HttpResponse? response
---@return string? reason Why there is no response.
function citadel.http.request(request) end

---Percent-encodes text, so that it is one segment of a URL's path, or one value in its query.
---@param text string
---@return string
function citadel.http.escape(text) end

---Gives a value that `runtime.secrets` lists. The log shows `(hidden)` in its place. Any other name is an error.
---@param name string
---@return string value
function citadel.secret(name) end

---Writes a line to the log, with `tag` and `payload` fields.
---@param level citadel.LogLevel
---@param tag string
---@param message string
---@param payload? string JSON text.
function citadel.log.write(level, tag, message, payload) end

---Sends a message to one client when the hook returns or waits. A room can reach only its members and `ctx.sender`.
---@param participant integer
---@param kind integer From 0 to 65535. A game's own kinds start at 100.
---@param body string Any bytes, up to 64 KiB.
---@param unreliable? boolean Whether a client that is behind may miss it.
function citadel.send(participant, kind, body, unreliable) end

---Sends a message to the room, or from the lobby to every client of this node. It leaves out `ctx.sender`, except
---in `on_match_*`, `on_drop`, `on_resume` and the player hooks.
---@param kind integer From 0 to 65535. A game's own kinds start at 100.
---@param body string Any bytes, up to 64 KiB.
---@param unreliable? boolean Whether a client that is behind may miss it.
function citadel.broadcast(kind, body, unreliable) end

---Gives a copy of the value, or nil. In a cluster, another node's latest write may not show yet.
---@param key string
---@return any
function citadel.store.get(key) end

---Stores a copy of the value. Nil removes the key.
---@param key string
---@param value citadel.Plain
function citadel.store.set(key, value) end

---Adds to a number atomically. A missing key counts as 0.
---@param key string
---@param amount number
---@param f? fun(sum: number) Called after the hook has returned or has begun to wait.
function citadel.store.add(key, amount, f) end

---Calls a function once, at the first tick at or after that time.
---@param seconds number
---@param f fun()
---@return integer id For `cancel`.
function citadel.after(seconds, f) end

---Calls a function after each period, and at most once a tick. It is skipped while its last call is still waiting.
---@param seconds number
---@param f fun()
---@return integer id For `cancel`.
function citadel.every(seconds, f) end

---Ends a timer or a task, even in the middle of a wait. Returns false if it had already ended.
---@param id integer?
---@return boolean existed
function citadel.cancel(id) end

---Suspends the hook, timer or task until the first tick at or after that time, while the room goes on. Top-level
---code cannot wait.
---@param seconds number With 0, it waits for the next tick.
function citadel.wait(seconds) end

---Calls a function on its own, as soon as the running code has returned or has begun to wait. The task may wait,
---and its caller does not wait for it.
---@param f function
---@param ... any The function's arguments.
---@return integer id For `cancel`.
function citadel.task(f, ...) end

---Gives compact text with sorted keys, or raises an error.
---@param value citadel.Plain
---@return string
function citadel.json.encode(value) end

---Reads strict JSON, or raises an error. `null` is nil.
---@param text string
---@return any
function citadel.json.decode(text) end

---Marks a table, or a new one, to be encoded as an array.
---@param t? table
---@return table
function citadel.json.array(t) end

---Marks a table, or a new one, to be encoded as an object.
---@param t? table
---@return table
function citadel.json.object(t) end
