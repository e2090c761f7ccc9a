-- What Lua's own tests expect beside the language and the library that scripts have.
local upvalueid = ...
local require_file = require

debug = {
  upvalueid = upvalueid,
  traceback = function(message) return message end,
  getinfo = function(level)
    local _, position = pcall(error, "", level + 2)
    return {currentline = tonumber(position:match(":(%d+): $"))}
  end,
}
io = {stdin = {}}
os.setlocale = function() return nil end
package = {preload = {}, loaded = {}}
for name, value in pairs(_G) do package.loaded[name] = value end

function require(name)
  local make = package.preload[name]
  return make and make() or package.loaded[name] or require_file(name)
end
