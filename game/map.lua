-- What the game reads from its room's map. The lobby has no map, and so no markers.
local map = {}
local info = citadel.map_info()
local agent = info and info.agents[1] or {radius = 8, height = 32}

-- The game's lengths and speeds suit the courtyard, whose agent has a radius of 8. They are multiplied by this.
map.scale = agent.radius / 8

-- The indices in a point of its height, and of the two axes along the ground. A yaw turns AHEAD towards ACROSS.
local UP, AHEAD, ACROSS = 2, 3, 1
if info and info.up == "z" then UP, AHEAD, ACROSS = 3, 1, 2 end
map.UP, map.AHEAD, map.ACROSS = UP, AHEAD, ACROSS

-- Where the server starts the first player, or nil if the map has no spawn marker.
map.start = citadel.spawn_points()[1]

-- The markers of a class, in any letter case. A marker with no class goes by its name.
function map.markers(class)
  local found = {}
  for _, marker in ipairs(citadel.markers()) do
    if (marker.type ~= "" and marker.type or marker.name):lower() == class then found[#found + 1] = marker end
  end
  return found
end

-- A level asks for simulated players with a property of its spawn marker.
local spawn = map.markers("spawn")[1]
map.is_simulated = spawn and spawn.properties.movement == "simulated"

-- The nearest place to stand, since a marker may lie in a wall or off the map.
function map.ground_near(point)
  return citadel.nearest_point(point) or point
end

-- A vector on the map's axes.
function map.vector(across, up, ahead)
  return {[ACROSS] = across, [UP] = up, [AHEAD] = ahead}
end

-- The point at an offset from another. The offset is first turned by the yaw.
function map.offset(point, yaw, across, up, ahead)
  local cos, sin = math.cos(yaw), math.sin(yaw)
  return map.vector(point[ACROSS] + across * cos + ahead * sin, point[UP] + up, point[AHEAD] - across * sin + ahead * cos)
end

function map.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

-- Whether two who stand at these points see each other. On a layered grid, y is a level and not a length.
function map.in_sight(a, b)
  local eyes = info.columns and 0 or 0.8 * agent.height
  return citadel.line_of_sight(map.offset(a, 0, 0, eyes, 0), map.offset(b, 0, 0, eyes, 0))
end

-- Whether a point is well below the level.
function map.is_under(point)
  return info and point[UP] < info.bounds_min[UP] - 5 * agent.height
end

-- A marker's turn about the up axis, in radians.
function map.yaw(marker)
  return 2 * math.atan(marker.rotation[UP], marker.rotation[4])
end

-- The points of a polygon or polyline, or the corners of any other marker's box. A point's `width` makes it a square.
function map.outline(marker)
  if marker.points then return marker.points end
  local width, corners = tonumber(marker.properties.width), {}
  for i, side in ipairs{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} do
    local across, ahead = width or marker.size[ACROSS], width or marker.size[AHEAD]
    corners[i] = map.offset(marker.position, map.yaw(marker), side[1] * across / 2, 0, side[2] * ahead / 2)
  end
  return corners
end

return map
