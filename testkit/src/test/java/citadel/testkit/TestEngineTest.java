package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.api.Actor;
import citadel.api.Game;
import citadel.api.LobbyLogic;
import citadel.api.Message;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestEngineTest {
    private static final int CHAT = 100;
    private static final int FAIL = 101;

    /** In metres: a floor, and a wall from x = 5 to 5.1. */
    private static Level yard;

    private final List<String> events = new ArrayList<>();

    @BeforeAll
    static void bake() throws MapException {
        yard = Level.bake(new Blockout()
                .floor(-10, -10, 10, 10, 0)
                .box(5, -5, 5.1, 5, 0, 4)
                .map("yard")
                .withFrame(Frame.Y_UP_METERS));
    }

    @Test
    void playersJoinTalkAndLeave() {
        try (TestEngine engine = builder().start()) {
            FakePlayer first = engine.connect("user-1").join("yard");
            FakePlayer second = engine.connect().join("yard");
            first.send(CHAT, "hello");

            assertThat(second.takeTexts(CHAT)).containsExactly("hello");
            assertThat(second.takeTexts(CHAT)).isEmpty();
            assertThat(first.takeTexts(CHAT)).isEmpty();
            assertThat(first.rpc("whoami", "")).isEqualTo("user-1");
            assertThatThrownBy(() -> first.rpc("other", "")).hasMessageContaining("unknown RPC method: other");
            assertThat(engine.connect("banned").tryJoin("yard")).isNotEmpty();

            second.leave();
            assertThat(second.roomId()).isZero();
            first.disconnect();
            assertThat(events).containsExactly("join 1", "join 2", "leave 2", "leave 1", "end FINAL_DEPARTURE");
            assertThatThrownBy(() -> first.send(CHAT, "")).hasMessageContaining("has ended");
        }
    }

    @Test
    void timePassesOnlyWhenTheTestSaysSo() {
        try (TestEngine engine = builder().start()) {
            FakePlayer player = engine.connect().join("yard");
            engine.inRoom(player.roomId(), room -> room.after(Duration.ofMinutes(2), room::close));

            engine.advance(Duration.ofMillis(119_950));
            assertThat(player.roomId()).isEqualTo(1);
            engine.tick();
            assertThat(player.roomId()).isZero();
            assertThat(engine.elapsed()).hasMinutes(2);
            assertThatThrownBy(() -> engine.inRoom(1, Room::name)).hasMessage("there is no open room 1");
            assertThatThrownBy(() -> engine.advanceUntil(() -> false, Duration.ofSeconds(1)))
                    .hasMessageContaining("1000 ms");
        }
    }

    @Test
    void aPlayerWalksInMapUnitsUntilAWallStopsIt() {
        try (TestEngine engine = builder().start()) {
            FakePlayer player = engine.connect().join("yard").spawn(0, new Vec3(1, 0, 0));

            assertThat(player.walkTo(new Vec3(3, 0, 0), 4)).isTrue();
            assertThat(engine.elapsed()).hasMillis(500);
            assertThat(player.walkTo(new Vec3(8, 0, 0), 4)).isFalse();

            Vec3 onServer = engine.inRoom(
                    1, room -> room.world().actor(player.avatarId()).position());
            assertThat(onServer.x()).isBetween(4.0, 5.0);
            assertThat(player.position().distanceTo(onServer)).isLessThan(0.001);
        }
    }

    @Test
    void eachOfSeveralRefusedMovesReturnsFalse() {
        try (TestEngine engine = builder().start()) {
            FakePlayer player = engine.connect().join("yard").spawn(0, new Vec3(4.5, 0, 0));
            Vec3 tooFar = new Vec3(500, 0, 0);

            for (int attempt = 0; attempt < 5; attempt++) {
                assertThat(player.moveTo(tooFar)).isFalse();
                assertThat(player.walkTo(tooFar, 10_000)).isFalse();
            }
            assertThat(player.position().x()).isLessThan(5);
        }
    }

    @Test
    void aPlayerSeesWhatItsSnapshotsHold() {
        try (TestEngine engine = builder().start()) {
            FakePlayer player = engine.connect().join("yard").spawn();
            Npc walker = engine.inRoom(1, room -> room.world().spawn(new Vec3(-8, 0, 2)));
            Npc crate = engine.inRoom(1, room -> room.world().spawn(new Vec3(0, 0, -7)));
            engine.inRoom(1, room -> walker.walkTo(new Vec3(8, 0, 2)));

            for (int tick = 0; tick < 100; tick++) {
                engine.tick();
                assertThat(player.visibleActors()).hasSize(3);
                engine.inRoom(1, room -> {
                    for (Actor actor : room.world().actors()) {
                        assertThat(player.visibleActors().get(actor.id()).distanceTo(actor.position()))
                                .isCloseTo(0, within(0.002));
                    }
                    return null;
                });
            }
            int crateId = engine.inRoom(1, room -> {
                crate.despawn();
                return crate.id();
            });
            engine.tick();
            assertThat(player.visibleActors()).hasSize(2).doesNotContainKey(crateId);
        }
    }

    @Test
    void anErrorInAHookFailsTheCallThatLedToIt() {
        try (TestEngine engine = builder().start()) {
            FakePlayer player = engine.connect().join("yard");
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> player.send(FAIL, ""))
                        .isInstanceOf(AssertionError.class)
                        .hasMessageContainingAll("onMessage", "out of coins")
                        .hasMessageNotContaining("org.junit");
            }
            engine.tick();
            assertThatThrownBy(() -> engine.inRoom(1, room -> room.world().spawn(new Vec3(Double.NaN, 0, 0))))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        try (TestEngine engine = builder().allowErrors().start()) {
            engine.connect().join("yard").send(FAIL, "");
            assertThat(engine.errors()).singleElement().asString().contains("onMessage", "out of coins");
        }
    }

    @Test
    void closingEndsRoomsAndConnections() {
        TestEngine engine = builder().start();
        TestConnection connection = engine.openConnection(null);
        connection.send(Wire.create("yard"));
        assertThat(connection.poll().kind()).isEqualTo(Kinds.JOINED);

        engine.close();
        engine.close();
        assertThat(events).containsExactly("join 1", "end SERVER_CLOSED");
        assertThat(connection.closeReason()).isEqualTo("server is shutting down");
    }

    @Test
    void aWrongSettingOrLevelFailsAtOnce(@TempDir Path folder) throws Exception {
        assertThatThrownBy(() -> builder().set("runtime.tick_hertz", 30).start())
                .hasMessageContaining("tick_hertz");
        assertThatThrownBy(() -> builder().maps(folder)).hasMessageContaining("there is no level");
        Files.writeString(folder.resolve("broken.tmx"), "<map");
        assertThatThrownBy(() -> builder().maps(folder)).hasMessageContaining("broken.tmx");
    }

    @Test
    void slowWorkComesBackToTheRoomAndItsFailuresAreErrors() {
        try (TestEngine engine = builder().allowErrors().start()) {
            FakePlayer player = engine.connect().join("yard");
            Room room = engine.inRoom(1, itself -> itself);
            CompletableFuture<String> work = new CompletableFuture<>();
            room.whenDone(work, text -> room.broadcast(Message.of(CHAT, text)));
            assertThatThrownBy(() -> engine.await(work::isDone, Duration.ZERO)).hasMessageContaining("real time");

            new Thread(() -> work.complete("loaded")).start();
            engine.await(() -> player.takeTexts(CHAT).contains("loaded"), Duration.ofSeconds(30));

            room.whenDone(CompletableFuture.failedFuture(new IllegalStateException("no backend")), unused -> {});
            engine.settle();
            assertThat(engine.errors().get(0)).contains("no backend");
            room.whenDone(work, text -> Integer.parseInt(text));
            engine.settle();
            assertThat(engine.errors().get(0)).contains("NumberFormatException");
        }
    }

    @Test
    void aCopyOfTheBuilderCanHaveALobbyOfItsOwn() {
        TestEngineBuilder shared = builder();
        LobbyLogic refuses = new LobbyLogic() {
            @Override
            public RoomSpec configureRoom(Player creator, String name) {
                return RoomSpec.REFUSED;
            }
        };
        try (TestEngine closed = shared.copy().lobby(lobby -> refuses).start();
                TestEngine open = shared.start()) {
            assertThat(closed.connect().tryJoin("yard")).isEqualTo("room is closed");
            assertThat(open.connect().tryJoin("yard")).isNull();
        }
    }

    @Test
    void aMessageOfAKindThatTheProtocolHasIsNamed() {
        try (TestEngine engine = builder().start()) {
            engine.connect().join("yard");

            assertThatThrownBy(() -> engine.inRoom(1, room -> {
                        room.broadcast(Message.of(Kinds.JOINED, "hi"));
                        return null;
                    }))
                    .hasMessageContaining("use kinds from 100 up");
        }
    }

    @Test
    void theBuilderTakesTheSameCombinationsAsTheServers() {
        TestEngineBuilder lobbyOnly = TestEngine.builder().lobby(lobby -> new LobbyLogic() {});

        assertThatThrownBy(lobbyOnly.copy().game(room -> new RoomLogic() {})::start)
                .hasMessage("game(...) cannot be combined with rooms(...) or lobby(...)");
        try (TestEngine relay = lobbyOnly.start();
                TestEngine strict =
                        lobbyOnly.copy().set("runtime.require_script", true).start()) {
            assertThat(relay.connect().tryJoin("yard")).isNull();
            assertThat(strict.connect().tryJoin("yard")).isEqualTo("game script unavailable");
        }
    }

    @Test
    void anAvatarThatMovesByInputsWalksAndShoots() {
        try (TestEngine engine = builder()
                .set("transport.transform_sync.predicted_authoritative_archetypes", List.of(7))
                .start()) {
            FakePlayer hunter = engine.connect().join("yard").spawn(7, Vec3.ZERO);
            FakePlayer target = engine.connect().join("yard").spawn(3, new Vec3(2, 0, 4));

            assertThat(hunter.walkTo(new Vec3(2, 0, 0), 4)).isTrue();
            assertThat(hunter.shoot(new Vec3(2, 1, 0), new Vec3(0, 0, 1)).actorId())
                    .isEqualTo(target.avatarId());
            assertThat(hunter.shoot(new Vec3(2, 1, 0), new Vec3(0, 0, -1)).actorId())
                    .isZero();
            assertThat(hunter.seenActors())
                    .extracting(actor -> actor.archetype() + " of " + actor.owner())
                    .containsExactly("7 of 1", "3 of 2");
            assertThat(hunter.moveTo(new Vec3(2.2, 0, 0))).isTrue();
            assertThat(hunter.walkTo(new Vec3(8, 0, 0), 4)).isFalse();
            assertThat(hunter.position().x()).isBetween(4.4, 5.0);
            assertThat(target.shoot(new Vec3(2, 1, 4), hunter.position().minus(target.position()))
                            .actorId())
                    .isEqualTo(hunter.avatarId());
        }
    }

    @Test
    void aPlayerSlotsAvatarMovesInEachRoom() {
        try (TestEngine engine =
                builder().set("transport.transform_sync.player_slots", 2).start()) {
            FakePlayer player = engine.connect();
            for (int visit = 0; visit < 2; visit++) {
                player.join("yard");
                engine.tick();

                assertThat(player.walkTo(new Vec3(0, 0, 3), 4)).isTrue();
                assertThat(player.visibleActors().get(player.avatarId()).z()).isBetween(2.99, 3.01);
                player.leave();
            }
        }
    }

    @Test
    void theSeedDecidesEveryRandomPoint() {
        assertThat(randomPoint(1)).isEqualTo(randomPoint(1)).isNotEqualTo(randomPoint(2));
    }

    @Test
    void roomsTickInTheSameOrderInEveryRun() {
        assertThat(tickOrder()).hasSize(200).isEqualTo(tickOrder());
    }

    @Test
    void theOrderOfHooksDoesNotDependOnHowLongTheyTake() {
        for (long millis : List.of(0L, 5L, 60L)) {
            List<String> order = new ArrayList<>();
            try (TestEngine engine = JavaGames.start(room -> new RoomLogic() {
                @Override
                public void onTick(double seconds) {
                    long end = System.nanoTime() + millis * 1_000_000;
                    while (System.nanoTime() < end) {
                        Thread.onSpinWait();
                    }
                    order.add("tick " + room.name());
                    room.executor().execute(() -> order.add("task " + room.name()));
                }
            })) {
                engine.connect().join("a");
                engine.connect().join("b");
                engine.tick();
            }
            assertThat(order).containsExactly("tick a", "task a", "tick b", "task b");
        }
    }

    private Vec3 randomPoint(long seed) {
        try (TestEngine engine = builder().seed(seed).start()) {
            return engine.inRoom(
                    engine.connect().join("yard").roomId(), room -> room.world().randomPoint());
        }
    }

    private static List<Long> tickOrder() {
        List<Long> order = new ArrayList<>();
        try (TestEngine engine = JavaGames.start(room -> new RoomLogic() {
            @Override
            public void onTick(double seconds) {
                order.add(room.id());
            }
        })) {
            for (int i = 0; i < 200; i++) {
                engine.connect().join("room " + i);
            }
            engine.tick();
        }
        return order;
    }

    private TestEngineBuilder builder() {
        Game game = room -> new RoomLogic() {
            @Override
            public boolean allowJoin(Player player) {
                return !"banned".equals(player.userId());
            }

            @Override
            public void onJoin(Player player) {
                events.add("join " + player.id());
            }

            @Override
            public void onLeave(Player player) {
                events.add("leave " + player.id());
            }

            @Override
            public void onEnd(EndReason reason) {
                events.add("end " + reason);
            }

            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                if (kind == FAIL) {
                    throw new IllegalStateException("out of coins");
                }
                room.broadcast(Message.of(kind, body), sender);
            }

            @Override
            public RpcReply onRpc(Player sender, String method, byte[] body) {
                return method.equals("whoami") ? RpcReply.of(sender.userId()) : RpcReply.unknownMethod(method);
            }
        };
        return TestEngine.builder().map("yard", yard).rooms(game);
    }
}
