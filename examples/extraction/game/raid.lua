-- One level of a raid: its loot, its guard, and the portal or the exit. What a player carries is in ctx.data, which
-- goes along through the portal.
local stash = require("stash")
local json = citadel.json
local NOTICE, GUARD = 100, 1
local REACH, VAULT_WAITS = 1, 120

local raid = {}
local room, loot, way_out
local members, extracted, arrivals = {}, {}, 0

local function players_near(point)
  local found = {}
  for _, id in ipairs(citadel.actors_near(point, REACH)) do
    found[#found + 1] = members[citadel.actor(id).owner]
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

-- Only a transfer enters the vault, which waits for the whole party. Several players can reach the portal at once.
-- One of them then makes the vault, and the others find its name taken.
local function take_portal(ctx)
  local vault, party = "vault:" .. room.match_id, {}
  for _, member in pairs(members) do party[#party + 1] = member.user_id end
  citadel.set_room{open = false}
  citadel.create_room(vault, {
    map = "vault", mode = "raid", open = false, listed = false, reserved = party, reserve_seconds = VAULT_WAITS,
    data = {depot = room.name, raid = room.name .. "@" .. citadel.now()},
  })
  local moved, reason = citadel.transfer(ctx.sender, vault)
  if not moved then error("the portal failed: " .. reason) end
end

local function extract(ctx)
  stash.bank(ctx.user_id, room.data.raid .. "/" .. ctx.sender, ctx.data.bag, ctx.data.worth)
  extracted[ctx.user_id] = ctx.data.worth
  if arrivals < #room.reserved then citadel.send_to_room(room.data.depot, ctx.data.name .. " is out") end
  if #room.participants == 1 and members[ctx.sender] == ctx then
    citadel.close_room("the raid is over")
  else
    citadel.kick(ctx.sender, "you are out")
  end
end

-- Each player leaves in a task, because leaving waits for the database or for another room.
local function use_way_out()
  for _, ctx in ipairs(players_near(way_out.position)) do
    if not ctx.is_leaving then
      ctx.is_leaving = true
      citadel.task(function()
        local ok, reason = pcall(way_out.type == "portal" and take_portal or extract, ctx)
        if ok then return end
        citadel.log(reason, "warn")
        citadel.send(ctx.sender, NOTICE, "the way out is blocked; wait here")
        citadel.wait(2)
        ctx.is_leaving = false
      end)
    end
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
  way_out = citadel.markers{type = match.map == "depot" and "portal" or "exit"}[1]
  citadel.set_player_limits{movement = "simulated", speed = 6}
  citadel.set_property("room", "way_out", way_out.position)
  show_loot()
  start_guard()
  citadel.every(0.05, pick_up_loot)
  citadel.every(0.05, use_way_out)
end

function raid.enter(match, ctx)
  if not ctx.transferred then ctx.data.bag, ctx.data.worth = {}, 0 end
  ctx.votes = {}
  members[ctx.sender], arrivals = ctx, arrivals + 1
end

function raid.leave(match, ctx)
  members[ctx.sender] = nil
end

-- The corners of a path from the caller's avatar to a point.
function raid.route(ctx, body)
  return json.encode(citadel.find_path(citadel.actor(citadel.avatar(ctx.sender)).position, json.decode(body)))
end

-- Two votes remove the third member of a raid.
function raid.vote_kick(ctx, body)
  local user = json.decode(body)
  for id, member in pairs(members) do
    if member.user_id == user then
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
  return {id = room.data.raid, extracted = json.object(extracted)}
end

return raid
