-- Shared by the scripts that run both here and in Lua 5.4. It hides only the sign of NaN, which differs
-- between processors.
local check = {}

local function show(value)
  if type(value) == "number" then
    if value ~= value then return "nan" end
    return math.type(value) == "integer" and tostring(value) or string.format("%#.17g", value)
  elseif type(value) == "string" then
    return '"' .. value:gsub("[%c\128-\255]", function(c) return "\\" .. c:byte() end) .. '"'
  elseif type(value) == "table" or type(value) == "function" then
    return type(value)
  end
  return tostring(value)
end

local function list(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = show((select(i, ...))) end
  return table.concat(parts, ", ")
end

local function outcome(ok, ...)
  if not ok and type((...)) == "string" then
    -- Lua 5.4.4 blames the table for a bad position.
    return "error " .. show(((...):gsub("#1( to '[%a.]*remove' %(position)", "#2%1")))
  end
  return list(ok, ...)
end

function check.values(...) print(list(...)) end

-- Prints the arguments of a call, and its results or its error.
function check.call(name, f, ...) print(name .. "(" .. list(...) .. ") -> " .. outcome(pcall(f, ...))) end

function check.run(f) print(outcome(pcall(f))) end

local seed = 20240229

function check.random(low, high)
  seed = seed * 48271 % 2147483647
  return low + seed % (high - low + 1)
end

function check.pick(items) return items[check.random(1, #items)] end

function check.join(pieces, fewest, most)
  local parts = {}
  for i = 1, check.random(fewest, most) do parts[i] = check.pick(pieces) end
  return table.concat(parts)
end

function check.bytes(count)
  local codes = {}
  for i = 1, count do codes[i] = check.random(0, 255) end
  return string.char(table.unpack(codes))
end

function check.integer()
  local size = check.random(1, 8)
  return (string.unpack("i" .. size, check.bytes(size)))
end

-- Finite and not zero: any bit pattern, a short decimal, or a tie for rounding.
function check.float()
  local kind = check.random(1, 3)
  local x = kind == 1 and string.unpack("d", check.bytes(8))
    or kind == 2 and check.random(-99999, 99999) / 10 ^ check.random(0, 9)
    or check.random(-4000, 4000) / 2 ^ check.random(0, 6)
  return x ~= 0 and math.abs(x) < math.huge and x or 0.5
end

return check
