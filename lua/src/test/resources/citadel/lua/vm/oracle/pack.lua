local check = require("check")
local call, random, pick = check.call, check.random, check.pick

local function integer() return pick({0, -1, 127, 128, 255, 256, math.mininteger, check.integer(), random(0, 99), random(0, 99)}) end
local function text() return pick({"", "ab", "abc", "a\0", ("x"):rep(256)}) end

local takes = {}
local options = {" ", "<", ">", "=", "!", "!2", "!4", "!3", "x", "Xi4", "Xd", "Xi3", "Xz", "Xc1", "i0", "i17", "c", "y"}
for option in ("b B h H i I l L j J T i1 I2 i3 I3 i7 I7 I8 i9 I9 i16 I16"):gmatch("%S+") do takes[option] = integer options[#options + 1] = option end
for option in ("f d n"):gmatch("%S+") do takes[option] = check.float options[#options + 1] = option end
for option in ("s s1 s2 s9 z c0 c3"):gmatch("%S+") do takes[option] = text options[#options + 1] = option end

call("pack", string.pack, ">I8", 76561198000000001) call("unpack", string.unpack, ">I8", "\1\16\0\1\2\94\76\1")
call("pack", string.pack, "i", 1.5) call("pack", string.pack, "X") call("pack", string.pack, "XXi")

for _ = 1, 5000 do
  local format, arguments = pick({"", "", ">", "!", "!4>"}), {}
  for _ = 1, random(0, 4) do
    local option = pick(options)
    format = format .. option
    arguments[#arguments + 1] = takes[option] and takes[option]()
  end
  call("pack", string.pack, format, table.unpack(arguments))
  call("packsize", string.packsize, format)
  local ok, packed = pcall(string.pack, format, table.unpack(arguments))
  if ok then call("unpack", string.unpack, format, packed) end
  call("unpack", string.unpack, format, check.join({"\0", "\0", "\1", "\255", check.bytes(3)}, 0, 20), random(-4, 4))
end
