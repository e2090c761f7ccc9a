-- The sample game. Each room runs this file in a Lua state of its own.
local coins, doors, guards = require("coins"), require("doors"), require("guards")
local level = require("map")
local json = citadel.json
local POSITION, PEER_POSITION, DOORS, CAUGHT, COINS, LEVEL, DOOR_REFUSED = 1, 2, 100, 101, 102, 103, 104

-- A room named "tower" or "tower:red" plays on the tower. Any other name gets the courtyard.
citadel.on_room_create(function(ctx, name)
  local map = name:match("^[^:]*")
  return {map = citadel.map_info(map) and map or "courtyard", max_players = 16}
end)

local function send_to_start(player)
  local point = level.start or citadel.random_point()
  if point then citadel.place_player(player, point) end
  return point
end

local function forfeit_coins(player)
  if coins.forfeit(player) then citadel.broadcast(COINS, json.encode(coins.state())) end
end

local function start_timers()
  guards.watch(function(player)
    citadel.send(player, CAUGHT, "")
    forfeit_coins(player)
    send_to_start(player)
  end)
end

citadel.on_match_created(function()
  coins.scatter()
  guards.spawn()
  start_timers()
end)

citadel.on_match_join(function(match, ctx)
  ctx.data.spawn = send_to_start(ctx.sender)
  citadel.log("player " .. ctx.sender .. " joined " .. match.name)
end)

citadel.on_match_leave(function(match, ctx)
  forfeit_coins(ctx.sender)
end)

-- What a client needs to draw the room, besides the map's geometry.
local function describe_level()
  local map = citadel.map_info()
  if not map then return json.encode({reason = "unknown_map"}) end
  return json.encode({
    units_per_meter = map.units_per_meter, radius = map.agents[1].radius,
    sight = guards.SIGHT, chase_speed = guards.CHASE_SPEED, haven = guards.haven, doors = doors.shapes(),
  })
end

citadel.on_rpc("level", describe_level)

-- With runtime.hot_reload, an edit leaves the guards where they are and ends their timers. The lobby has no match.
citadel.on_reload(function(match)
  start_timers()
  if match then citadel.broadcast(LEVEL, describe_level()) end
end)

citadel.on_rpc("spawn", function(ctx)
  return json.encode(json.object({point = ctx.data.spawn}))
end)

citadel.on_rpc("doors", function()
  return json.encode(doors.states())
end)

-- Opens or closes the door that the player stands at, and tells the rest of the room.
citadel.on_rpc("door", function(ctx)
  local avatar = citadel.avatar(ctx.sender)
  local worked, reason = false, "too_far"
  if avatar then worked, reason = doors.toggle_near(citadel.actor(avatar).position) end
  if worked then
    citadel.broadcast(DOORS, json.encode(doors.states()))
  else
    citadel.send(ctx.sender, DOOR_REFUSED, reason)
  end
  return json.encode(doors.states())
end)

citadel.on_rpc("coins", function()
  return json.encode(coins.state())
end)

-- The client only asks. Where the server has its avatar decides whether it gets a coin.
citadel.on_rpc("take", function(ctx)
  local avatar = citadel.avatar(ctx.sender)
  if avatar and coins.take(ctx.sender, citadel.actor(avatar).position) then
    citadel.broadcast(COINS, json.encode(coins.state()))
  end
  return json.encode(coins.state())
end)

local function is_vector(value)
  if type(value) ~= "table" then return false end
  for axis = 1, 3 do
    local n = value[axis]
    if type(n) ~= "number" or n < -1e9 or n > 1e9 then return false end
  end
  return true
end

-- A client can send anything. Gives the body's vectors of these two names and then the whole request, or nothing.
local function vectors(body, first, second)
  local ok, request = pcall(json.decode, body)
  if ok and type(request) == "table" and is_vector(request[first]) and is_vector(request[second]) then
    return request[first], request[second], request
  end
end

-- {"from": [x, y, z], "to": [x, y, z]} gives the way to walk, or why there is none. "partial" asks for both.
citadel.on_rpc("path", function(ctx, body)
  local from, to, request = vectors(body, "from", "to")
  if not from then return json.encode({reason = "bad_request"}) end
  local options = {partial = request.partial == true}
  local points, reason = citadel.find_path(from, to, options)
  if options.partial and reason == "start_off_mesh" then
    -- Keys can take a player where no path goes, such as on to an unwalkable surface.
    local ground = level.ground_near(from)
    points, reason = citadel.find_path(ground, to, options)
    if points then table.insert(points, 1, ground) end
  end
  return json.encode({points = points, reason = reason})
end)

-- {"from": [x, y, z], "along": [x, y, z]} gives what a shot would hit.
citadel.on_rpc("shoot", function(ctx, body)
  local from, along = vectors(body, "from", "along")
  if not from then return json.encode({reason = "bad_request"}) end
  local hit, reason = citadel.raycast(from, along)
  return json.encode({hit = hit, reason = reason})
end)

-- For clients with no avatar: pass each position on to the rest of the room, behind the sender's id.
citadel.on_message(POSITION, function(ctx, body)
  if ctx.room_id then
    citadel.broadcast(PEER_POSITION, string.pack(">I8", ctx.sender) .. body, true)
  end
end)
