-- The sample game. Each room runs this file in a Lua state of its own.
local json = citadel.json
local POSITION, PEER_POSITION = 1, 2

-- A room named "tower" or "tower:red" plays on the tower. Any other name gets the courtyard.
citadel.on_room_create(function(ctx, name)
  local map = name:match("^[^:]*")
  return {map = citadel.map_info(map) and map or "courtyard", max_players = 16}
end)

citadel.on_match_join(function(match, ctx)
  ctx.data.spawn = citadel.random_point()
  citadel.log("player " .. ctx.sender .. " joined " .. match.name)
end)

citadel.on_rpc("spawn", function(ctx)
  return json.encode({point = ctx.data.spawn})
end)

-- {"from": [x, y, z], "to": [x, y, z]} gives the way to walk, or why there is none.
citadel.on_rpc("path", function(ctx, body)
  local request = json.decode(body)
  local points, reason = citadel.find_path(request.from, request.to)
  return json.encode({points = points, reason = reason})
end)

-- {"from": [x, y, z], "along": [x, y, z]} gives what a shot would hit.
citadel.on_rpc("shoot", function(ctx, body)
  local request = json.decode(body)
  local hit, reason = citadel.raycast(request.from, request.along)
  return json.encode({hit = hit, reason = reason})
end)

-- Pass each player's position on to the rest of the room, behind the sender's id.
citadel.on_message(POSITION, function(ctx, body)
  if ctx.room_id then
    citadel.broadcast(PEER_POSITION, string.pack(">I8", ctx.sender) .. body, true)
  end
end)
