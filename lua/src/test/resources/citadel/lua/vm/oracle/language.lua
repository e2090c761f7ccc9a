local check = require("check")
local values, run = check.values, check.run

-- Literals
values("\a\b\f\n\r\t\v\\\"\'", "\65\0661\x4a\z
        b", "\u{48}\u{e9}\u{1F600}\u{7FFFFFFF}\u{0000041}", "é😀", "a\
b", [[
x]], [==[]]]=]]==], "", '0', "1", "--", #"\0\0")
values(0x10, 0xff, 0xA.8p1, 0x.1, 0xFFFFFFFF, 0xffffffffffffffff, 1e3, 1E-3, .5, 5., 3e+2, 007, 1e308, 1e999)
values(9007199254740993, 76561198000000001, 9223372036854775807, 9223372036854775808, -9223372036854775807)
values(2 ^ 0.5, 2 ^ -1, -2 ^ 2, 2 ^ 3 ^ 2, 1 ^ (0 / 0), (2147483647 * 2147483647) % 1000, 1 / 0, -1 / 0, 0 / 0)
values(5 % 3, -5 % 3, 5 % -3, 5.5 % 2, -5.5 % 2, 5.5 % 0, 5 % math.huge, -5 % math.huge, 1e300 % 1, math.huge % 2)
values(2147483647 + 1, -2147483648 - 1, -(-2147483648), -2147483648 % -1, math.mininteger % -1)
values("10" + 5, "0x10" * 1, " 2 " * "1.5", -"2", 10 .. 20, 1.5 .. "", 1700000000.123 .. "", 1e100 .. "", 0.1 + 0.2 .. "")
values("é" < "z", "a" < "a\0", "" < "a", "Z" < "a", "a" <= "a", "10" < "9", "1" == 1, 1 == 1.0, 0 / 0 == 0 / 0)
values(9007199254740993 > 2 ^ 53, 9007199254740993 == 2 ^ 53, math.maxinteger < 2 ^ 63, 2 ^ 63 <= math.maxinteger)

