local sample = require("_sample")

test("a player who takes a coin scores, and the room is told", function(server)
  local ann, bob = sample.enter(server), sample.enter(server)
  local before = ann:call("coins").points

  server:place(ann, before[1])
  local after = ann:call("take")

  expect.equal(after.scores, {[tostring(ann.id)] = 1})
  expect.not_equal(after.points, before)
  server:tick()
  expect.equal(bob:properties(ann:avatar()).score, 1)
  expect.near(bob:properties("room").coins, after.points, 0.001)
end)

test("a player who leaves loses its coins", function(server)
  local ann, bob = sample.enter(server), sample.enter(server)
  server:place(ann, ann:call("coins").points[1])
  expect.not_equal(ann:call("take").scores, {})

  ann:disconnect()

  expect.equal(bob:call("coins").scores, {})
end)
