-- Elo ratings, which citadel.db keeps over a restart.
local FIRST_RATING = 1000
local MOST_POINTS = 32 -- What one result can move a rating by.

local ratings = {}

function ratings.of(user)
  return citadel.db.get("rating/" .. user) or FIRST_RATING
end

-- Changes both ratings or neither.
function ratings.record(winner, loser)
  local won, lost = "rating/" .. winner, "rating/" .. loser
  citadel.db.update({won, lost}, function(old)
    local high, low = old[won] or FIRST_RATING, old[lost] or FIRST_RATING
    local chance = 1 / (1 + 10 ^ ((low - high) / 400))
    local points = math.floor(MOST_POINTS * (1 - chance) + 0.5)
    return {[won] = high + points, [lost] = low - points}
  end)
end

return ratings
