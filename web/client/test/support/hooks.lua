
-- The tests add these to the sample game.
citadel.on_join(function(ctx)
  citadel.send(ctx.sender, 200, "welcome " .. (ctx.user_id or "guest"))
  if ctx.user_id == "unwelcome" then citadel.disconnect(ctx.sender, "not today") end
end)
citadel.on_message(201, function(ctx, body) citadel.send(ctx.sender, 201, body) end)
citadel.on_rpc("echo", function(ctx, body) return body end)
citadel.on_rpc("fail", function() error("on purpose") end)
citadel.on_rpc("where", function(ctx) return json.encode(citadel.actor(citadel.avatar(ctx.sender)).position) end)
citadel.on_rpc("place", function(ctx, body) citadel.place_player(ctx.sender, json.decode(body)) return "" end)
citadel.on_rpc("despawn", function(ctx, body) citadel.despawn_actor(tonumber(body)) return "" end)
citadel.on_rpc("launch", function(ctx, body)
  local id = citadel.spawn_actor{archetype = 9}
  citadel.move_actor(id, {0, 0, 0}, json.decode(body))
  return id
end)
citadel.on_rpc("flood", function(ctx, body)
  citadel.after(0.01, function()
    for i = 1, 10 do citadel.send(tonumber(body), 202, string.rep("x", 60000)) end
    citadel.broadcast(203, "")
  end)
  return ""
end)
citadel.before_realtime(function(ctx, body) return not body:find("ignored", 1, true) end)
citadel.on_rpc("whoami", function(ctx) return tostring(ctx.sender) end)
citadel.on_room_join(function(ctx) return ctx.user_id ~= "banned" end)
citadel.on_rpc("lua", function(ctx, body)
  local result = assert(load("local me = ... " .. json.decode(body)[1]))(ctx.sender)
  return json.encode(result)
end)
citadel.on_rpc("simulate", function(ctx) citadel.set_player_limits(ctx.sender, {movement = "simulated"}) return "" end)
