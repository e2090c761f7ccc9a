local json = citadel.json
local PORTAL, BATTERY, CORE, EXIT = {17.5, 0, 9.5}, {2.5, 0, 8.5}, {9.5, 0, 1.5}, {11.5, 0, 5.5}
local NOTICE = 100

-- A backend that bans nobody, and fails on the first results that it gets. Gives the list of those that it has taken.
local function backend(server, failures)
  local results = {}
  server:on_http(function(request)
    if request.path == "/game/standing" then return {body = "{}"} end
    failures = failures - 1
    if failures >= 0 then return {status = 503} end
    results[#results + 1] = json.decode(request.body)
    return {body = "{}"}
  end)
  return results
end

local function raider(server, user)
  local player = server:connect(user, {name = user})
  player:match({mode = "raid"})
  return player:spawn()
end

local function visit(server, player, point)
  server:place(player, point)
  server:advance(0.2)
end

-- The first player steps into the portal, and all of them spawn in the vault.
local function take_portal(server, ...)
  visit(server, ..., PORTAL)
  for _, player in ipairs({...}) do player:spawn() end
end

test("nobody logs in while the backend is down", function(server)
  server:on_http(function() return {error = "down"} end)
  local _, reason = server:try_connect("ann")
  expect.equal(reason, "the account service is down")
end)

test("a result is posted again until the backend takes it", function(server)
  local results = backend(server, 2)
  local ann = raider(server, "ann")
  visit(server, ann, BATTERY)
  take_portal(server, ann)
  visit(server, ann, CORE)
  visit(server, ann, EXIT)
  server:advance(3)

  expect.equal(#results, 1)
  expect.equal(results[1].extracted, {ann = 125})
  expect.equal(server:db_get("stash/ann"), {battery = 1, core = 1})
end)

for _, outage in ipairs({"down", "uncertain"}) do
  test("loot is banked once if the database is " .. outage, function(server)
    backend(server, 0)
    local ann = raider(server, "ann")
    take_portal(server, ann)
    visit(server, ann, CORE)
    server:db_state(outage)
    visit(server, ann, EXIT)
    expect.equal(ann:take(NOTICE), {"ann is out", "the way out is blocked; please wait"})

    server:db_state("up")
    server:advance(3)
    expect.equal(ann:room(), nil)
    expect.equal(server:db_get("stash/ann"), {core = 1})
    expect.equal(server:db_get("score/ann"), 100)
  end)
end

test("a party shares one vault", function(server)
  local results = backend(server, 0)
  local ann, bob = raider(server, "ann"), raider(server, "bob")
  take_portal(server, ann, bob)
  for _, player in ipairs({ann, bob}) do
    visit(server, player, CORE)
    visit(server, player, EXIT)
  end
  expect.equal(results[1].extracted, {ann = 100, bob = 0})
end)

test("a player who waits for the database leaves the loot to the others", function(server)
  backend(server, 0)
  local ann, bob = raider(server, "ann"), raider(server, "bob")
  take_portal(server, ann, bob)
  server:db_state("uncertain")
  visit(server, ann, EXIT)
  server:db_state("up")
  visit(server, ann, CORE)
  visit(server, bob, CORE)
  visit(server, bob, EXIT)
  expect.equal(server:db_get("stash/bob"), {core = 1})
end)

test("a user who plays twice in a raid gets each bag once", function(server)
  local results = backend(server, 0)
  local first, second = raider(server, "ann"), raider(server, "ann")
  visit(server, second, BATTERY)
  take_portal(server, first, second)
  visit(server, first, CORE)
  server:db_state("uncertain")
  visit(server, first, EXIT)
  server:db_state("up")
  visit(server, second, EXIT)
  server:advance(3)
  expect.equal(server:db_get("stash/ann"), {battery = 1, core = 1})
  expect.equal(results[1].extracted, {ann = 125})
end)

test("a player who hangs up at the exit keeps the loot", function(server)
  local results = backend(server, 0)
  local ann = raider(server, "ann")
  take_portal(server, ann)
  visit(server, ann, CORE)
  server:db_state("paused")
  visit(server, ann, EXIT)
  ann:disconnect()
  server:db_state("up")
  server:tick()
  expect.equal(server:db_get("stash/ann"), {core = 1})
  expect.equal(results[1].extracted, {ann = 100})
end)

test("a client cannot choose to spawn at the loot", function(server)
  backend(server, 0)
  local ann = raider(server, "ann")
  visit(server, ann, PORTAL)
  ann:spawn({position = CORE})
  ann:spawn({position = CORE})
  server:advance(0.2)
  visit(server, ann, EXIT)
  expect.equal(server:db_get("score/ann"), 0)
end)

test("the guard takes what a player carries", function(server)
  backend(server, 0)
  local ann = raider(server, "ann")
  visit(server, ann, BATTERY)
  server:place(ann, {12.5, 0, 6.5})
  expect.equal(ann:wait_for(NOTICE), "the guard has taken your loot")
end)

test("one player cannot vote another out", function(server)
  backend(server, 0)
  local ann, bob = raider(server, "ann"), raider(server, "bob")
  ann:call("vote_kick", "bob")
  ann:call("vote_kick", "bob")
  server:tick()
  expect.equal(bob:room().map, "depot")
end)

test("a player who carries loot cannot be voted out", function(server)
  backend(server, 0)
  local ann, bob, cal = raider(server, "ann"), raider(server, "bob"), raider(server, "cal")
  visit(server, cal, BATTERY)
  ann:call("vote_kick", "cal")
  expect.equal(bob:call("vote_kick", "cal"), false)
end)

test("an order that is sent twice is delivered once", function(server)
  for _ = 1, 2 do server:admin(nil, {id = 7, user = "ann", item = "torch"}) end
  expect.equal(server:db_get("stash/ann"), {torch = 1})
end)

test("a gift needs the item", {db = {["stash/ann"] = {core = 1}, ["stash/bob"] = {}}}, function(server)
  backend(server, 0)
  local ann = server:connect("ann")
  expect.equal(ann:call("give", {to = "bob", item = "core"}), true)
  expect.equal(ann:call("give", {to = "bob", item = "core"}), false)
  expect.equal(server:db_get("stash/bob"), {core = 1})
end)
