package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.LayeredLevel;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The API takes {@code 5.0} wherever it takes {@code 5}. */
class WholeFloatsTest {
    /** A parameter of that type, but not a parameter of a callback. */
    private static final Pattern TAKES_INTEGER =
            Pattern.compile("@param \\w+\\?? integer|@overload fun\\([^)]*integer");

    private static final String EVERY_CALL = """
            citadel.on_message(103, function(ctx)
              local me, here, there = ctx.sender + 0.0, {3, 0, 3}, {5, 0, 3}
              local a = citadel.spawn_actor{archetype = 5.0, position = here} + 0.0
              local b = citadel.spawn_actor{position = there} + 0.0
              assert(citadel.actor(a).position[1] == 3)
              assert(citadel.raycast_actors({2, 1, 3}, {4, 0, 0}, {ignore = a, as_seen_by = me}).actor == b)
              assert(citadel.move_actor(a, here))
              assert(citadel.walk_to(a, there))
              assert(citadel.follow(a, b))
              assert(citadel.patrol(a, {[1.0] = here, [2.0] = there}))
              assert(citadel.stop(a))
              assert(citadel.set_physics(a, {}))
              assert(citadel.apply_impulse(a, here))
              assert(citadel.set_move_intent(a, here))
              assert(citadel.physics_state(a))
              assert(citadel.set_rotation(a, 1))
              assert(citadel.set_property(a, "health", 7) and citadel.property(a, "health") == 7)
              assert(citadel.set_player_property(me, "team", 2) and citadel.player_property(me, "team") == 2)
              assert(citadel.despawn_actor(a))
              local crate = citadel.add_obstacle{center = here, size = {1, 1, 1}} + 0.0
              assert(citadel.move_obstacle(crate, {yaw = 1}) and citadel.obstacle(crate).yaw == 1)
              assert(citadel.remove_obstacle(crate))
              assert(citadel.remove_link(citadel.add_link{from = here, to = there} + 0.0))
              assert(citadel.cancel(citadel.after(1, print) + 0.0))
              assert(citadel.avatar(me) == nil)
              assert(citadel.place_player(me, here))
              assert(citadel.set_player_limits(me, {}))
              assert(citadel.set_interest(me, {from = b}))
              assert(citadel.cell("5", 1.0, 0.0).height == 3)
              assert(citadel.can_step("5", 0.0, 0.0, 3.0, "east"))
              assert(#citadel.entities_at("5", 0.0, 0.0, 3.0) == 0)
              assert(citadel.db.add("n", 1) == citadel.db.top("n", 1.0)[1].value)
              assert(citadel.transfer(me, "tower"))
              assert(citadel.walk_to(b, here))
              local ending = citadel.wait_for(b)
              assert(citadel.kick(me) and citadel.disconnect(me))
              print(ending)
            end)
            citadel.on_message(100.0, function(ctx)
              citadel.send(ctx.sender + 0.0, 101.0, "sent")
              citadel.after(0, function() citadel.broadcast(102.0, "broadcast") end)
            end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine()
            .maps(SampleMaps.ALL)
            .maps(new LoadedMap("5", Level.withoutNavigation(new LayeredLevel("33").map("5"))));

    @Test
    void everyCallThatTakesAnIntegerTakesAWholeFloat() {
        var client = engine.script(EVERY_CALL).start().guest();
        client.enter("tower");

        client.send(Wire.frame(100));
        assertThat(client.expect(101).text()).isEqualTo("sent");
        assertThat(client.expect(102).text()).isEqualTo("broadcast");
        client.send(Wire.frame(103));
        engine.await(() -> !engine.printed().isEmpty() || engine.log().contains("ERROR"));
        assertThat(engine.printed()).as(engine.log()).containsExactly("arrived");
    }

    @Test
    void thatScriptLeavesNoSuchCallOut() throws IOException {
        Annotations declared = new Annotations();
        List<String> calls = declared.members.keySet().stream()
                .filter(name ->
                        TAKES_INTEGER.matcher(declared.members.get(name)).find())
                .toList();

        assertThat(calls).contains("send", "cell").allMatch(name -> EVERY_CALL.contains("citadel." + name + "("));
    }

    @Test
    void aRoomsSpecTakesWholeFloats() {
        engine.script("""
                citadel.on_room_create(function()
                  return {map = 10 / 2, mode = 2 ^ 1, max_players = 10 / 2, data = {rounds = 6 / 2, share = 1 / 2}}
                end)
                citadel.on_match_created(function(match)
                  print(match.map, match.mode, match.max_players, match.data.rounds, match.data.share)
                end)
                """).start().guest().enter("any");

        assertThat(engine.printed()).containsExactly("5\t2\t5\t3.0\t0.5");
    }

    @Test
    void aWholeFloatIsTheSameNameAsItsInteger() {
        engine.script("""
                local store = citadel.store
                store.set(5, "five")
                store.set(2 ^ 53, "large")
                store.add(6.0, 1)
                store.set(2.5, "fraction")
                print(store.get(5.0), store.get("9007199254740992"), store.get("6"), store.get("2.5"), store.get("5.0"))
                print(citadel.map_info(5.0).name)
                citadel.on_rpc(7.0, function() return 14 / 2 end)
                """).start();

        assertThat(engine.printed()).containsExactly("five\tlarge\t1\tfraction\tnil", "5");
        assertThat(engine.guest().rpc("7", "")).isEqualTo("7.0");
    }

    @Test
    void aWholeFloatIsStoredAndAddedAsAFloat() {
        engine.script("""
                citadel.store.set("table", {5, 5.0, 2.5, 5e18})
                print(table.unpack(citadel.store.get("table")))
                citadel.store.add("sum", "1", print)
                citadel.store.add("sum", 1.0, print)
                citadel.store.add("sum", 3, print)
                """).start();

        assertThat(engine.printed()).containsExactly("5\t5.0\t2.5\t5e+18", "1", "2.0", "5.0");
    }

    @Test
    void aNumberInAPlayersDataKeepsItsTypeFromStateToState() {
        engine.script("""
                citadel.on_join(function(ctx) ctx.data.lives = 6 / 2 end)
                citadel.on_rpc("lives", function(ctx) return ctx.data.lives end)
                citadel.on_match_leave(function(match, ctx) ctx.data.lives = 3 end)
                """).start();
        var client = engine.guest();

        assertThat(client.rpc("lives", "")).isEqualTo("3.0");
        client.enter("tower");
        assertThat(client.rpc("lives", "")).isEqualTo("3.0");
        client.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(client.rpc("lives", "")).isEqualTo("3");
    }
}
