-- A guard for each shape of class "patrol" on a 2D map. It walks the outline, and chases the nearest player that it sees.
local map = require("map")
local GUARD = 1 -- the archetype, which tells clients what to draw
local WALK, RUN, SIGHT, GRASP = 50, 100, 160, 24
local HAVEN, LOOKS_TO_FORGET = 48, 10
WALK, RUN, SIGHT, GRASP = WALK * map.scale, RUN * map.scale, SIGHT * map.scale, GRASP * map.scale

-- citadel.state outlives a reload of the script, as the actors do.
citadel.state.guards = citadel.state.guards or {}
local guards, all = {SIGHT = SIGHT, CHASE_SPEED = (WALK + RUN) / 2}, citadel.state.guards

-- Guards overlook whoever is at the start, or one that had come there would catch the same player for ever.
guards.haven = map.start and {position = map.start, radius = HAVEN * map.scale}

local function in_haven(point)
  if not map.start then return false end
  local dx, dz = point[1] - map.start[1], point[3] - map.start[3]
  return dx * dx + dz * dz <= guards.haven.radius ^ 2
end

local function player_in_sight(point, range)
  for _, id in ipairs(citadel.actors_near(point, range)) do
    local other = citadel.actor(id)
    if other.owner ~= 0 and not in_haven(other.position) and citadel.line_of_sight(point, other.position) then
      return id, other.owner
    end
  end
end

local function look(guard, on_caught)
  local here = citadel.actor(guard.id).position
  local _, caught = player_in_sight(here, GRASP)
  local seen = player_in_sight(here, SIGHT)
  if caught then
    on_caught(caught)
    guard.patience = 0
  elseif seen then
    citadel.follow(guard.id, seen, {speed = RUN, distance = GRASP * 5 / 6, partial = true})
    guard.patience = LOOKS_TO_FORGET
  elseif guard.patience > 0 then
    guard.patience = guard.patience - 1
  else
    citadel.patrol(guard.id, guard.round, {speed = WALK})
  end
end

function guards.spawn()
  for _, marker in ipairs(map.markers("patrol")) do
    local round = {}
    for i, point in ipairs(map.outline(marker)) do round[i] = map.ground_near(point) end
    local id = citadel.spawn_actor{archetype = GUARD, position = round[1]}
    all[#all + 1] = {id = id, round = round, patience = 0}
  end
end

-- on_caught gets the participant whom a guard has reached.
function guards.watch(on_caught)
  for _, guard in ipairs(all) do
    citadel.every(0.2, function() look(guard, on_caught) end)
  end
end

return guards
