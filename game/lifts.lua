-- A lift for each marker of class "lift". It is a pillar that rises out of the floor, so nobody can get under it.
local map = require("map")
local SPEED, PAUSE, LIP = 50 * map.scale, 2, 2 * map.scale

-- citadel.state outlives a reload of the script, as the obstacles do.
citadel.state.lifts = citadel.state.lifts or {}
local lifts, all = {}, citadel.state.lifts

function lifts.build()
  for _, marker in ipairs(map.markers("lift")) do
    local width = tonumber(marker.properties.width) or 64 * map.scale
    local rise = math.max(tonumber(marker.properties.rise) or 96 * map.scale, LIP)
    local low = map.offset(marker.position, 0, 0, LIP - rise / 2, 0)
    local high = map.offset(marker.position, 0, 0, rise / 2, 0)
    local id = citadel.add_obstacle{center = low, size = map.vector(width, rise, width), yaw = map.yaw(marker)}
    all[#all + 1] = {id = id, low = low, high = high, seconds = rise / SPEED}
  end
end

-- The server carries whoever stands on a lift, and tells the clients where it is.
function lifts.run()
  for _, lift in ipairs(all) do
    citadel.every(lift.seconds + PAUSE, function()
      lift.is_up = not lift.is_up
      citadel.move_obstacle(lift.id, {center = lift.is_up and lift.high or lift.low, seconds = lift.seconds})
    end)
  end
end

return lifts
