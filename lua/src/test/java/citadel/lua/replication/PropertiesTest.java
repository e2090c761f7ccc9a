package citadel.lua.replication;

import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine;
import citadel.testing.FrameClient;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Moves;
import citadel.testing.Received;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What goes over the wire, as read by a decoder that was written from docs/reference/protocol.md. */
class PropertiesTest {
    private static final int WATCH = 0xF005;
    private static final int PROPERTIES = 0xF008;
    private static final int SHOT = 0xF009;
    private static final long NPC = 0x40000000;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    /** Notes each entry as "id key=value", "id key" for a removal or "id forget", and each despawn as "id despawn". */
    private final class Watcher extends FrameClient {
        final SyncClient client = new SyncClient(this);
        final List<Received> frames = new ArrayList<>();
        private final FrameClient connection = engine.guest();
        private final List<String> entries = new ArrayList<>();

        @Override
        public FrameClient send(byte[]... sent) {
            return connection.send(sent);
        }

        @Override
        public Received next() {
            Received frame = connection.next();
            ByteBuffer body = ByteBuffer.wrap(frame.body());
            if (frame.kind() == Kinds.DESPAWN) {
                entries.add(name(body.getInt()) + " despawn");
            } else if (frame.kind() == PROPERTIES) {
                frames.add(frame);
                while (body.hasRemaining()) {
                    String id = name(body.getInt());
                    String key = new String(counted(body), UTF_8);
                    entries.add(id + " " + (key.isEmpty() ? "forget" : key) + describe(counted(body)));
                }
            }
            return frame;
        }

        @Override
        public void close() {
            connection.close();
        }

        Watcher watch(int topics) {
            send(Wire.frame(WATCH, new byte[] {(byte) topics}));
            return this;
        }

        String run(String lua) {
            return arena.lua(client, lua);
        }

        /** What has come since the last call, once a tenth of a second has passed. */
        List<String> news() {
            pass(0.1);
            client.settle();
            List<String> news = List.copyOf(entries);
            entries.clear();
            return news;
        }
    }

    @Test
    void onlyTheLastValueOfEachChangedKeyIsSent() {
        arena.start();
        Watcher ann = player(0);
        ann.run("npc = citadel.spawn_actor{} for hp = 1, 50 do citadel.set_property(npc, 'hp', hp) end"
                + " citadel.set_property(npc, 'team', 'red') citadel.set_property('room', 'round', 1)");
        assertThat(ann.news()).containsExactly("room round=1", "npc hp=50", "npc team=red");

        ann.run("citadel.set_property(npc, 'hp', 50) citadel.set_property(npc, 'absent', nil)"
                + " citadel.set_property(npc, 'brief', 1) citadel.set_property(npc, 'brief', nil)");
        assertThat(ann.news()).isEmpty();

        ann.run("citadel.set_property(npc, 'hp', nil) citadel.set_property(npc, 'mana', 3)");
        assertThat(ann.news()).containsExactly("npc hp", "npc mana=3");
        assertThat(spectator().news()).containsExactly("room round=1", "npc mana=3", "npc team=red");
    }

    @Test
    void aClientIsToldOnlyWhileItWatches() {
        arena.start();
        Watcher ann = spectator().watch(0);
        ann.run("citadel.set_property('room', 'round', 1)");
        assertThat(ann.news()).isEmpty();
        assertThat(ann.watch(2).news()).containsExactly("room round=1");
        assertThat(ann.watch(2).news()).isEmpty();
        assertThat(ann.watch(1).news()).containsExactly("room forget");

        ann.watch(2).client.enter("arena:2");
        ann.run("citadel.set_property('room', 'round', 2)");
        assertThat(ann.news()).isEmpty();
        assertThat(ann.watch(2).news()).containsExactly("room round=2");
    }

    /** A client whose join fails at the last moment is back in the lobby, and has seen no change of room. */
    @Test
    void aClientThatLeavesIsToldToForgetWhatItHad() {
        arena.start();
        Watcher ann = new Watcher();
        ann.client.subscribe();
        ann.watch(2).run("citadel.set_property('room', 'news', 1)");
        assertThat(ann.news()).containsExactly("room news=1");

        ann.client.enter("arena");
        assertThat(ann.news()).containsExactly("room forget");
    }

    @Test
    void aRoomWithNoActorsAndNoTicksStillSendsItsOwn() {
        engine.set("runtime.tick_hz", 0);
        arena.start();
        Watcher ann = spectator();
        ann.run("citadel.set_property('room', 'round', 1)");
        assertThat(ann.news()).containsExactly("room round=1");
        assertThat(spectator().news()).containsExactly("room round=1");
    }

