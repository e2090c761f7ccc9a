local check = require("check")
local random, pick = check.random, check.pick

local function format(...) check.call("format", string.format, ...) end

format("%.2f %e %g", 3.14159, 3.14159, 3.14159) format("%5s|%-5s|%.2s|", "a", "b", "xyz") format("%d", 1700000000000)
format("%s %s %s %s", nil, true, 1.5, "a\0b") format("%s", setmetatable({}, {__tostring = function() return "mine" end}))
format("%d", 1.5) format("%d", "12") format("%d", "x") format("%d") format("%f", {}) format("100%% %c%c", 0, 255)
format("%") format("%y", 1) format("%F", 1) format("%ld", 1) format("%100d", 1) format("%.100f", 1) format("%5q", 1)
format("%q", "\0\0011\r\n\t\"\\\127\200") format("%q %q %q", nil, false, math.mininteger) format("%q", {})
format("%q %q %q %q", 1 / 0, -1 / 0, 0 / 0, -0.1) format("%p %10p", 1, nil) format("%99.99f", 1e308)
for _, x in ipairs({0, 0.5, 1.5, 2.5, 1e-5, 0.0001, 999999.5, 1e15, 5e-324, 2.2250738585072014e-308, 1 / 0, -1 / 0}) do
  for _, specifier in ipairs({"%.0f", "%#.0f", "%g", "%.0g", "%.0e", "%#.0e", "%a", "%.0a", "%#.0a", "%.20a", "%010G", "%+E"}) do
    format(specifier, x)
  end
end

local function specifier(conversion)
  return "%" .. check.join({"-", "+", " ", "#", "0"}, 0, 2) .. pick({"", "", "1", "8", "25"})
    .. pick({"", "", ".", ".0", ".1", ".3", ".12", ".17", ".40"}) .. conversion
end

for _ = 1, 6000 do
  format(specifier(pick({"a", "A", "e", "E", "f", "g", "G"})), check.float())
  format(specifier(pick({"d", "i", "u", "o", "x", "X", "c"})), pick({0, math.mininteger, check.integer(), check.integer()}))
  format(specifier("s"), check.join({"a", "é", " "}, 0, 12))
end
for _ = 1, 300 do format("%q", check.bytes(12)) format("%q", check.integer()) end
