-- Messages that are built, split, searched and rewritten.
return function()
  local sum = 0
  for round = 1, 20 do
    local lines = {}
    for i = 1, 1000 do
      lines[i] = ("player%d x=%.2f hp=%d"):format(i, i / 7, round * i % 100) .. " says:" .. ("hi "):rep(i % 4) .. i
    end
    local text = table.concat(lines, "\n")
    for name, health in text:gmatch("(%w+) x=[%d.]+ hp=(%d+)") do
      sum = sum + #name:upper() + tonumber(health)
    end
    sum = sum + select(2, text:gsub("%s+", "_"))
    for _, line in ipairs(lines) do
      local rest = line:sub(line:find("says", 1, true))
      for i = 1, #rest do sum = sum + rest:byte(i) end
    end
  end
  return sum
end
