-- Numbers, strings, and records with a comparator.
local function before(a, b)
  if a.score ~= b.score then return a.score > b.score end
  return a.id < b.id
end

return function()
  local seed, sum = 7, 0
  for _ = 1, 4 do
    local numbers, names, records = {}, {}, {}
    for i = 1, 10000 do
      seed = seed * 48271 % 2147483647
      numbers[i], names[i], records[i] = seed / 3, "n" .. seed, {id = i, score = seed % 500}
    end
    table.sort(numbers)
    table.sort(names)
    table.sort(records, before)
    sum = sum + math.floor(numbers[5000]) + #names[5000] + records[5000].id
  end
  return sum
end
