---@meta _
-- Generated from the comments beside the server's Lua bindings. The server never runs this file.
-- Lengths are in the map's own axes and units.

---@class (exact) citadel.PropertyOptions
---@field owner_only? boolean Whether only the client whose avatar it is gets the value. If left out, the key keeps its setting, which is at first false.

---Sets a property of an actor, an avatar or the room, and has it sent to the clients. Nil removes it.
---@param id integer|"room"
---@param key string
---@param value any
---@param options? citadel.PropertyOptions
---@return boolean existed
function citadel.set_property(id, key, value, options) end

---Gives a copy of a property of an actor, an avatar or the room, or nil if there is none.
---@param id integer|"room"
---@param key string
---@return any value
function citadel.property(id, key) end

---Sets a property of a participant's avatar, even before the avatar has appeared.
---@param participant integer
---@param key string
---@param value any
---@param options? citadel.PropertyOptions
---@return boolean is_here
function citadel.set_player_property(participant, key, value, options) end

---Gives a copy of a property of a participant's avatar, even before the avatar has appeared.
---@param participant integer
---@param key string
---@return any value
function citadel.player_property(participant, key) end
