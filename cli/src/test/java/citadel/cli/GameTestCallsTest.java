package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls that a Lua test has. */
class GameTestCallsTest {
    @TempDir
    Path folder;

    @Test
    void playersMatchAsTheManualShows() throws IOException {
        List<String> examples = Page.read("matchmaking.md").examples("lua");
        new TestProject(folder)
                .withYard()
                .write("game/main.lua", examples.get(0))
                .write("tests/t.lua", examples.get(1) + """
                        test("refusals", function(server)
                          local ann = server:connect()
                          expect.equal({ann:start_match{metadata = {}}:wait()}, {nil, "room is closed"})
                          local waiting = ann:start_match{mode = "duel", party = "a", party_size = 2}
                          expect.equal({waiting:done(), ann:cancel_match()}, {false, true})
                          expect.equal({waiting:wait()}, {nil, "the request was cancelled"})
                        end)
                        """)
                .run()
                .succeeded();
    }

    @Test
    void playersLogInWithClaimsAndCanBeRefused() throws IOException {
        new TestProject(folder)
                .withYard()
                .write("game/main.lua", """
                        citadel.on_login(function(ctx)
                          citadel.wait(1)
                          return ctx.claims.level == 3, "too low: " .. tostring(ctx.claims.sub)
                        end)
                        """)
                .write("tests/t.lua", """
                        test("logins", function(server)
                          expect.equal(server:connect("ann", {level = 3}).user_id, "ann")
                          expect.equal(server:try_connect("ann", {level = 3}):join("a"):room().id, 1)
                          expect.equal({server:try_connect("bob", {level = 2})}, {nil, "too low: bob"})
                          expect.equal(pcall(server.connect, server), false)
                        end)
                        """)
                .run()
                .succeeded();
    }

    @Test
    void playersPlayAGameWithItsOwnSettingsAndData() throws IOException {
        TestProject project = new TestProject(folder)
                .withYard()
                .settings("static_data_dir = '" + folder + "/data'\ntick_hz = 10\nhot_reload = true\n"
                        + "[transport.transform_sync]\npredicted_authoritative_archetypes = [7]")
                .write("data/rules.json", "{\"seats\": 2}")
                .write("game/main.lua", """
                        local seats = citadel.static_data.load_json("rules.json").seats
                        citadel.on_room_create(function() return {map = "yard", mode = "duel", max_players = seats} end)
                        citadel.on_message(100, function(ctx, body)
                          citadel.broadcast(101, (ctx.user_id or "guest") .. body)
                          citadel.after(2, function() citadel.broadcast(102, "late") end)
                        end)
                        citadel.on_rpc("echo", function(ctx, body) return body end)
                        citadel.on_rpc("motd", function() return citadel.store.get("motd").text end)
                        citadel.on_shot(function(ctx, shot) citadel.store.add(shot.hit and "hits" or "misses", 1) end)
                        citadel.on_leave(function(ctx) citadel.store.set("left", ctx.sender) end)
                        citadel.on_drain(function(seconds) citadel.store.set("drain", seconds) end)
                        citadel.on_match_leave(function() citadel.broadcast(11, "a kind of the protocol") end)
                        """)
                .write("tests/t.lua", """
                        test("rooms", function(server)
                          local ann, bob, cy = server:connect(), server:connect(), server:connect()
                          expect.equal(ann:room(), nil)
                          expect.equal(ann:join("a"):room(), {id = 1, map = "yard", mode = "duel"})
                          expect.equal(bob:try_join(1), true)
                          expect.equal({cy:try_join("a")}, {false, "room is full"})
                          bob:leave()
                          expect.equal(bob:room(), nil)
                          expect.equal(ann:take(11), {"a kind of the protocol"})
                          cy:disconnect()
                          expect.equal(server:store_get("left"), cy.id)
                          server:drain(5)
                          expect.equal(server:store_get("drain"), 5)
                        end)
                        test("messages and time", function(server)
                          local ann, bob = server:connect("ann"):join("a"), server:connect():join("a")
                          ann:send(100, "\\0\\255")
                          bob:send(100)
                          expect.equal(bob:take(101), {"ann\\0\\255"})
                          expect.equal(bob:take(101), {})
                          server:tick(19)
                          expect.equal(ann:take_all(), {{kind = 101, body = "guest"}})
                          expect.equal({ann:wait_for(102), os.clock()}, {"late", 2})
                          expect.equal(ann:take(102), {"late"})
                          server:advance(0.5)
                          expect.equal(server:advance_until(function() return os.clock() >= 4 and os.time() end), 1893456004)
                        end)
                        test("calls", function(server)
                          local ann = server:connect("ann")
                          server:store_set("motd", {text = "hi"})
                          expect.equal({ann.user_id, ann:rpc("motd")}, {"ann", "hi"})
                          expect.equal(ann:call("echo", {a = {1, false}}), {a = {1, false}})
                          expect.equal({ann:try_rpc("nope")}, {nil, "unknown RPC method: nope"})
                        end)
                        test("avatars", function(server)
                          local ann = server:connect():join("a"):spawn{archetype = 7}
                          local bob = server:connect():join("a"):spawn{position = {2, 0, 4}}
                          expect.equal(ann:walk_to({2, 0, 0}, 4), true)
                          local actor, point = ann:shoot({2, 1, 0}, {0, 0, 1})
                          expect.equal(actor, bob:avatar())
                          expect.near(point, {2, 1, 4}, 0.7)
                          expect.equal(ann:shoot({2, 1, 0}, {0, 0, -1}), nil)
                          expect.equal({server:store_get("hits"), server:store_get("misses")}, {1, 1})
                          expect.equal(bob:move_to{2.1, 0, 4}, true)
                          expect.equal(bob:walk_to({8, 0, 4}, 4), false)
                          server:place(bob, {x = 8, y = 0, z = 4})
                          server:tick()
                          expect.near(bob:position(), {8, 0, 4}, 0.01)
                          expect.near(ann:sees()[2], {id = bob:avatar(), owner = bob.id, archetype = 0, position = {8, 0, 4}}, 0.01)
                        end)
                        test("expectations that hold", function()
                          local a, b = {}, {}
                          a.self, b.self = a, b
                          expect.equal(a, b)
                          expect.equal({1, 2.0, math.huge}, {1.0, 2, math.huge})
                          expect.not_equal(math.maxinteger, math.maxinteger - 1)
                          expect.not_equal(1, "1")
                          expect.contains("a.c", ".")
                          expect.contains({x = {1}}, {1})
                        end)
                        """);

        assertThat(project.run().out()).endsWith("5 passed, 0 failed\n");
    }

