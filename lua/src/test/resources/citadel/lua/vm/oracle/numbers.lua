local check = require("check")
local call, random, pick = check.call, check.random, check.pick

for _, text in ipairs({
  "", "-", "+", ".", "5\n", "\t5 ", "1 2", "1e", "1e+", "0x", "0x.p1", "inf", "nan", "Infinity", "NaN", "1f", "1d", "1L", "1_0", "5\0",
  "-0x10", "+7", "- 7", "1e400", "٣", "9223372036854775807", "9223372036854775808", "-9223372036854775808", "0x1p-1080",
  "0x123456789abcdef01", "1" .. ("0"):rep(80), "0." .. ("0"):rep(80) .. "1", "1" .. ("0"):rep(250), ("0"):rep(250) .. "1",
}) do
  call("tonumber", tonumber, text) call("tonumber", tonumber, text, 16)
end
call("tonumber", tonumber, nil) call("tonumber", tonumber, {}) call("tonumber", tonumber, 10, 2) call("tonumber", tonumber, "1", 37)
check.values(tostring(1 / 0), tostring(-1 / 0), tostring(2 ^ 63), tostring(0.999999999999999), tostring(1e14 + 0.5))

for _ = 1, 6000 do
  local text = check.join({"0", "1", "9", "42", "0x", ".", "e", "E", "p", "-", "+", " ", "f", "z"}, 1, 5)
  call("tonumber", tonumber, text) call("tonumber", tonumber, text, random(2, 36))
  local x = check.float()
  if not math.tointeger(x) then check.values(tostring(x), x .. "", tonumber(string.format("%q", x))) end
  check.values(tostring(check.integer()))
end

-- Integer arithmetic, wherever Lua 5.4 does not wrap round.
for _ = 1, 4000 do
  local a, b = check.integer(), check.integer()
  check.values(a, b, a < b, a <= a + 1 - 1, a == b, math.max(a, b), math.min(a, b), math.ult(a, b), math.abs(a), -a)
  if math.abs(a / 4 + b / 4) < 2 ^ 60 then check.values(a + b) end
  if math.abs(a / 4 - b / 4) < 2 ^ 60 then check.values(a - b) end
  if math.abs(a / 4 * b) < 2 ^ 60 then check.values(a * b) end
  call("mod", function() return a % b end) call("fmod", math.fmod, a, b)
  local x, y = random(-9999, 9999) / 16 + 1 / 32, random(-99, 99) / 8
  check.values(x % y, math.fmod(x, y), x / y, x * y, x - y)
end

for _, x in ipairs({0, 1, -1, 0.5, -2.5, 3.7, "8", 2 ^ 31, 2 ^ 53, 9007199254740993, 1e100, 5e-324, 1 / 0, -1 / 0, "x", true}) do
  for _, name in ipairs({"floor", "ceil", "abs", "modf", "sqrt", "tointeger", "frexp", "deg", "rad"}) do call(name, math[name], x) end
end
for power = -1074, 1023 do assert(math.log(2 ^ power, 2) == power) end
check.values(math.log(1000, 10), math.log(0, 2), math.log(1 / 0, 2), math.log(-1, 2), math.ldexp(3, 4), math.pi)
check.values(math.type(1), math.type(1.5), math.type("1"), math.type(1e100), math.maxinteger, math.mininteger)
call("max", math.max, 1, 2.5, -1) call("random", math.random, 2, 1) call("random", math.random, 1.5) call("random", math.random, 1, 2, 3)

-- Java and C may differ in the last bit of these.
for _ = 1, 100 do
  local x, y = random(1, 999) / 1000, random(-999, 999) / 100
  for _, name in ipairs({"sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log10", "sinh", "cosh", "tanh"}) do
    check.values(name, string.format("%.10g", math[name](x)))
  end
  check.values(string.format("%.10g %.10g %.10g %.10g", math.atan(x, y), math.log(x, 3), math.log(x, 2), x ^ y))
end

-- Lua 5.4 has no bit32, so there the same results come from its operators.
local bit = bit32 or load([[
  local M = 0xFFFFFFFF
  local function rotate(a, n) a, n = a & M, n % 32 return (a << n | a >> 32 - n) & M end
  return {
    band = function(a, b) return a & b & M end, bor = function(a, b) return (a | b) & M end,
    bxor = function(a, b) return (a ~ b) & M end, bnot = function(a) return ~a & M end,
    btest = function(a, b) return a & b & M ~= 0 end,
    lshift = function(a, n) return (a & M) << n & M end, rshift = function(a, n) return (a & M) >> n & M end,
    arshift = function(a, n) return (n < 0 and a << -n or ((a & M ~ 1 << 31) - (1 << 31)) // (1 << n)) & M end,
    lrotate = rotate, rrotate = function(a, n) return rotate(a, -n) end,
    extract = function(a, first, width) return a >> first & (1 << width) - 1 end,
    replace = function(a, b, first, width) local m = (1 << width) - 1 << first return (a & ~m | b << first & m) & M end,
  }]])()
for _ = 1, 1000 do
  local a, b, n, first = check.integer(), check.integer(), random(-40, 40), random(0, 31)
  local width = random(1, 32 - first)
  check.values(a, b, n, bit.band(a, b), bit.bor(a, b), bit.bxor(a, b), bit.bnot(a), bit.btest(a, b), bit.lshift(a, n),
    bit.rshift(a, n), bit.arshift(a, n), bit.lrotate(a, n), bit.rrotate(a, n), bit.extract(a, first, width),
    bit.replace(a, b, first, width))
end
