package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomLogic;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomCalls;
import citadel.engine.room.RoomManager;
import citadel.engine.room.RoomStatus;
import citadel.engine.session.ClientLink;
import citadel.engine.settings.EngineSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As {@link AcrossNodesTest}, for rooms with no creator, reserved seats and messages between rooms. */
class CallsAcrossNodesTest {
    private static final int SEEDS = 40;
    private static final RoomSpec SPEC = RoomSpec.onMap("yard");
    private static final MapCatalog MAPS = new MapCatalog(List.of(), List.of(), List.of(), Set.of("loading"));

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2})
    void racingCreatesOfOneNameMakeOneRoomWhateverIsLost(double callLoss) throws GameException, ConfigException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Scenario scenario = new Scenario(seed, "");
            scenario.cluster.callLoss = callLoss;
            List<CompletableFuture<Long>> creates = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                creates.add(scenario.create("a", SPEC));
                scenario.cluster.step(scenario.cluster.random.nextInt(6));
            }
            scenario.settle();

            assertThat(scenario.rooms).as("with seed %d", seed).hasSize(1);
            assertThat(creates.stream().map(CallsAcrossNodesTest::outcome))
                    .containsOnlyOnce(scenario.rooms.get(0).id())
                    .containsOnly(scenario.rooms.get(0).id(), Reason.NAME_TAKEN);
            scenario.stop();
        }
    }

    @Test
    void roomsGoWhereThereIsSpaceAndANameIsFreeOnceItsRoomHasClosed() throws GameException, ConfigException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Scenario scenario = new Scenario(seed, "limits.rooms = 1");
            CompletableFuture<Long> unloaded = scenario.create("a", RoomSpec.onMap("loading"));
            scenario.settle();
            assertThat(outcome(unloaded)).isEqualTo(Reason.BAD_MAP);

            CompletableFuture<Long> again = scenario.create("a", SPEC)
                    .thenCompose(id -> scenario.anyNode().calls().ask(RoomRef.withId(id), new RoomCall.Close("")))
                    .thenCompose(closed -> scenario.create("a", SPEC));
            scenario.settle();
            assertThat(outcome(again)).isEqualTo(scenario.rooms.get(1).id());

            List<CompletableFuture<Long>> more =
                    List.of(scenario.create("b", SPEC), scenario.create("c", SPEC), scenario.create("d", SPEC));
            scenario.settle();
            assertThat(more.stream().map(CallsAcrossNodesTest::outcome)).containsOnlyOnce(Reason.NO_SPACE);
            assertThat(scenario.cluster.names).hasSize(3);
            scenario.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2})
    void messagesArriveInOrderAndAtMostOnce(double callLoss) throws GameException, ConfigException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Scenario scenario = new Scenario(seed, "");
            var created = Stream.of("hub", "a", "b", "c")
                    .map(name -> scenario.create(name, SPEC))
                    .toList();
            scenario.settle();
            assertThat(created).allMatch(CompletableFuture::isDone);
            scenario.cluster.callLoss = callLoss;
            List<Room> senders = scenario.rooms.stream()
                    .filter(room -> !room.name().equals("hub"))
                    .toList();
            for (long number = 0; number < 100; number++) {
                long value = number;
                senders.forEach(room -> room.executor().execute(() -> {
                    room.sendToRoom("hub", value);
                    if (value == 99) {
                        room.close();
                    }
                }));
                scenario.cluster.step(scenario.cluster.random.nextInt(8));
            }
            scenario.settle();

            if (callLoss == 0) {
                assertThat(scenario.heard.values())
                        .hasSize(3)
                        .containsOnly(LongStream.range(0, 100).boxed().toList());
            }
            assertThat(scenario.heard.values())
                    .isNotEmpty()
                    .allSatisfy(values -> assertThat(values).isSorted().doesNotHaveDuplicates());
            scenario.stop();
        }
    }

    @Test
    void racingClientsLeaveEachReservedUserOneSeat() throws GameException, ConfigException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Scenario scenario = new Scenario(seed, "");
            var unused = scenario.create("a", SPEC.withMaxPlayers(3).withReserved(List.of("ann", "bob")));
            scenario.settle();
            for (String user : List.of("eve", "ann", "ann", "fay", "ann", "bob")) {
                scenario.join(user);
                scenario.cluster.step(scenario.cluster.random.nextInt(6));
            }
            scenario.settle();

            assertThat(scenario.entered).as("with seed %d", seed).hasSize(3).contains("ann", "bob");
            scenario.stop();
        }
    }

    /** Joins wait for Redis in the same queue, which holds twice as many. */
    @Test
    void callsToRoomsTakeOnlyTheirShareOfTheLookups() throws GameException, ConfigException {
        Scenario scenario = new Scenario(0, "");
        RoomCalls calls = scenario.anyNode().calls();
        List<CompletableFuture<RoomStatus>> waiting = IntStream.range(0, 4096)
                .mapToObj(i -> calls.describe(RoomRef.named("room " + i)))
                .toList();

        assertThat(outcome(calls.describe(RoomRef.named("a")))).isEqualTo(Reason.BUSY);
        assertThat(outcome(calls.create(NewRoom.of("a", SPEC)))).isEqualTo(Reason.BUSY);
        scenario.settle();
        assertThat(waiting.stream().map(CallsAcrossNodesTest::outcome)).containsOnly(Reason.NO_SUCH_ROOM);

        CompletableFuture<Long> later = calls.create(NewRoom.of("a", SPEC));
        scenario.settle();
        assertThat(outcome(later)).isEqualTo(scenario.rooms.get(0).id());
        scenario.stop();
    }

    private static Object outcome(CompletableFuture<?> call) {
        return call.<Object>handle((result, failure) ->
                        failure == null ? result : RoomException.of(failure).reason())
                .getNow("unfinished");
    }

    private static final class Scenario implements Game {
        final SimulatedCluster cluster;
        final List<Room> rooms = new ArrayList<>();
        final List<String> entered = new ArrayList<>();
        final Map<String, List<Long>> heard = new HashMap<>();
        private final Metrics metrics = new Metrics();

        Scenario(int seed, String toml) throws GameException, ConfigException {
            EngineSettings settings = Settings.parse(toml).engine();
            cluster = new SimulatedCluster(seed);
            for (int i = 0; i < 3; i++) {
                SimulatedCluster.SimulatedNode node = cluster.new SimulatedNode();
                GameHost host = GameHost.start(this, settings, MAPS, () -> 0, metrics, Backends.NONE);
                node.rooms = new RoomManager(host, cluster.lanes(), () -> 0, settings, metrics, node);
            }
        }

        @Override
        public RoomLogic openRoom(Room room) {
            rooms.add(room);
            return new RoomLogic() {
                @Override
                public void onJoin(Player player) {
                    entered.add(player.userId());
                }

                @Override
                public void onRoomMessage(PlainValue value, RoomRef from) {
                    heard.computeIfAbsent(from.name(), first -> new ArrayList<>())
                            .add(value.asLong());
                }
            };
        }

        RoomManager anyNode() {
            return cluster.nodes.get(cluster.random.nextInt(3)).rooms;
        }

        CompletableFuture<Long> create(String name, RoomSpec spec) {
            return anyNode().calls().create(NewRoom.of(name, spec));
        }

        void join(String user) {
            ClientLink silent = new ClientLink() {
                @Override
                public void send(byte[] frame, boolean reliable) {}

                @Override
                public void resumeReading() {}

                @Override
                public void close(String reason) {}
            };
            anyNode().connect(silent, user, () -> PlainValue.EMPTY_TABLE, null).receive(Wire.create("a"));
        }

        void settle() {
            cluster.step(1_000_000);
            assertThat(cluster.isSettled()).isTrue();
        }

        void stop() {
            for (SimulatedCluster.SimulatedNode node : cluster.nodes) {
                var unused = node.rooms.shutdown().stop();
            }
            settle();
            assertThat(cluster.names).isEmpty();
            assertThat(cluster.nodes).allMatch(node -> node.rooms.roomCount() == 0);
            assertThat(metrics.registry().counter("citadel.internal.errors").count())
                    .isZero();
            assertThat(metrics.scrape()).contains("citadel_script_errors_total 0");
        }
    }
}
