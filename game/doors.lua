-- A door for each marker of class "door". Each is an obstacle, so the server tells the clients of it.
-- A marker with a `width` is a door on a hinge, which starts closed. Any other fills its box, and starts open.
local map = require("map")
local REACH, TILE, BODY, THICKNESS = 64 * map.scale, 32 * map.scale, 6 * map.scale, 6 * map.scale
local SWING_SECONDS, SWING_STEPS = 0.8, 8

-- citadel.state outlives a reload of the script, as the obstacles do.
citadel.state.doors = citadel.state.doors or map.markers("door")
local doors, all, swings = {}, {}, {}

-- Markers may share a name or have none, so later ones are numbered: "gate", "gate 2".
for number, door in ipairs(citadel.state.doors) do
  local name = door.name ~= "" and door.name or "door"
  while all[name] do name = name .. " " .. number end
  all[name] = door
  door.width = tonumber(door.properties.width)
  if door.width then door.size = map.vector(door.width, tonumber(door.properties.height) or 2 * TILE, THICKNESS) end
  -- A marker with no height is on the floor. A point or a line has no thickness of its own.
  door.center = door.center or map.offset(door.position, 0, 0, door.size[map.UP] == 0 and TILE / 2 or 0, 0)
  for axis = 1, 3 do
    if door.size[axis] == 0 then door.size[axis] = TILE end
  end
end

-- Where a door on a hinge is, after so many steps of its swing.
local function pose(door, step)
  local hinge = map.offset(door.position, map.yaw(door), -door.width / 2, door.size[map.UP] / 2, 0)
  local yaw = map.yaw(door) + math.pi / 2 * step / SWING_STEPS
  return map.offset(hinge, yaw, door.width / 2, 0, 0), yaw
end

-- An obstacle moves in a straight line, so the arc is made of short moves. The door pushes anyone in its way.
local function swing(door)
  while door.step ~= (door.closed and 0 or SWING_STEPS) do
    door.step = door.step + (door.closed and -1 or 1)
    local center, yaw = pose(door, door.step)
    citadel.move_obstacle(door.obstacle, {center = center, yaw = yaw, seconds = SWING_SECONDS / SWING_STEPS})
    citadel.wait(SWING_SECONDS / SWING_STEPS)
  end
end

local function has_player_in(door)
  local half_width, half_depth = door.size[map.ACROSS] / 2 + BODY, door.size[map.AHEAD] / 2 + BODY
  for _, id in ipairs(citadel.actors_near(door.position, half_width + half_depth + door.size[map.UP])) do
    local actor = citadel.actor(id)
    local function along(axis) return actor.position[axis] - door.position[axis] end
    local inside = map.offset({0, 0, 0}, -map.yaw(door), along(map.ACROSS), 0, along(map.AHEAD))
    local is_in = math.abs(inside[map.ACROSS]) < half_width and math.abs(inside[map.AHEAD]) < half_depth
    if is_in and actor.owner ~= 0 then return true end
  end
  return false
end

local function nearest(point)
  local found, least = nil, REACH
  for _, door in ipairs(citadel.state.doors) do
    local distance = map.distance(door.position, point)
    if distance < least then found, least = door, distance end
  end
  return found
end

function doors.build()
  for _, door in ipairs(citadel.state.doors) do
    if door.width then
      local center, yaw = pose(door, 0)
      door.obstacle = citadel.add_obstacle{center = center, size = door.size, yaw = yaw}
      door.closed, door.step = true, 0
    end
  end
end

-- Opens or closes the nearest door. Returns true, or false and "too_far" or "occupied".
function doors.toggle_near(point)
  local door = nearest(point)
  if not door then return false, "too_far" end
  if not door.closed and has_player_in(door) then return false, "occupied" end
  door.closed = not door.closed
  if door.width then
    citadel.cancel(swings[door])
    swings[door] = citadel.task(swing, door)
  elseif door.closed then
    door.obstacle = citadel.add_obstacle{center = door.center, size = door.size, yaw = map.yaw(door)}
  else
    citadel.remove_obstacle(door.obstacle)
  end
  return true
end

-- "open" or "closed", by name.
function doors.states()
  local states = citadel.json.object({})
  for name, door in pairs(all) do states[name] = door.closed and "closed" or "open" end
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
