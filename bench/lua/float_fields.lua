-- A flock whose members pull at each other, with positions in the fields of tables.
local sqrt = math.sqrt

return function()
  local flock = {}
  for i = 1, 60 do
    flock[i] = {x = i * 1.5, y = i % 7 * 0.5, z = i % 11 * 2.0, vx = 0.0, vy = 0.0, vz = 0.0, weight = 1 + i / 60}
  end
  for _ = 1, 150 do
    for i = 1, #flock do
      local a = flock[i]
      for j = i + 1, #flock do
        local b = flock[j]
        local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
        local pull = 0.05 / (1 + sqrt(dx * dx + dy * dy + dz * dz))
        a.vx, a.vy, a.vz = a.vx + dx * pull * b.weight, a.vy + dy * pull * b.weight, a.vz + dz * pull * b.weight
        b.vx, b.vy, b.vz = b.vx - dx * pull * a.weight, b.vy - dy * pull * a.weight, b.vz - dz * pull * a.weight
      end
    end
    for _, bird in ipairs(flock) do
      bird.x = bird.x + bird.vx * 0.05
      bird.y = bird.y + bird.vy * 0.05
      bird.z = bird.z + bird.vz * 0.05
    end
  end
  return math.floor(flock[1].x * 1000)
end
