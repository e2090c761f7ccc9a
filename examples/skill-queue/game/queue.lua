local ratings = require("ratings")

local FIRST_WINDOW = 50 -- The largest gap in rating that a player accepts at first.
local WIDENING = 10 -- How much more it accepts after each second.

local queue = {}
local waiting = {} -- By participant id.
local duels = 0

local function accepts(player, other)
  return math.abs(player.rating - other.rating) <= FIRST_WINDOW + WIDENING * player.seconds
end

local function start_duel(match, a, b)
  duels = duels + 1
  local name = ("duel-%d-%d"):format(match.match_id, duels)
  local created = citadel.create_room(name, {
    map = "arena",
    mode = "duel",
    max_players = 2,
    listed = false,
    reserved = {a.user, b.user},
    reserved_only = true,
  })
  -- Either player may have left during that wait. Whoever is not moved goes on waiting.
  if created and waiting[a.id] == a and waiting[b.id] == b and citadel.transfer(a.id, name) then
    citadel.transfer(b.id, name)
  end
  a.paired, b.paired = false, false
end

local function pair_players(match)
  local players = {}
  for _, player in pairs(waiting) do
    if not player.paired then players[#players + 1] = player end
  end
  table.sort(players, function(a, b) return a.rating < b.rating end)

  for i = 1, #players - 1 do
    local a, b = players[i], players[i + 1]
    if not a.paired and a.user ~= b.user and accepts(a, b) and accepts(b, a) then
      a.paired, b.paired = true, true
      citadel.task(start_duel, match, a, b)
    end
  end
  for _, player in ipairs(players) do player.seconds = player.seconds + 1 end
end

function queue.start(match)
  citadel.every(1, function() pair_players(match) end)
end

function queue.add(ctx)
  local found, rating = pcall(ratings.of, ctx.user_id)
  if ctx.left then return end
  if found then
    waiting[ctx.sender] = {id = ctx.sender, user = ctx.user_id, rating = rating, seconds = 0}
  else
    citadel.kick(ctx.sender, "ratings are not available; try again later")
  end
end

function queue.remove(ctx)
  waiting[ctx.sender] = nil
end

return queue
