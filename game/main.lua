-- The sample game. Each room runs this file in a Lua state of its own.
local coins, doors, guards, lifts = require("coins"), require("doors"), require("guards"), require("lifts")
local level = require("map")
local json = citadel.json
local POSITION, PEER_POSITION, CAUGHT, DOOR_REFUSED = 1, 2, 101, 104

-- The room's match. It stays nil in the lobby.
local room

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

local function position_of(player)
  local avatar = citadel.avatar(player)
  return avatar and citadel.actor(avatar).position
end

local function start_timers()
  lifts.run()
  guards.watch(function(player)
    citadel.send(player, CAUGHT, "")
    coins.set_score(player, 0)
    send_to_start(player)
  end)
  citadel.every(0.5, function()
    for _, player in ipairs(room.participants) do
      local position = position_of(player)
      if position and level.is_under(position) then send_to_start(player) end
    end
  end)
end

citadel.on_match_created(function(match)
  room = match
  -- This tells /play to draw coins and to offer doors.
  citadel.set_property("room", "game", "sample")
  if level.is_simulated then
    local metre = citadel.map_info().units_per_meter
    citadel.set_player_limits{movement = "simulated", speed = 6 * metre, jump = 1.3 * metre, gravity = 22 * metre}
  end
  coins.scatter()
  doors.build()
  lifts.build()
  guards.spawn()
  start_timers()
end)

-- With runtime.hot_reload, an edit leaves everything where it is and ends the timers.
citadel.on_reload(function(match)
  room = match
  if match then start_timers() end
end)

-- The server starts a player at a spawn marker. On a map with none, the game chooses a place.
citadel.on_match_join(function(match, ctx)
  ctx.data.spawn = level.start or send_to_start(ctx.sender)
  coins.set_score(ctx.sender, 0)
  citadel.log("player " .. ctx.sender .. " joined " .. match.name)
end)

citadel.on_shot(function(ctx, shot)
  if shot.hit then guards.wound(shot.hit.actor, shot.actor) end
end)

-- The client only asks. Where the server has its avatar decides which door it works, and whether it gets a coin.
citadel.on_rpc("door", function(ctx)
  local position, worked, reason = position_of(ctx.sender), false, "too_far"
  if position then worked, reason = doors.toggle_near(position) end
  if not worked then citadel.send(ctx.sender, DOOR_REFUSED, reason) end
  return json.encode(doors.states())
end)

local function describe_coins()
  return json.encode({points = coins.points(), scores = coins.scores(room and room.participants or {})})
end

citadel.on_rpc("take", function(ctx)
  local position = position_of(ctx.sender)
  if position then coins.take(ctx.sender, position) end
  return describe_coins()
end)

-- What a client needs to draw the room, besides its map, obstacles and properties.
citadel.on_rpc("level", function()
  local map = citadel.map_info()
  if not map then return json.encode({reason = "unknown_map"}) end
  return json.encode({
    units_per_meter = map.units_per_meter, radius = map.agents[1].radius,
    sight = guards.SIGHT, haven = guards.haven, doors = doors.shapes(),
  })
end)

-- For clients that have no avatar, or do not read properties and obstacles.
citadel.on_rpc("spawn", function(ctx) return json.encode(json.object({point = ctx.data.spawn})) end)
citadel.on_rpc("doors", function() return json.encode(doors.states()) end)
citadel.on_rpc("coins", describe_coins)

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
