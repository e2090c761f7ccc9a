-- `citadel test` runs this file. Each test gets a server of its own, with the real script and maps.

test("a player who asks for a coin at its place gets it", function(server)
  local ann = server:connect():join("courtyard"):spawn()
  local bob = server:connect():join("courtyard"):spawn()

  server:place(ann, ann:call("coins").points[1])
  local reply = ann:call("take")

  expect.equal(reply.scores, {[tostring(ann.id)] = 1})
  server:tick()
  expect.equal(bob:properties(ann:avatar()).score, 1, "what the other player is told")
end)
