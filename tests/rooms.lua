local sample = require("_sample")

test("a room plays on the map of its name, or else on the courtyard", function(server)
  expect.equal(server:connect():join("tower:red"):room().map, "tower")
  expect.equal(server:connect():join("mine"):room().map, "courtyard")
end)

test("a room has 16 seats", function(server)
  for _ = 1, 16 do server:connect():join("courtyard") end

  expect.equal({server:connect():try_join("courtyard")}, {false, "room is full"})
end)

test("a player starts where the script says, and others see it there", function(server)
  local ann, bob = sample.enter(server), sample.enter(server)
  local start = ann:call("spawn").point
  server:tick()

  expect.near(ann:position(), start, 0.01)
  expect.near(bob:sees()[1], {id = ann:avatar(), owner = ann.id, archetype = 0, position = start}, 0.2)
end)