    @Test
    void aHiddenActorGivesNothingAway() {
        arena.start();
        Watcher ann = player(0);
        ann.run("citadel.set_interest{distance = 4} npc = citadel.spawn_actor{x = -15}"
                + " citadel.set_property(npc, 'hp', 9) citadel.set_property(npc, 'old', 1)");
        assertThat(ann.news()).isEmpty();

        ann.run("citadel.set_property(npc, 'old', nil) citadel.move_actor(npc, -1, 0, 0)");
        assertThat(ann.news()).containsExactly("npc hp=9");

        ann.run("citadel.move_actor(npc, -15, 0, 0) citadel.set_property(npc, 'hp', 8)");
        assertThat(ann.news()).containsExactly("npc despawn", "npc forget");

        ann.run("citadel.set_property(npc, 'hp', 0) citadel.despawn_actor(npc)");
        assertThat(ann.news()).isEmpty();
    }

    @Test
    void anOwnersSecretReachesNobodyElse() {
        arena.start();
        Watcher ann = player(0);
        Watcher bob = player(200);
        ann.run("citadel.set_property(1, 'ammo', 30, {owner_only = true}) citadel.set_property(1, 'ammo', 29)"
                + " citadel.set_property('room', 'answer', 42, {owner_only = true})");
        assertThat(ann.news()).containsExactly("1 ammo=29");
        assertThat(bob.news()).isEmpty();

        ann.run("citadel.set_property(1, 'ammo', 29, {owner_only = false})");
        assertThat(ann.news()).isEmpty();
        assertThat(bob.news()).containsExactly("1 ammo=29");

        ann.run("citadel.set_property(1, 'ammo', 28, {owner_only = true})");
        assertThat(ann.news()).containsExactly("1 ammo=28");
        assertThat(bob.news()).containsExactly("1 ammo");

        ann.run("citadel.set_property(1, 'ammo', nil)");
        assertThat(ann.news()).containsExactly("1 ammo");
        assertThat(bob.news()).isEmpty();

        bob.run("citadel.set_property(2, 'gold', 1, {owner_only = true})");
        assertThat(ann.news()).isEmpty();
        bob.client.leave();
        assertThat(ann.news()).containsExactly("2 despawn");
    }

    @Test
    void lastValuesComeBeforeTheDespawnAndAReusedIdStartsClean() {
        arena.script("citadel.on_match_leave(function(_, ctx) citadel.set_player_property(ctx.sender, 'hp', 0) end)")
                .start();
        Watcher ann = player(0);
        Watcher bob = player(200);
        bob.run("citadel.set_property(2, 'hp', 5) npc = citadel.spawn_actor{}");
        assertThat(ann.news()).containsExactly("2 hp=5");

        bob.run("citadel.set_property(npc, 'pose', 'dead') citadel.despawn_actor(npc)");
        bob.client.leave();
        Watcher cat = player(200);

        assertThat(cat.client.id).isEqualTo(2);
        assertThat(ann.news())
                .containsExactly("npc pose=dead", "npc forget", "npc despawn", "2 hp=0", "2 forget", "2 despawn");
        assertThat(cat.news()).isEmpty();
        assertThat(cat.run("return citadel.property(2, 'hp')")).isEqualTo("nil");
    }

    @Test
    void theLobbysGroupsDoNotSeeEachOther() {
        arena.start();
        Watcher first = new Watcher();
        first.client.subscribe().announce(RELAYED, at(0, 0));
        IntStream.range(1, 64).forEach(i -> engine.guest().send(Moves.subscribe()));
        Watcher other = new Watcher();
        other.client.subscribe();
        first.watch(2);
        other.watch(2);
        pass(1.5);

        first.run("citadel.set_player_property(me, 'hat', 1) citadel.set_property('room', 'news', 2)");

        assertThat(first.news()).containsExactly("room news=2", "1 hat=1");
        assertThat(other.news()).containsExactly("room news=2");
    }

    @Test
    void callsThatPassALimitFailAndChangeNothing() {
        arena.start();
        Watcher ann = player(0);
        assertThat(ann.run("citadel.set_property(nil, 'a', 1)")).contains("#1", "an actor's id or \"room\" expected");
        assertThat(ann.run("citadel.set_property(1, '', 1)")).contains("#2", "from 1 to 64 bytes, got 0");
        assertThat(ann.run("citadel.set_property(1, ('é'):rep(33), 1)")).contains("#2", "got 66");
        assertThat(ann.run("citadel.set_property(1, '\\xff', 1)")).contains("#2", "not valid UTF-8");
        assertThat(ann.run("citadel.set_property(1, 'a', print)")).contains("#3", "function");
        assertThat(ann.run("citadel.set_property(1, 'a', 1, {ownerOnly = true})"))
                .contains("#4", "unknown field");
        assertThat(ann.run("citadel.set_property(1, 'a', ('x'):rep(32763))")).contains("may take 32 KiB");
        assertThat(ann.run("return citadel.set_property(99, 'a', 1)")).isEqualTo("false");
        assertThat(ann.run("return citadel.set_player_property(99, 'a', 1)")).isEqualTo("false");
        assertThat(ann.news()).isEmpty();

        assertThat(ann.run("return citadel.set_property(1, 'a', ('x'):rep(32762))"))
                .isEqualTo("true");
        assertThat(ann.run("for i = 1, 257 do citadel.set_property('room', 'k' .. i, i) end"))
                .contains("may have 256 properties");
        assertThat(ann.news()).hasSize(257);
    }