-- Numeric for
for _, range in ipairs({
  {1, 3, 1}, {3, 1, -1}, {1, 0, 1}, {0, 1, 0.25}, {1, 2.5, 1}, {2147483645, 2147483647, 1}, {2147483646, 2147483649, 1},
  {-2147483646, -2147483648, -1}, {1, 2147483647, 2147483646}, {math.maxinteger - 2, math.maxinteger, 1},
  {math.mininteger + 2, math.mininteger, -1}, {9007199254740991, 9007199254740994, 1}, {1, 0 / 0, 1}, {"1", "2", 1},
  {1, 2, 0}, {1, {}, 1}, {"a", 2, 1}, {1, 2, true},
}) do
  run(function()
    local seen = {}
    for i = range[1], range[2], range[3] do
      seen[#seen + 1] = i
      if #seen == 6 then break end
    end
    return table.unpack(seen)
  end)
end

-- Closures, varargs, goto and calls
run(function()
  local made = {}
  for i = 1, 3 do made[i] = function() i = i + 10 return i end end
  local n = 0
  while n < 2 do n = n + 1 local own = n made[#made + 1] = function() return own end end
  repeat local own = n n = n + 1 made[#made + 1] = function() return own end until own == 3
  return made[1](), made[1](), made[2](), made[4](), made[5](), made[6](), made[7]()
end)
run(function()
  local kept
  pcall(function() local x = 1 kept = function() x = x + 1 return x end error("out") end)
  local a, b, c = "over", "the", "slots"
  return kept(), kept(), a, b, c
end)
run(function()
  local out, i = {}, 0
  ::again:: i = i + 1
  do local x = i out[i] = function() return x end if i < 3 then goto again end end
  for j = 1, 4 do if j % 2 == 0 then goto continue end out[#out + 1] = j ::continue:: end
  return out[1](), out[3](), out[4], out[5]
end)
run(function()
  local x
  if true then goto first ::second:: x = (x or 0) + 10 goto done ::first:: x = 1 goto second end
  ::done:: return x
end)
local function pass(...) return ... end
local function tail(a, b, ...) return select("#", ...), a, b, ... end
values(tail()) values(tail(1)) values(tail(1, 2, nil, nil)) values((pass(1, 2)), pass(3, 4), pass(5, 6))
values(select(-1, 1, 2, 3)) values(select(2, 1, 2, 3)) values(select(9, 1)) run(function() return select(-2, 1) end)
values(select("#", table.unpack({}, 1, 5000)), #{pass(string.rep("x", 300):byte(1, -1))})
run(function() local function down(n) if n == 0 then return "end" end return down(n - 1) end return down(300000) end)
run(function() local function sum(n) return n == 0 and 0 or n + sum(n - 1) end return sum(20000) end)
run(function() local t, i = {1, 2}, 1 i, t[i] = 2, 9 t[1], t[2] = t[2], t[1] return i, t[1], t[2] end)
run(function() local _ENV = {x = 5} y = x + 1 return y, _ENV.y, print end)

-- Metamethods
local meta = {}
for _, name in ipairs({"add", "sub", "mul", "div", "mod", "pow", "unm", "len", "concat", "call", "index"}) do
  meta["__" .. name] = function(a, b) return name .. ":" .. type(a) .. ":" .. type(b) end
end
meta.__eq, meta.__lt = function() return 1 end, function(a) return type(a) == "number" end
local m = setmetatable({}, meta)
values(m + 1, 1 - m, m * m, "2" / m, m % 2, 2 ^ m, -m, #m, m .. "x", 1 .. m, "a" .. "b" .. m .. "c" .. "d", m(1), m.x)
values(m == {}, {} == m, m ~= m, m == 1, m < 1, 1 < m, m > 1, m <= 1, 1 <= m, rawequal(m, {}), rawlen(m), rawget(m, 1))
run(function()
  local log, base = {}, setmetatable({}, {__index = {deep = 1}})
  local proxy = setmetatable({own = 1}, {__index = base, __newindex = log})
  proxy.own, proxy.new = 2, 3
  return proxy.deep, proxy.own, proxy.new, log.new
end)
run(function()
  local function grow(n) return n > 0 and 1 + grow(n - 1) or 0 end
  local deep = setmetatable({}, {__index = function(_, n) return grow(n) end, __concat = function() return grow(9000) end})
  local a, b = deep[3000], "x" .. "y" .. deep .. "z"
  return a, b
end)
run(function() local callable = setmetatable({}, {__call = m}) return callable(1) end)
run(function() local t = setmetatable({}, {__metatable = "mine"}) values(getmetatable(t)) setmetatable(t, {}) end)
run(function() local t = {} setmetatable(t, {__index = t}) return t.x end)
run(function() return tostring(setmetatable({}, {__name = "Unit"})):match("^Unit: 0x%x+$") ~= nil end)
run(function() return tostring(setmetatable({}, {__tostring = function() return {} end})) end)
run(function()
  local out = {}
  for i, v in ipairs(setmetatable({"a"}, {__index = function(_, i) return i < 4 and i or nil end})) do out[i] = v end
  for k, v in pairs(setmetatable({}, {__pairs = function() return next, {only = "pair"} end})) do out[#out + 1] = k .. v end
  for a, b, c in ipairs({7}) do out[#out + 1] = a .. b .. tostring(c) end
  return table.unpack(out)
end)
run(function() function string.shout(s) return s:upper() .. "!" end return ("a"):shout(), getmetatable("").__index == string end)

-- Weak tables
run(function()
  local keys, items, kept = setmetatable({}, {__mode = "k"}), setmetatable({}, {__mode = "v"}), {}
  local function fill()
    local chained, lost = {}, {}
    keys[chained], keys[kept], keys[lost], keys.name = 1, chained, {lost}, {}
    items[1], items[2], items.text, items.gone = kept, {}, "stays", function() return lost end
  end
  fill()
  collectgarbage()
  local count = 0
  for _ in pairs(keys) do count = count + 1 end
  return count, keys[keys[kept]], #items, items.text, items.gone
end)

-- Errors
local up, object = nil, {field = {}}
run(function() return missing.x end)
run(function() missing() end)
run(function() local x x.y = 1 end)
run(function() return up.x end)
run(function() up() end)
run(function() return object.field.a.b end)
run(function() object:nothing() end)
run(function() object.field() end)
run(function() local a, b = 1, nil return a + b end)
run(function() return object.count * 2 end)
run(function() return -object end)
run(function() return #up end)
run(function() local a, b return "x" .. a .. "y" .. b end)
run(function() local a, b return a .. b end)
run(function() return object.name .. "x" .. "y" end)
run(function() return 1 < "2" end)
run(function() return {} <= {} end)
run(function() return nil > 1 end)
run(function() object[nil] = 1 end)
run(function() object[0 / 0] = 1 end)
run(function() return object[nil], object[0 / 0] end)
run(function() return 5 % 0 end)
run(function() for _ in 5 do end end)
run(function() return ("x"):rep({}) end)
run(function() return (up or missing).x end)
local function blame(level) error("at " .. level, level) end
for level = 0, 3 do
  run(function()
    blame(level)
  end)
end
run(function() error() end)
run(function() error(42) end)
run(function() assert(false) end)
run(function() assert(nil, "plain") end)
run(function() return assert(1, 2, 3) end)
values(xpcall(error, function(e) return e.code end, {code = 7}))
values(xpcall(pass, print, 1, nil, 3))
values(xpcall(function() local x = nil + 1 end, function(e) return "handled " .. e end))
values((pcall(nil))) values(pcall(pcall, error, "x"))
for _, name in ipairs({"type", "tostring", "tonumber", "next", "pcall", "xpcall", "rawget", "rawlen", "setmetatable", "assert"}) do
  check.call(name, _G[name])
end
check.call("next", next, {}, "absent")
check.call("setmetatable", setmetatable, "", {})
check.call("rawset", rawset, {}, nil, 1)

-- The levels of an error count functions only.
local function blame(level) return function() error("blamed", level) end end
run(function() return setmetatable({}, {__concat = blame(2)}) .. "a" end)
run(function() local t = setmetatable({}, {__lt = blame(2)}) return t <= t end)
run(function() pairs(setmetatable({}, {__pairs = blame(3)})) end)
values(xpcall(function() error({}) end, function() return select(2, pcall(error, "in handler", 4)) end))

-- The largest and the smallest are whatever < says.
local ranked = {__lt = function(a, b) return a.rank < b.rank end}
local low, high = setmetatable({rank = 1}, ranked), setmetatable({rank = 2}, ranked)
values(math.max(low, high, low).rank, math.min(high, low).rank, math.max("10", "9"), math.min("b", "a"))
values((pcall(math.max, "10", 2)), (pcall(math.min, 1, nil)))

values(pcall(function() collectgarbage(collectgarbage("generational")) end))
