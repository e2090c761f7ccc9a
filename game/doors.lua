-- A door for each rectangle of class "door" on a 2D map. While it is closed, it is an obstacle in this room.
local map = require("map")
local REACH, TILE, BODY = 64 * map.scale, 32 * map.scale, 6 * map.scale

-- citadel.state outlives a reload of the script, as the obstacles do.
citadel.state.doors = citadel.state.doors or map.markers("door")
local doors, all = {}, {}

-- Markers may share a name or have none, so later ones are numbered: "gate", "gate 2".
for number, door in ipairs(citadel.state.doors) do
  local name = door.name ~= "" and door.name or "door"
  while all[name] do name = name .. " " .. number end
  all[name] = door
  -- A point or a line has no thickness of its own.
  for axis = 1, 3 do
    if door.size[axis] == 0 then door.size[axis] = TILE end
  end
end

local function has_player_in(door)
  local cos, sin = math.cos(map.yaw(door)), math.sin(map.yaw(door))
  for _, id in ipairs(citadel.actors_near(door.position, door.size[1] + door.size[3] + BODY)) do
    local actor = citadel.actor(id)
    local dx, dz = actor.position[1] - door.position[1], actor.position[3] - door.position[3]
    local along, across = math.abs(dx * cos - dz * sin), math.abs(dx * sin + dz * cos)
    if actor.owner ~= 0 and along < door.size[1] / 2 + BODY and across < door.size[3] / 2 + BODY then return true end
  end
  return false
end

local function nearest(point)
  local found, least = nil, REACH * REACH
  for _, door in ipairs(citadel.state.doors) do
    local dx, dz = door.position[1] - point[1], door.position[3] - point[3]
    if dx * dx + dz * dz < least then found, least = door, dx * dx + dz * dz end
  end
  return found
end

-- Opens or closes the nearest door. Returns true, or false and "too_far" or "occupied".
function doors.toggle_near(point)
  local door = nearest(point)
  if not door then return false, "too_far" end
  if door.obstacle then
    citadel.remove_obstacle(door.obstacle)
    door.obstacle = nil
  elseif has_player_in(door) then
    return false, "occupied"
  else
    local center = {door.position[1], door.size[2] / 2, door.position[3]}
    door.obstacle = citadel.add_obstacle{center = center, size = door.size, yaw = map.yaw(door)}
  end
  return true
end

-- "open" or "closed", by name.
function doors.states()
  local states = citadel.json.object({})
  for name, door in pairs(all) do
    states[name] = door.obstacle and "closed" or "open"
  end
  return states
end

-- Where each door is, and how near a player must be to work it, by name.
function doors.shapes()
  local shapes = citadel.json.object({})
  for name, door in pairs(all) do
    shapes[name] = {position = door.position, size = door.size, yaw = map.yaw(door), reach = REACH}
  end
  return shapes
end

return doors
