-- A sieve, and generations of cells on a grid of rows.
local function count_primes(limit)
  local composite, count = {}, 0
  for i = 1, limit do composite[i] = 0 end
  for i = 2, limit do
    if composite[i] == 0 then
      count = count + 1
      for multiple = i * i, limit, i do composite[multiple] = i end
    end
  end
  return count
end

local function grid(side)
  local rows, bits = {}, 88172645463325252
  for y = 1, side do
    local row = {}
    for x = 1, side do
      bits = bits ~ bits << 13
      bits = bits ~ bits >> 7
      row[x] = bits >> 20 & 1
    end
    rows[y] = row
  end
  return rows
end

return function()
  local side, alive = 128, 0
  local cells, following = grid(side), grid(side)
  for _ = 1, 40 do
    for y = 2, side - 1 do
      local above, row, below, result = cells[y - 1], cells[y], cells[y + 1], following[y]
      for x = 2, side - 1 do
        local around = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1] + below[x - 1] + below[x] + below[x + 1]
        result[x] = (around == 3 or around + row[x] == 3) and 1 or 0
        alive = alive + result[x]
      end
    end
    cells, following = following, cells
  end
  return alive + count_primes(1000000)
end
