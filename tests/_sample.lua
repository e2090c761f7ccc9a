-- What the sample's tests share. The underscore keeps `citadel test` from running this file as a test.
local sample = {DOORS = 100, CAUGHT = 101, COINS = 102, DOOR_REFUSED = 104, GUARD = 1}

-- A new player with an avatar at the courtyard's start.
function sample.enter(server)
  return server:connect():join("courtyard"):spawn()
end

-- The guards in the player's latest snapshot.
function sample.guards(player)
  local guards = {}
  for _, actor in ipairs(player:sees()) do
    if actor.archetype == sample.GUARD then guards[#guards + 1] = actor end
  end
  return guards
end

return sample
