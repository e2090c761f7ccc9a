-- Three classes with inheritance, whose objects meet at the same calls.
local function class(base)
  local made = setmetatable({}, base)
  made.__index = made
  return made
end

local Unit = class()
function Unit.new(kind, health) return setmetatable({health = health, hits = 0}, kind) end
function Unit:armour() return 1 end
function Unit:is_alive() return self.health > 0 end

function Unit:take(damage)
  self.health = self.health - math.max(damage - self:armour(), 1)
  self.hits = self.hits + 1
end

local Knight = class(Unit)
function Knight:armour() return 4 end

local Boss = class(Knight)
function Boss:take(damage) Unit.take(self, damage // 2) end

return function()
  local kinds, hits = {Unit, Knight, Boss}, 0
  for _ = 1, 40 do
    local units = {}
    for i = 1, 300 do units[i] = Unit.new(kinds[i % 3 + 1], 100 + i) end
    for round = 1, 50 do
      for i = 1, #units do
        local unit = units[i]
        if unit:is_alive() then unit:take(round % 9) end
      end
    end
    for _, unit in ipairs(units) do hits = hits + unit.hits end
  end
  return hits
end
