-- The game that `citadel loadtest` plays: NPCs that never stop walking, and messages passed on to the rest of the room.
local MESSAGE = 200

-- A room is named "MAP:loadtest:NPCS:anything".
citadel.on_room_create(function(ctx, name)
  local map, npcs = name:match("^(.*):loadtest:(%d+):")
  return {map = map, mode = "loadtest", data = {npcs = tonumber(npcs or 0)}}
end)

local resting = {}

citadel.on_match_created(function(match)
  for _ = 1, match.data.npcs do
    resting[citadel.spawn_actor{position = citadel.random_point()}] = true
  end
end)

citadel.on_actor_event(function(id, event)
  if event ~= "link" then resting[id] = true end
end)

citadel.on_tick(function()
  for id in pairs(resting) do
    resting[id] = nil
    citadel.walk_to(id, citadel.random_point())
  end
end)

citadel.on_message(MESSAGE, function(ctx, body)
  citadel.broadcast(MESSAGE, body)
end)

citadel.on_rpc("loadtest.ping", function() return "" end)
