local check = require("check")
local values, run, random = check.values, check.run, check.random

values(#{1, nil, 3}, #{nil, nil, 3}, #{1, 2, nil}, #{n = 1}, #{[1] = 1, [2] = 2}, table.unpack({1, nil, 3}))
run(function() local t = {[1] = "a", [3] = "c", "x", "y"} return t[1], t[2], t[3], #t end)
run(function() local t = {x = 1} t.x = "5" return t.x end)
run(function()
  local t = {}
  t[1.0], t[2 ^ 31], t[2 ^ 53], t[9007199254740993], t[0.5], t[-0.0], t["1"] = "a", "b", "c", "d", "e", "f", "g"
  return t[1], t[2147483648], t[9007199254740992], t[9007199254740993], t[1 / 2], t[0], t["1"]
end)
run(function() local t = {} for i = 5, 1, -1 do t[i] = 6 - i end table.sort(t) return table.unpack(t) end)
run(function() local t = {"é", "z", "Z", "", "a"} table.sort(t) return table.unpack(t) end)
run(function() local t = table.pack(1, nil, 3, nil) return t.n, t[3] end)
run(function()
  local t, seen = {1, 2, 3, 4, a = 1, b = 2, [10] = 3}, 0
  for k in pairs(t) do t[k] = nil seen = seen + 1 collectgarbage() end
  return seen, next(t)
end)
run(function()
  local store = {3, 1, 2}
  local proxy = setmetatable({}, {__index = store, __newindex = store, __len = function() return #store end})
  table.insert(proxy, 1, 9) table.sort(proxy) table.move(proxy, 1, 2, 3)
  return table.remove(proxy, 2), table.concat(proxy, "-"), table.unpack(proxy)
end)
check.call("sort", table.sort, {{}, {}})
check.call("sort", table.sort, {1, 2}, 3)
check.call("concat", table.concat, {1, 2.5, "x"}, 0.5)
check.call("concat", table.concat, {1, {}, 3})
check.call("unpack", table.unpack, {}, 1, 1e8)
check.call("unpack", table.unpack, {}, math.mininteger, math.maxinteger)
check.call("unpack", table.unpack, {}, math.maxinteger, math.maxinteger)
check.call("insert", table.insert, {}, 1, 2, 3)
check.call("insert", table.insert, nil, 1)
check.call("insert", table.insert, {}, 1.5, 1)
check.call("move", table.move, {}, -1, math.maxinteger, 1)
check.call("move", table.move, {}, 1, 3, math.maxinteger)

for _ = 1, 2000 do
  local t, other = {}, {}
  for i = 1, random(0, 8) do t[i] = random(1, 20) end
  local a, b, c = random(-1, 9), random(-1, 9), random(-1, 9)
  local case = check.pick({
    {"insert", a, 99}, {"insert", 99}, {"remove", a}, {"remove"}, {"move", a, b, c}, {"move", a, b, c, other},
    {"concat", ",", a, b}, {"concat"}, {"unpack", a, b}, {"unpack", a}, {"sort"}, {"sort", function(x, y) return x > y end},
  })
  check.call(case[1], table[case[1]], t, table.unpack(case, 2))
  values(table.unpack(t, -1, 20))
  values(table.unpack(other, -1, 20))
end
