-- One level of a raid: its loot, its guard, and the portal or the exit. What a player carries is in ctx.data, which
-- goes along through the portal.
local stash = require("stash")
local json = citadel.json
local NOTICE, GUARD = 100, 1
local REACH = 1

local raid = {}
local room, loot, way_out
local members, extracted = {}, {}

-- It leaves out those who are on their way out, so that their bags no longer change.
local function players_near(point)
  local found = {}
  for _, id in ipairs(citadel.actors_near(point, REACH)) do
    local ctx = members[citadel.actor(id).owner]
    if ctx and not ctx.is_leaving then found[#found + 1] = ctx end
  end
  return found
end

local function show_loot()
  local points = json.array({})
  for i, marker in ipairs(loot) do points[i] = marker.position end
  citadel.set_property("room", "loot", points)
end

local function pick_up_loot()
  for i = #loot, 1, -1 do
    local ctx = players_near(loot[i].position)[1]
    if ctx then
      local marker = table.remove(loot, i)
      table.insert(ctx.data.bag, marker.name)
      ctx.data.worth = ctx.data.worth + marker.properties.worth
      show_loot()
    end
  end
end

-- Each player leaves in a task, because the step waits for the database or for another room. It may be repeated.
local function start_leaving(ctx, step)
  if ctx.is_leaving then return end
  ctx.is_leaving = true
  citadel.task(function()
    while true do
      local ok, reason = pcall(step, ctx)
      if ok then return end
      citadel.log(reason, "warn")
      citadel.send(ctx.sender, NOTICE, "the way out is blocked; please wait")
      citadel.wait(2)
    end
  end)
end

-- The first member's call makes the vault, and the others find its name taken. Only a transfer gets in.
local function go_to_vault(ctx)
  local vault = "vault:" .. room.name
  citadel.create_room(vault, {map = "vault", mode = "raid", open = false, listed = false})
  local moved, reason = citadel.transfer(ctx.sender, vault)
  assert(moved or ctx.left, reason)
end

-- The portal takes the whole party. A member who came after the vault had ended would get a new one, with new loot.
local function use_portal()
  if #players_near(way_out.position) == 0 then return end
  citadel.set_room{open = false}
  for _, ctx in pairs(members) do start_leaving(ctx, go_to_vault) end
end

local function extract(ctx)
  stash.deposit(ctx.user_id, raid.id .. "/" .. ctx.sender, ctx.data.bag, ctx.data.worth)
  if #room.participants == 1 and not ctx.left then
    citadel.close_room("the raid is over")
  else
    citadel.kick(ctx.sender, "you are out")
  end
end

-- The result changes first, because the room can end while the database is still writing.
local function use_exit()
  for _, ctx in ipairs(players_near(way_out.position)) do
    extracted[ctx.user_id] = (extracted[ctx.user_id] or 0) + ctx.data.worth
    citadel.broadcast(NOTICE, ctx.data.name .. " is out")
    start_leaving(ctx, extract)
  end
end

local function start_guard()
  local round = {}
  for i, marker in ipairs(citadel.markers{type = "patrol"}) do round[i] = marker.position end
  if #round == 0 then return end
  local guard = citadel.spawn_actor{archetype = GUARD, position = round[1]}
  citadel.patrol(guard, round, {speed = 2})
  citadel.every(0.1, function()
    for _, ctx in ipairs(players_near(citadel.actor(guard).position)) do
      if #ctx.data.bag > 0 then citadel.send(ctx.sender, NOTICE, "the guard has taken your loot") end
      ctx.data.bag, ctx.data.worth = {}, 0
    end
  end)
end

function raid.begin(match)
  room, loot = match, citadel.markers{type = "loot"}
  raid.id = match.name .. "/" .. match.match_id
  way_out = citadel.markers{type = match.map == "depot" and "portal" or "exit"}[1]
  citadel.set_player_limits{movement = "simulated", speed = 6}
  citadel.set_property("room", "way_out", way_out.position)
  show_loot()
  start_guard()
  citadel.every(0.05, pick_up_loot)
  citadel.every(0.05, way_out.type == "portal" and use_portal or use_exit)
end

function raid.enter(match, ctx)
  if not ctx.transferred then ctx.data.bag, ctx.data.worth = {}, 0 end
  ctx.votes = {}
  members[ctx.sender] = ctx
end

function raid.leave(match, ctx)
  members[ctx.sender] = nil
end

-- The corners of a path from the caller's avatar to a point.
function raid.route(ctx, body)
  return json.encode(citadel.find_path(citadel.actor(citadel.avatar(ctx.sender)).position, json.decode(body)))
end

-- Two votes remove the third member, unless that would cost it its loot.
function raid.vote_kick(ctx, body)
  local user = json.decode(body)
  for id, member in pairs(members) do
    if member.user_id == user and #member.data.bag == 0 then
      if next(member.votes) and not member.votes[ctx.user_id] then
        citadel.set_room{open = false}
        citadel.kick(id, "your party has voted you out")
        return "true"
      end
      member.votes[ctx.user_id] = true
    end
  end
  return "false"
end

function raid.result()
  return {id = raid.id, extracted = json.object(extracted)}
end

return raid
