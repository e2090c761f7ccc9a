---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---@class citadel.DbEntry
---@field key string
---@field value any

---@class (exact) citadel.ListOptions
---@field after? string Only keys that sort after this one are given.
---@field limit? integer The most entries to give, up to 1,000. By default 100.

---Keys and values that outlast the server. Each call waits, and raises an error if it fails.
---@class citadel.db
---@field DELETE function What the function of `update` gives as a key's value to remove that key.
citadel.db = {}

---Gives a copy of the value, or nil if there is no such key.
---@param key string
---@return any
function citadel.db.get(key) end

---Sets a key's value. Once it has returned, the value survives a crash.
---@param key string
---@param value boolean|number|string|table
function citadel.db.put(key, value) end

---Removes a key, if it exists.
---@param key string
function citadel.db.delete(key) end

---Adds to a number atomically. A missing key counts as 0.
---@param key string
---@param amount number
---@return number sum
function citadel.db.add(key, amount) end

---Replaces a value with what `f` makes of it, atomically. With a list of keys, `f` takes and returns a table of
---their values by key. `f` cannot wait, and may run again. If it returns `nil, reason`, nothing is written.
---@param key string|string[]
---@param f fun(value: any): any, any?
---@return any value What was written, or nil.
---@return any reason What `f` gave after nil.
function citadel.db.update(key, f) end

---Gives a page of the entries whose keys begin with the prefix, in the order of their keys.
---@param prefix string
---@param options? citadel.ListOptions
---@return citadel.DbEntry[] entries
---@return string? next What to pass as `after` for the next page, or nil after the last.
function citadel.db.list(prefix, options) end

---Gives the highest numbers among the keys that begin with the prefix. Equal ones are in the order of their keys.
---@param prefix string
---@param count integer Up to 1,000.
---@return citadel.DbEntry[] entries
function citadel.db.top(prefix, count) end
