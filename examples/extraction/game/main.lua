-- A co-op raid. A party loots the depot, takes the portal to the vault, and keeps what it carries out of the exit.
local backend, raid, stash = require("backend"), require("raid"), require("stash")
local json = citadel.json

-- The token says who the player is, and the backend says whether that player may play today.
citadel.on_login(function(ctx)
  local standing = backend.standing(ctx.user_id)
  if not standing then return false, "the account service is down" end
  if standing.banned then return false, "you are banned" end
  ctx.data.name = ctx.claims.name or ctx.user_id
end)

-- Clients get a depot through citadel.match. Only the script makes a vault.
citadel.on_room_create(function(ctx)
  return ctx.match ~= nil and {map = "depot", mode = "raid", max_players = 3}
end)

citadel.on_match_created(raid.begin)
citadel.on_match_join(raid.enter)
citadel.on_match_leave(raid.leave)
citadel.on_rpc("route", raid.route)
citadel.on_rpc("vote_kick", raid.vote_kick)

-- The room has ended, but the server waits for this hook, also when it is stopping.
citadel.on_match_ended(function(match)
  if match.map == "vault" then backend.post_result(raid.result()) end
end)

citadel.on_rpc("stash", function(ctx) return json.encode(json.object(stash.items(ctx.user_id))) end)
citadel.on_rpc("leaders", function() return json.encode(stash.leaders()) end)
citadel.on_rpc("give", function(ctx, body)
  local gift = json.decode(body)
  return json.encode(stash.give(ctx.user_id, gift.to, gift.item))
end)

-- The backend calls this over HTTP when a player has bought something in its shop. It may send an order twice.
citadel.on_admin(function(order) stash.deposit(order.user, "order/" .. order.id, {order.item}, 0) end)
