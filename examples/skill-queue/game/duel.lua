-- A stand-in for your game: whoever leaves first loses.
local ratings = require("ratings")

local duel = {}
local users = {}

function duel.start(match)
  citadel.after(10, function()
    if #users < 2 then citadel.close_room("your opponent did not come") end
  end)
end

function duel.add(match, ctx)
  users[#users + 1] = ctx.user_id
  if #users == 2 then citadel.set_room{open = false} end
end

function duel.forfeit(match, ctx)
  if #users < 2 then
    citadel.close_room("your opponent did not come")
    return
  end
  local winner = users[1] == ctx.user_id and users[2] or users[1]
  citadel.close_room(winner .. " wins")
  ratings.record(winner, ctx.user_id)
end

return duel
