-- A vector class with operators, and a proxy whose __index is a function.
local Vector = {}

local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end

function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__mul(a, factor) return vector(a.x * factor, a.y * factor) end
function Vector.__lt(a, b) return a.x < b.x end

local settings = setmetatable({}, {__index = function(_, name) return #name / 100 end})

return function()
  local position, velocity, goal, turns = vector(0.0, 0.0), vector(1.0, 0.5), vector(50.0, 0.0), 0
  for _ = 1, 150000 do
    position = position + velocity * settings.step
    if goal < position then position, turns = vector(0.0, position.y), turns + 1 end
  end
  return turns + math.floor(position.y)
end
