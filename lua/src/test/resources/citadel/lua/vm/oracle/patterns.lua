local check = require("check")
local call, random, pick = check.call, check.random, check.pick

local function gmatch(...)
  local out = {}
  for a, b in string.gmatch(...) do out[#out + 1] = a .. "|" .. tostring(b) end
  return table.concat(out, " ")
end

local replacements = {
  "", "<%0>", "%1", "%2%1", "%%", "%", "%x", 7, {a = "A", b = false, ab = 1.5, [1] = "one", [" "] = {}},
  function(a, b) return b or (a ~= "a" and a .. a) end,
}

local function all(s, pattern)
  call("find", string.find, s, pattern, random(-3, 4))
  call("find", string.find, s, pattern, 1, true)
  call("match", string.match, s, pattern)
  call("gmatch", gmatch, s, pattern, pick({1, 1, 3, -2, 40}))
  call("gsub", string.gsub, s, pattern, pick(replacements), pick({99, 99, 99, 2, 0}))
end

all("a,b", "[^,]*") all("THE (quick) fox", "%f[%a]%a+") all("  trim me ", "^%s*(.-)%s*$") all("f(a(b)c)d", "%b()")
all("k=v, x=y", "(%w+)=(%w+)") all("a\0b", "%z") all("a\0b", "[\0]") all("'a' 'b'", "%b''") all("é", "[\128-\255]")
all(("a"):rep(300), ("a?"):rep(300)) all(("a"):rep(40), ("(a)"):rep(32)) all(("a"):rep(40), ("(a)"):rep(33))
call("gsub", string.gsub, "a", "a") call("gsub", string.gsub, "a", "a", true)
call("match", function() return #(("a"):rep(300000) .. "b"):match(".-b"), #("a"):rep(300000):match("a*") end)

local every = {}
for i = 0, 255 do every[i + 1] = string.char(i) end
every = table.concat(every)
for class in ("acdglpsuwxzqACDGLPSUWXZQ.]"):gmatch(".") do call("class", string.gsub, every, "[^%" .. class .. "]", "") end

local letters = {"a", "a", "b", "b", "c", " ", "1", "(", ")", "]", "-", "^", "A", "\0", "%"}
local pieces = {
  "a", "a", "b", "b", ".", ".", "%a", "%d", "%s", "%W", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "[^]]", "[a-]", "*", "*", "+",
  "-", "?", "(", ")", "(a*)", "(.)", "(.-)", "()", "%1", "%2", "%0", "%b()", "%bab", "%f[%w]", "%f[^a]", "^", "$", "%", "[", "]",
  "%f", "%b", "%(", "\0",
}
for _ = 1, 6000 do all(check.join(letters, 0, 10), check.join(pieces, 0, 5)) end
