-- A guard for each marker of class "patrol". It walks the outline, chases the nearest player that it sees, and can be shot.
local map = require("map")
local GUARD = 1 -- the archetype, which tells clients what to draw
local WALK, RUN, SIGHT, GRASP = 50, 100, 160, 24
local HAVEN, LOOKS_TO_FORGET, LOOKS_TO_RETURN = 48, 10, 25
local HEALTH, DAMAGE = 100, 20
WALK, RUN, SIGHT, GRASP = WALK * map.scale, RUN * map.scale, SIGHT * map.scale, GRASP * map.scale

-- citadel.state outlives a reload of the script, as the actors do.
citadel.state.guards = citadel.state.guards or {}
local guards, all = {SIGHT = SIGHT}, citadel.state.guards

-- Guards overlook whoever is at the start, or one that had come there would catch the same player for ever.
guards.haven = map.start and {position = map.start, radius = HAVEN * map.scale}

local function player_in_sight(point, range)
  for _, id in ipairs(citadel.actors_near(point, range)) do
    local other = citadel.actor(id)
    local is_safe = guards.haven and map.distance(other.position, map.start) <= guards.haven.radius
    if other.owner ~= 0 and not is_safe and map.in_sight(point, other.position) then return id, other.owner end
  end
end

local function enter(guard)
  guard.id, guard.patience = citadel.spawn_actor{archetype = GUARD, position = guard.round[1]}, 0
  citadel.set_property(guard.id, "health", HEALTH)
  citadel.set_property(guard.id, "sight", SIGHT)
end

local function chase(guard, avatar)
  citadel.follow(guard.id, avatar, {speed = RUN, distance = GRASP * 5 / 6, partial = true})
  guard.patience = LOOKS_TO_FORGET
end

local function look(guard, on_caught)
  local here = citadel.actor(guard.id).position
  local _, caught = player_in_sight(here, GRASP)
  local seen = player_in_sight(here, SIGHT)
  if caught then
    on_caught(caught)
    guard.patience = 0
  elseif seen then
    chase(guard, seen)
  elseif guard.patience > 0 then
    guard.patience = guard.patience - 1
  else
    citadel.patrol(guard.id, guard.round, {speed = WALK})
  end
  citadel.set_property(guard.id, "alarmed", guard.patience > 0)
end

function guards.spawn()
  for _, marker in ipairs(map.markers("patrol")) do
    local guard = {round = {}}
    for i, point in ipairs(map.outline(marker)) do guard.round[i] = map.ground_near(point) end
    enter(guard)
    all[#all + 1] = guard
  end
end

-- on_caught gets the participant whom a guard has reached.
function guards.watch(on_caught)
  for _, guard in ipairs(all) do
    -- A reload may have changed it.
    if guard.id then citadel.set_property(guard.id, "sight", SIGHT) end
    citadel.every(0.2, function()
      if guard.id then return look(guard, on_caught) end
      guard.away = guard.away - 1
      if guard.away == 0 then enter(guard) end
    end)
  end
end

-- A guard that is shot runs at the shooter. With no health left, it leaves the game for a while.
function guards.wound(id, shooter)
  for _, guard in ipairs(all) do
    if guard.id == id then
      local health = citadel.property(id, "health") - DAMAGE
      citadel.set_property(id, "health", health)
      if health > 0 then return chase(guard, shooter) end
      citadel.despawn_actor(id)
      guard.id, guard.away = nil, LOOKS_TO_RETURN
    end
  end
end

return guards
