local check = require("check")
local call, random, pick = check.call, check.random, check.pick

local function both(library, name, ...) call(name, library[name], ...) end

local every = {}
for i = 0, 255 do every[i + 1] = string.char(i) end
every = table.concat(every)
for _, name in ipairs({"upper", "lower", "reverse", "len"}) do
  both(string, name, every) both(string, name, 12.5) both(string, name)
end
both(string, "char", 256) both(string, "char", -1) both(string, "char", "65", 66.0) both(string, "char")
both(string, "rep", "", 1000000) both(string, "rep", "x", 1.5) both(string, "sub", "abc")

local places = {math.mininteger, -2147483649, -7, -6, -5, -2, -1, 0, 1, 2, 5, 6, 7, 4294967297, math.maxinteger}
for _, i in ipairs(places) do
  both(string, "sub", "hello", i) both(string, "byte", "hello", i) both(string, "find", "hello", "", i)
  for _, j in ipairs(places) do both(string, "sub", "hello", i, j) both(string, "byte", "hello", i, j) end
end
for count = -1, 9 do
  both(string, "rep", "ab", count) both(string, "rep", "ab", count, ", ") both(string, "rep", "", count, "-")
end

check.values(utf8.charpattern)
both(utf8, "char", 0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x1fffff, 0x200000, 0x3ffffff, 0x4000000, 0x7fffffff)
both(utf8, "char", -1) both(utf8, "char", 0x80000000)
local valid = {"a", "\0", "é", "€", "😀", "\u{10FFFF}"}
local mixed = {"a", "é", "€", "😀", "\u{D800}", "\u{110000}", "\u{7FFFFFFF}", "\xc0\x80", "\xe2\x82", "\x80", "\xfe", "\xff"}
local function codes(s, lax)
  local out = {}
  for position, code in utf8.codes(s, lax) do out[#out + 1] = position .. ":" .. code end
  return table.concat(out, " ")
end
for _ = 1, 1500 do
  local s, lax = check.join(pick({valid, mixed}), 0, 4), random(0, 1) == 1
  both(utf8, "len", s) both(utf8, "len", s, random(-9, 9), random(-9, 9), lax)
  both(utf8, "codepoint", s, random(-5, 5)) both(utf8, "codepoint", s, random(1, 2), random(-3, 5), lax)
  both(utf8, "offset", s, random(-4, 4)) both(utf8, "offset", s, random(-3, 3), random(-6, 6))
  -- Lua 5.4.4 skips stray continuation bytes here; later releases refuse them, as this machine does.
  if not s:find("\x80") then call("codes", codes, s, lax) end
end
