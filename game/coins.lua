-- Coins at random places where one can walk, and how many each player has.
local COUNT, REACH = 6, 32 * require("map").scale

citadel.state.coins = citadel.state.coins or {points = {}, purses = {}}
local coins, points, purses = {}, citadel.state.coins.points, citadel.state.coins.purses

function coins.scatter()
  for i = 1, COUNT do points[i] = citadel.random_point() end
end

-- Gives the player a coin that lies at the point, and drops another elsewhere. Returns whether there was one.
function coins.take(player, point)
  for i, coin in ipairs(points) do
    local dx, dz = coin[1] - point[1], coin[3] - point[3]
    if dx * dx + dz * dz <= REACH * REACH and citadel.line_of_sight(point, coin) then
      purses[player] = (purses[player] or 0) + 1
      points[i] = citadel.random_point() or coin
      return true
    end
  end
  return false
end

-- Returns whether the player had any.
function coins.forfeit(player)
  local had = purses[player] ~= nil
  purses[player] = nil
  return had
end

function coins.state()
  local scores = citadel.json.object({})
  for player, count in pairs(purses) do scores[tostring(player)] = count end
  return {points = points, scores = scores}
end

return coins
