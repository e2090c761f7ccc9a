-- Players join the room "queue". It pairs those of similar rating, and sends each pair to a duel of its own.
local queue = require("queue")
local duel = require("duel")

-- Clients may create only the queue. A name belongs to one room in a whole cluster, so all players meet there.
citadel.on_room_create(function(ctx, name)
  return name == "queue" and {mode = "queue", listed = false}
end)

citadel.on_match_created(function(match)
  local logic = match.mode == "queue" and queue or duel
  logic.start(match)
end)

citadel.on_match_join(function(match, ctx)
  if match.mode == "queue" then queue.add(ctx) else duel.add(match, ctx) end
end)

citadel.on_match_leave(function(match, ctx)
  if match.mode == "queue" then queue.remove(ctx) else duel.forfeit(match, ctx) end
end)
