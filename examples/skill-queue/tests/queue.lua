local function enqueue(server, user, rating)
  server:db_put("rating/" .. user, rating)
  return server:connect(user):join("queue")
end

test("players of similar rating meet, whatever the order in which they came", function(server)
  local ann, bob = enqueue(server, "ann", 1000), enqueue(server, "bob", 1800)
  local cy, di = enqueue(server, "cy", 1040), enqueue(server, "di", 1790)
  server:advance(1.5)

  expect.equal({ann:room().mode, bob:room().mode}, {"duel", "duel"})
  expect.equal({cy:room(), di:room()}, {ann:room(), bob:room()})
  expect.equal(ann:room().id == bob:room().id, false)
end)

test("a gap of 250 is accepted after 20 seconds", function(server)
  local ann, bob = enqueue(server, "ann", 1000), enqueue(server, "bob", 1250)
  server:advance(20)
  expect.equal(ann:room().mode, "queue")

  server:advance(1.5)
  expect.equal({ann:room().mode, bob:room().mode}, {"duel", "duel"})
end)

test("a player who has left is not paired, and nor is a user with itself", function(server)
  local ann, again = enqueue(server, "ann", 1000), enqueue(server, "ann", 1000)
  enqueue(server, "bob", 1000):leave()
  server:advance(5)

  expect.equal({ann:room().mode, again:room().mode}, {"queue", "queue"})
end)

test("a win between new players moves each rating by 16", function(server)
  local ann, bob = server:connect("ann"):join("queue"), server:connect("bob"):join("queue")
  server:advance(1.5)
  bob:disconnect()
  server:tick()

  expect.equal(ann:notice(), {cause = "room_closed", reason = "ann wins"})
  expect.equal({server:db_get("rating/ann"), server:db_get("rating/bob")}, {1016, 984})
end)

test("clients can make no room but the queue", function(server)
  local ann = server:connect("ann")
  expect.equal({ann:try_join("duel-1-1")}, {false, "room is closed"})
  expect.equal({ann:start_match{map = "queue"}:wait()}, {nil, "room is closed"})
end)

test("a player is told when the database is down", function(server)
  server:db_state("down")
  local ann = server:connect("ann")
  ann:try_join("queue")
  server:tick()

  expect.equal(ann:notice(), {cause = "kicked", reason = "ratings are not available; try again later"})
end)
