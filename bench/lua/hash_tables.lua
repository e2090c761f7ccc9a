-- Tables keyed by names, by sparse ids and by other tables, with queues, protected calls and varargs.
local function total(...)
  local sum = 0
  for i = 1, select("#", ...) do sum = sum + select(i, ...) end
  return sum
end

return function()
  local names, sum = {}, 0
  for i = 1, 500 do names[i] = "item_" .. i end
  for round = 1, 200 do
    local counts, by_id, seen, queue = {}, {}, {}, {}
    for i, name in ipairs(names) do
      local entry = {name = name, amount = i % 5}
      counts[names[i * round % 500 + 1]] = (counts[name] or 0) + 1
      by_id[1000000 + i * 37], seen[entry] = entry, true
      table.insert(queue, entry)
    end
    for _, count in pairs(counts) do sum = sum + count end
    for id, entry in pairs(by_id) do
      if seen[entry] and type(entry.amount) == "number" then
        local _, value = pcall(total, id % 3, entry.amount, 1)
        sum, by_id[id] = sum + value, nil
      end
    end
    while #queue > 0 do sum = sum + table.remove(queue).amount end
  end
  return sum
end