    @Test
    void playersSeePropertiesAndObstaclesAndSteer() throws IOException {
        TestProject project =
                new TestProject(folder).withYard().write("game/main.lua", """
                        citadel.on_room_create(function() return "yard" end)
                        citadel.on_match_created(function()
                          citadel.set_property("room", "score", {red = 1})
                          lift = citadel.add_obstacle{center = {-8, 0.05, 0}, radius = 2, height = 0.1}
                          box = citadel.add_obstacle{center = {0, 1, -8}, size = {1, 2, 3}, yaw = 0.5}
                        end)
                        citadel.on_match_join(function(_, ctx) citadel.set_player_property(ctx.sender, "hp", 3) end)
                        citadel.on_shot(function(_, shot) citadel.set_property(shot.hit.actor, "hp", 2) end)
                        citadel.on_message(100, function(ctx, mode)
                          citadel.set_player_limits(ctx.sender, {movement = mode, speed = 4, jump = 1})
                        end)
                        citadel.on_message(101, function()
                          citadel.move_obstacle(lift, {center = {-8, 2.05, 0}, seconds = 2})
                          citadel.remove_obstacle(box)
                        end)
                        citadel.on_message(102, function(ctx) citadel.set_rotation(citadel.avatar(ctx.sender), 2) end)
                        citadel.on_rpc("yaw", function(ctx) return tostring(citadel.actor(citadel.avatar(ctx.sender)).yaw) end)
                        """).write("tests/t.lua", """
                        local function simulated(server)
                          local ann = server:connect():join("a"):spawn()
                          ann:send(100, "simulated")
                          server:advance(0.1)
                          return ann
                        end
                        test("properties", function(server)
                          local ann, bob = simulated(server), server:connect():join("a"):spawn{position = {0, 0, 4}}
                          server:advance(0.1)
                          expect.equal(ann:properties("room"), {score = {red = 1}})
                          expect.equal(ann:properties(bob:avatar()), {hp = 3})
                          expect.equal(ann:shoot({0, 1, 0}, {0, 0, 1}), bob:avatar())
                          server:advance(0.1)
                          expect.equal(bob:properties(bob:avatar()), {hp = 2})
                          bob:leave()
                          expect.equal({ann:properties(2), bob:properties("room"), bob:obstacles()}, {{}, {}, {}})
                          expect.equal(ann:take_all(), {})
                        end)
                        test("steering", function(server)
                          local ann = simulated(server)
                          ann:steer({direction = {0, 0, 0.5}, facing = 1}, 1)
                          server:advance(0.5)
                          expect.near(ann:position(), {0, 0, 2}, 0.02)
                          expect.near(ann:call("yaw"), 1, 0.001)
                          ann:send(102)
                          server:advance(0.2)
                          expect.near(ann:call("yaw"), 2, 0.001)
                          ann:steer({jump = true}, 0.4)
                          expect.near(ann:position(), {0, 1, 2}, 0.1)
                          server:advance(0.6)
                          expect.near(ann:position(), {0, 0, 2}, 0.02)
                          expect.equal(ann:walk_to({8, 0, 2}, 3), false)
                          expect.near(ann:position(), {4.7, 0, 2}, 0.05)
                          expect.equal(ann:move_to{1, 0, 1}, true)

                          ann:send(100, "reported")
                          expect.contains(select(2, pcall(ann.steer, ann, {}, 1)), "only a simulated player can steer")
                          expect.equal(ann:walk_to({0, 0, 0}, 3), true)
                          ann:send(100, "simulated")
                          ann:steer({direction = {-9, 0, 0}}, 0.5)
                          server:advance(0.5)
                          expect.near(ann:position(), {-2, 0, 0}, 0.02)
                        end)
                        test("a lift", function(server)
                          local ann = simulated(server)
                          expect.near(ann:obstacles()[2], {center = {0, 1, -8}, size = {1, 2, 3}, yaw = 0.5, moving = false}, 1e-6)
                          expect.equal(ann:walk_to({-8, 0, 0}, 4), true)
                          ann:send(101)
                          server:advance(1)
                          expect.near(ann:obstacles(), {{center = {-8, 1.05, 0}, radius = 2, height = 0.1, yaw = 0, moving = true}}, 0.06)
                          server:advance(1.1)
                          expect.equal(ann:obstacles()[1].moving, false)
                          expect.near(ann:position(), {-8, 2.1, 0}, 0.02)
                        end)
                        test("a lift, for a player who reports its position", function(server)
                          local ann = server:connect():join("a"):spawn{position = {-8, 0.1, 0}}
                          ann:send(101)
                          server:advance(2.5)
                          expect.near(ann:position(), {-8, 2.1, 0}, 0.02)
                          expect.equal(ann:walk_to({-7, 2.1, 0}, 2), true)
                          expect.equal(ann:walk_to({2, 2.1, 0}, 2), false)
                        end)
                        """);

        assertThat(project.run().out()).endsWith("4 passed, 0 failed\n");
    }

