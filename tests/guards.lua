local sample = require("_sample")

test("a guard catches a player, who loses its coins and starts again", function(server)
  local ann = sample.enter(server)
  local start = ann:position()
  server:tick()

  server:place(ann, ann:call("coins").points[1])
  expect.not_equal(ann:call("take").scores, {})

  server:place(ann, sample.guards(ann)[1].position)
  ann:wait_for(sample.CAUGHT, 1)

  expect.near(ann:position(), start, 0.01)
  expect.equal(ann:call("coins").scores, {})
end)

test("the guards patrol, and leave a player at the start alone", function(server)
  local ann = sample.enter(server)
  server:tick()
  local before = sample.guards(ann)

  server:advance(60)

  expect.equal(#before, 2)
  expect.not_equal(sample.guards(ann), before)
  expect.equal(ann:take(sample.CAUGHT), {})
end)
