local sample = require("_sample")

test("the door cannot be worked from afar", function(server)
  local ann = sample.enter(server)

  expect.equal(ann:call("door"), {hall = "open"})
  expect.equal(ann:take(sample.DOOR_REFUSED), {"too_far"})
end)

test("a closed door stops a player", function(server)
  local ann, bob = sample.enter(server), sample.enter(server)
  local door = ann:call("level").doors.hall.position
  local outside, inside = {door[1] - 40, 0, door[3]}, {door[1] + 40, 0, door[3]}
  server:place(ann, outside)

  expect.equal(ann:call("door"), {hall = "closed"})
  server:tick()
  expect.near(bob:obstacles()[1].center, {688, 16, 128}, 0.01)
  expect.equal(ann:walk_to(inside, 140), false)

  expect.equal(ann:call("door"), {hall = "open"})
  expect.equal(ann:walk_to(inside, 140), true)
end)
