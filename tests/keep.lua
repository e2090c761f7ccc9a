-- Places are from the comment in maps/keep.blockmap.
local sample = require("_sample")
local START, SPEED = {11.5, 0, 26.5}, 5

local function height(player)
  return player:position()[2]
end

-- Fires from the player's chest at the guard's, and gives the guard's health after the next snapshot.
local function shoot(server, player, guard)
  local from, to = player:position(), guard.position
  local hit = player:shoot({from[1], from[2] + 1.3, from[3]}, {to[1] - from[1], to[2] - from[2], to[3] - from[3]})
  expect.equal(hit, guard.id)
  server:advance(0.1)
  return player:properties(guard.id).health
end

test("the server moves the players, and a jump clears a low wall", function(server)
  local ann = sample.enter(server, "keep")
  expect.near(ann:position(), START, 0.05)
  server:place(ann, {7.5, 0, 22.5})

  ann:steer({direction = {0, 0, -1}}, 0.3)
  expect.near(ann:position(), {7.5, 0, 22.3}, 0.05)
  ann:steer({direction = {0, 0, -1}, jump = true}, 0.7)

  assert(ann:position()[3] < 21, "Ann is still behind the wall")
end)

test("the lift carries a player up to the roof", function(server)
  local ann = sample.enter(server, "keep")
  server:place(ann, {17.5, 0.1, 7.5})

  server:advance_until(function() return height(ann) > 3.99 end)
  expect.equal(ann:walk_to({13, 4, 7.5}, SPEED), true)
  server:advance(6)

  expect.near(ann:position(), {13, 4, 7.5}, 0.1)
end)

test("the gate stops a player until it has swung open", function(server)
  local ann = sample.enter(server, "keep")
  server:tick()
  -- The guard's round passes the gate, so wait until it is on the far side.
  server:advance_until(function() return sample.guards(ann)[1].position[3] > 18 end, 20)
  server:place(ann, {12.5, 0, 7.5})
  expect.equal(ann:walk_to({12.5, 0, 9.5}, SPEED), false)
  server:place(ann, {13.5, 0, 7.5})

  expect.equal(ann:call("door"), {gate = "open"})
  server:advance(1.5)

  expect.near(ann:obstacles()[1].center, {10, 1.5, 7}, 0.01)
  expect.near(ann:obstacles()[1].yaw, math.pi / 2, 0.01)
  server:place(ann, {12.5, 0, 7.5})
  expect.equal(ann:walk_to({12.5, 0, 9.5}, SPEED), true)
end)

test("five shots defeat the guard, who comes back whole", function(server)
  local ann = sample.enter(server, "keep")
  server:advance(0.1)

  for _, health in ipairs{80, 60, 40, 20} do
    expect.equal(shoot(server, ann, sample.guards(ann)[1]), health)
  end
  shoot(server, ann, sample.guards(ann)[1])
  expect.equal(sample.guards(ann), {})

  local guard = server:advance_until(function() return sample.guards(ann)[1] end, 6)
  expect.equal(ann:properties(guard.id).health, 100)
end)

test("a player who falls off the level starts again", function(server)
  local ann = sample.enter(server, "keep")
  server:place(ann, {-5, 0, -5})

  ann:steer({}, 3)

  expect.near(ann:position(), START, 0.05)
end)
