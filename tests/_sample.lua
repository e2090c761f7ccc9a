-- What the sample's tests share. The underscore keeps `citadel test` from running this file as a test.
local sample = {CAUGHT = 101, DOOR_REFUSED = 104, GUARD = 1}

-- A new player with an avatar at the start of a map, by default the courtyard.
function sample.enter(server, map)
  return server:connect():join(map or "courtyard"):spawn()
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
