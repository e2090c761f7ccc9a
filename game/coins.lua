-- Coins at random places where one can walk. Clients see them as the room's property "coins", and each player's
-- count as its property "score".
local map = require("map")
local COUNT, REACH = 6, 32 * map.scale

local coins = {}

function coins.points()
  return citadel.property("room", "coins") or {}
end

function coins.scatter()
  local points = {}
  for i = 1, COUNT do points[i] = citadel.random_point() end
  citadel.set_property("room", "coins", points)
end

function coins.set_score(player, score)
  citadel.set_player_property(player, "score", score)
end

-- Of those players who have any coins, by participant.
function coins.scores(players)
  local scores = citadel.json.object({})
  for _, player in ipairs(players) do
    local score = citadel.player_property(player, "score") or 0
    if score > 0 then scores[tostring(player)] = score end
  end
  return scores
end

-- Gives the player a coin that lies at the point, and drops another elsewhere.
function coins.take(player, point)
  local points = coins.points()
  for i, coin in ipairs(points) do
    if map.distance(coin, point) <= REACH and map.in_sight(point, coin) then
      points[i] = citadel.random_point() or coin
      citadel.set_property("room", "coins", points)
      coins.set_score(player, citadel.player_property(player, "score") + 1)
      return
    end
  end
end

return coins