    @Test
    void timePassesUntilAWaitingHookHasAnswered() throws IOException {
        TestProject project =
                new TestProject(folder).withYard().write("game/main.lua", """
                        citadel.on_room_create(function() citadel.wait(1) end)
                        citadel.on_room_join(function(ctx) citadel.wait(2) return ctx.user_id == "ann" end)
                        citadel.on_rpc("slow", function(ctx, body) citadel.wait(tonumber(body)) return body end)
                        citadel.on_message(100, function() citadel.wait(1) error("late") end)
                        """).write("tests/t.lua", """
                        test("joins", function(server)
                          server:connect():join("a")
                          expect.equal({server:connect("ann"):try_join("a"), os.clock()}, {true, 3})
                          expect.equal({server:connect():try_join("a")}, {false, "join refused"})
                        end)
                        test("joins that overlap", function(server)
                          server:connect():join("yard")
                          local ann = server:connect("ann")
                          local first, second = ann:start_join("yard"), server:connect():start_join(1)
                          expect.equal({first:done(), os.clock()}, {false, 1})
                          expect.equal({second:wait()}, {false, "join refused"})
                          expect.equal({first:done(), os.clock()}, {true, 3})
                          ann:spawn{position = {2, 0, 4}}
                          expect.equal(ann:walk_to({8, 0, 4}, 4), false, "the wall, in the map's units")
                          expect.equal(first:wait(), true)
                        end)
                        test("replies out of order", function(server)
                          local ann = server:connect()
                          local long = ann:start_rpc("slow", "5")
                          expect.equal({ann:rpc("slow", "2"), os.clock(), long:done()}, {"2", 2, false})
                          expect.equal({long:wait(), os.clock(), long:done()}, {"5", 5, true})
                        end)
                        test("an error after a wait", function(server)
                          server:connect():send(100)
                          expect.error(function() server:advance(2) end, "game/main.lua:4: late")
                        end)
                        """);

        assertThat(project.run().out()).endsWith("4 passed, 0 failed\n");
    }