    @Test
    void aLateJoinerInAFullRoomGetsEverythingAtTheStatedRate() {
        arena.start();
        SyncClient host = arena.spectator();
        String fill =
                "while true do last = citadel.spawn_actor{} citadel.set_property(last, 'a', ('x'):rep(32000)) end";
        assertThat(arena.lua(host, fill)).contains("may take 4 MiB");
        int filled = (4 << 20) / (200 + 1 + 5 + 32_000);
        Watcher late = spectator();

        pass(9.9);
        int count = late.news().size();
        assertThat(late.frames.stream().mapToInt(frame -> frame.body().length).sum())
                .isBetween(10 * 65_536, 11 * 65_536 + 32_768);
        pass(55);
        assertThat(count + late.news().size()).isEqualTo(filled);

        String again = "citadel.despawn_actor(last - 1) return citadel.set_property(last, 'a', ('x'):rep(32000))";
        assertThat(arena.lua(host, again)).isEqualTo("true");
    }

    @Test
    void anActorThatChangesAllTheTimeStarvesNoOther() {
        arena.script("""
                        citadel.on_match_created(function()
                          local busy, quiet, n = citadel.spawn_actor{}, citadel.spawn_actor{}, 0
                          citadel.every(0.01, function()
                            n = n + 1
                            citadel.set_property("room", "noise", n .. ("x"):rep(30000))
                            citadel.set_property(busy, "noise", n .. ("x"):rep(30000))
                            citadel.set_property(quiet, "n", n)
                          end)
                        end)
                        """).start();
        Watcher ann = spectator();
        pass(2);
        ann.news();
        pass(2);

        assertThat(ann.news()).anyMatch(entry -> entry.startsWith("npc+1 n=")).hasSizeLessThan(10);
    }

    @Test
    void theManualsExamplesWork() throws IOException {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("properties.md")));
        arena.script(examples.get(1)).start();
        Watcher ann = spectator();
        Watcher bob = spectator();
        assertThat(ann.run("return citadel.player_property(me, 'ammo')")).isEqualTo("30");
        assertThat(ann.news()).isEmpty();

        ann.client.announce(RELAYED, at(0, 0));
        ann.send(Wire.frame(SHOT, Moves.u32(1), Moves.u32(1), Moves.u32(0), Moves.floats(0, 0, 100, 0, 1, 0, 0)));
        assertThat(ann.news()).containsExactly("1 ammo=29", "1 team=red");
        assertThat(bob.news()).containsExactly("1 team=red");

        ann.run("citadel.set_property(1, 'hp', 75)");
        ann.news();
        assertThat(Files.readString(Corpus.page("protocol.md")).replace(" ", ""))
                .contains("\n" + ann.frames.get(ann.frames.size() - 1).hex() + "\n");

        ann.run(examples.get(0));
        assertThat(engine.printed()).containsExactlyElementsOf(LuaExamples.expectedOutput(examples.get(0)));
    }

    private Watcher spectator() {
        Watcher watcher = new Watcher();
        watcher.client.enter("arena").subscribe();
        return watcher.watch(2);
    }

    private Watcher player(double x) {
        Watcher watcher = spectator();
        watcher.client.announce(RELAYED, at(x, 0));
        return watcher;
    }

    private void pass(double seconds) {
        long end = engine.nanoTime() + (long) (seconds * 1e9);
        while (engine.nanoTime() < end) {
            engine.tick();
        }
    }

    private static String name(int id) {
        return id == 0 ? "room" : id < NPC ? "" + id : id == NPC ? "npc" : "npc+" + (id - NPC);
    }

    private static byte[] counted(ByteBuffer body) {
        byte[] bytes = new byte[Short.toUnsignedInt(body.getShort())];
        body.get(bytes);
        return bytes;
    }

    private static String describe(byte[] value) {
        return switch (value[0]) {
            case 'n' -> "";
            case 'i' -> "=" + ByteBuffer.wrap(value).getLong(1);
            case 's' -> "=" + new String(value, 5, Math.min(value.length - 5, 20), UTF_8);
            default -> "=" + HexFormat.of().formatHex(value);
        };
    }
}
