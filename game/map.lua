-- What the game reads from its room's map. The lobby has no map, and so no markers.
local map = {}
local info = citadel.map_info()

-- The game's lengths and speeds suit the courtyard, whose agent has a radius of 8. They are multiplied by this.
map.scale = info and info.agents[1].radius / 8 or 1

-- The markers of a class, in any letter case. A marker with no class goes by its name.
function map.markers(class)
  local found = {}
  for _, marker in ipairs(citadel.markers()) do
    if (marker.type ~= "" and marker.type or marker.name):lower() == class then found[#found + 1] = marker end
  end
  return found
end

-- The nearest place to stand, since a marker may lie in a wall or off the map.
function map.ground_near(point)
  return citadel.nearest_point(point) or point
end

-- A marker's turn about the up axis, in radians.
function map.yaw(marker)
  return 2 * math.atan(marker.rotation[2], marker.rotation[4])
end

-- The points of a polygon or polyline, or the corners of any other marker's box.
function map.outline(marker)
  if marker.points then return marker.points end
  local at, corners = marker.position, {}
  local cos, sin = math.cos(map.yaw(marker)), math.sin(map.yaw(marker))
  for i, side in ipairs{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} do
    local x, z = side[1] * marker.size[1] / 2, side[2] * marker.size[3] / 2
    corners[i] = {at[1] + x * cos + z * sin, at[2], at[3] - x * sin + z * cos}
  end
  return corners
end

-- Where players start, or nil if the map does not say. Like the server, it also takes a name such as "PlayerSpawn".
local spawn = map.markers("spawn")[1]
for _, marker in ipairs(citadel.markers()) do
  if not spawn and (marker.name .. " " .. marker.type):lower():find("spawn") then spawn = marker end
end
map.start = spawn and map.ground_near(spawn.position)

return map