    @Test
    void eachMistakeIsExplainedAtItsLine() throws IOException {
        List<String[]> cases = """
                expect.equal(1, "1") | expected "1", got 1
                expect.equal(0.1 + 0.2, 0.3) | expected 0.3, got 0.30000000000000004
                expect.equal("a\\0\\255\\n", "é") | expected "é", got "a\\x00\\xFF\\n"
                expect.equal({a = {1, 2, 3}}, {a = {1, 2}}) | at .a[3]: expected nil, got 3
                expect.equal({5, z = print, ["a b"] = true, [9] = {}}, nil) | expected nil, got {5, [9] = {}, ["a b"] = true, z = <function>}
                local t = {} t[1] = t expect.equal(t, 1) | expected 1, got {<cycle>}
                expect.equal(("x"):rep(900) .. "a", ("x"):rep(900) .. "b") | they first differ at byte 901
                expect.equal(nil) | bad argument #2 to 'equal' (value expected)
                expect.not_equal({1}, {1}, "after") | after: expected anything but {1}
                expect.near({1, 2}, {1, 2.5}, 0.25) | at [2]: expected 2.5 within 0.25, got 2
                expect.near(0 / 0, 1, 9) | expected 1 within 9, got nan
                expect.contains("abc", ".") | expected "abc" to contain "."
                expect.contains(nil, 1) | expected nil to contain 1
                expect.error(function() end, "x") | expected an error with 'x' in it, but there was none
                expect.error(function() error("y", 0) end, "x") | expected an error with 'x' in it, got: y
                expect:not_equal(1, 1) | write expect.not_equal(...), with a dot
                expect:error(print, "x") | write expect.error(function() ... end, text)
                server.connect() | write server:connect(...), with a colon
                server:advance(-1) | the seconds must be from 0 to 1e9
                server:advance_until(function() end, 2) | the condition did not hold within 2 s of game time
                server:place(server:connect(), {0, 0, 0}) | the player is in no room
                server:connect():wait_for(100, 1) | no message of kind 100 came within 1000 ms of game time; the player has no messages
                local p = server:connect() p:rpc("text") p:wait_for(100, 0) | the player has the kinds [101]
                server:connect():join(9) | could not join 9: no such room
                server:connect():call("nope") | the RPC nope failed: unknown RPC method: nope
                return server:connect():call("nope") | the RPC nope failed
                server:connect():call("text") | the reply of text is not JSON
                server:connect():rpc("dropped") | the RPC dropped got no reply
                server:connect():move_to{0, 0, 0} | the player has no avatar
                server:connect():spawn{type = 1} | unknown field 'type'; the fields are archetype, position
                local p = server:connect() p:disconnect() p:send(100) | the connection has ended
                citadel.broadcast(100, "") | it has citadel.json but no citadel.broadcast
                test("inner", print) | a test cannot be declared inside another
                test("inner") | bad argument #2 to 'test' (function expected, got no value)
                """.lines().map(line -> line.split(" \\| ", 2)).toList();
        TestProject project = new TestProject(folder)
                .write("game/main.lua", """
                        citadel.on_rpc("text", function(ctx) citadel.send(ctx.sender, 101, "") return "plain" end)
                        citadel.before_realtime(function(ctx, body) return not body:find("dropped") end)
                        """)
                .write(
                        "tests/t.lua",
                        IntStream.range(0, cases.size())
                                .mapToObj(i -> "test('" + i + "', function(server) " + cases.get(i)[0] + " end)\n")
                                .collect(Collectors.joining()));

        List<String> errors = project.run()
                .out()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("tests/t.lua:"))
                .toList();

        assertThat(errors).hasSameSizeAs(cases);
        for (int i = 0; i < cases.size(); i++) {
            assertThat(errors.get(i))
                    .startsWith("tests/t.lua:" + (i + 1) + ": ")
                    .contains(cases.get(i)[1]);
        }
    }
}
