package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Scope;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.server.config.Settings;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.RecordedLog;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the strands' turns on one thread, in a seeded random order, to reach races that real threads seldom do. */
class InterleavingTest {
    private static final int SEATS = 2;
    private static final Settings SETTINGS = Settings.defaults();

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    private final Metrics metrics = new Metrics();
    private final List<Runnable> turns = new ArrayList<>();
    private final List<Runnable> slowTurns = new ArrayList<>();
    private final List<Runnable> openingTurns = new ArrayList<>();
    private final RecordingGame game = new Echo();
    private final Map<Long, List<String>> hooksByRoom = game.hooksByRoom;
    private final List<Long> departed = game.departed;
    private final RoomManager rooms;
    private Random random = new Random(0);
    private Executor opening = turns::add;
    private long nowNanos;

    InterleavingTest() throws GameException {
        rooms = new RoomManager(
                game.startWith(SETTINGS.engine(), metrics),
                new RoomLanes(turns::add, turn -> opening.execute(turn), turns::add, slowTurns::add),
                () -> nowNanos,
                SETTINGS.engine(),
                metrics,
                Topology.singleNode());
    }

    @Test
    void randomClientsKeepTheirOrderAndLeaveNothingBehind() throws GameException {
        for (int seed = 0; seed < 300; seed++) {
            new InterleavingTest().playAtRandom(seed);
        }
    }

    private void playAtRandom(int seed) {
        random = new Random(seed);
        game.unwelcomeId = 6;
        List<Client> clients = IntStream.range(0, 6).mapToObj(i -> new Client()).toList();
        for (int step = 0; step < 150; step++) {
            Client client = clients.get(random.nextInt(clients.size()));
            switch (random.nextInt(7)) {
                case 0, 1 -> client.send(Wire.create(List.of("a", "b", "broken").get(random.nextInt(3))));
                case 2 -> client.send(Wire.join(1 + random.nextInt(hooksByRoom.size() + 1)));
                case 3 -> client.send(Wire.leave());
                case 4 -> rooms.advance(nowNanos, true);
                default -> client.send(Wire.frame(100, String.valueOf(client.messagesSent++)));
            }
            for (int i = random.nextInt(4); i > 0 && !turns.isEmpty(); i--) {
                takeOneTurn();
            }
        }
        clients.forEach(client -> client.session.disconnect());
        settle();

        clients.forEach(Client::assertEachMessageReachedTheRoomItWasIn);
        assertThat(departed).as("seed %d", seed).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);
        hooksByRoom.values().forEach(hooks -> {
            assertThat(String.join(" ", hooks))
                    .matches(
                            "created (admits |tick )*started joined (admits |tick |joined |left )*left FINAL_DEPARTURE");
            assertThat(hooks.stream().filter("joined"::equals))
                    .hasSameSizeAs(hooks.stream().filter("left"::equals).toList());
        });
    }

    @RepeatedTest(5)
    void fiftyRacingCreatesMakeOneRoomAndFillItsSeatsExactly(RepetitionInfo repetition) {
        random = new Random(repetition.getCurrentRepetition());
        List<Client> clients =
                IntStream.range(0, 50).mapToObj(i -> new Client()).toList();
        clients.forEach(client -> client.send(Wire.create("a")));
        settle();

        assertThat(hooksByRoom).containsOnlyKeys(1L);
        List<Received> answers =
                clients.stream().flatMap(client -> client.frames.stream()).toList();
        assertThat(answers).filteredOn(frame -> frame.kind() == Kinds.JOINED).hasSize(SEATS);
        assertThat(answers)
                .filteredOn(frame -> frame.kind() == Kinds.REJECTED)
                .hasSize(50 - SEATS)
                .allMatch(frame -> frame.refusal().equals("room is full"));
    }

    @RepeatedTest(20)
    void aShutdownAmidJoinsEndsEachRoomOnceAndEachConnection(RepetitionInfo repetition) {
        random = new Random(repetition.getCurrentRepetition());
        for (int i = 0; i < 8; i++) {
            new Client().send(Wire.create("room " + i % 4), Wire.create("room " + i % 3));
        }
        for (int i = random.nextInt(25); i > 0 && !turns.isEmpty(); i--) {
            takeOneTurn();
        }
        CompletableFuture<Void> drained = rooms.shutdown().stop();
        settle();

        assertThat(drained).isDone();
        assertThat(departed).hasSize(8).doesNotHaveDuplicates();
        assertThat(hooksByRoom.values())
                .allSatisfy(hooks ->
                        assertThat(String.join(" ", hooks)).matches("created [a-z ]*(SERVER_CLOSED|FINAL_DEPARTURE)"));
    }

    @Test
    void aRoomThatOverrunsWaitsInItsOwnLaneUntilItBehaves() {
        Client offender = new Client().send(Wire.create("a"), Wire.frame(100, "overrun"));
        Client neighbour = new Client().send(Wire.create("b"));
        settle();
        offender.send(Wire.frame(100, "held"));
        neighbour.send(Wire.frame(100, "served"));
        for (int i = 0; i < 3; i++) {
            rooms.advance(nowNanos, true);
            settle();
        }
        assertThat(neighbour.last().text()).endsWith("served");
        assertThat(hooksByRoom.get(neighbour.frames.get(0).id()))
                .filteredOn("tick"::equals)
                .hasSize(3);
        assertThat(offender.last().text()).endsWith("overrun");

        nowNanos += 3_000_000_000L;
        while (!slowTurns.isEmpty()) {
            slowTurns.remove(0).run();
        }
        offender.send(Wire.frame(100, "forgiven"));
        settle();
        assertThat(offender.last().text()).endsWith("forgiven");
        assertThat(hooksByRoom.get(offender.frames.get(0).id()))
                .as("missed ticks do not pile up")
                .containsOnlyOnce("tick");
    }

    @Test
    void aRoomThatIsSlowToOpenHoldsUpNoOther() {
        Client player = new Client().send(Wire.create("a"));
        settle();
        opening = openingTurns::add;
        Client waiting = new Client().send(Wire.create("b"));
        player.send(Wire.frame(100, "served"));
        settle();

        assertThat(player.last().text()).isEqualTo("1:served");
        assertThat(waiting.frames).isEmpty();
        assertThat(openingTurns).hasSize(1);
    }

    @Test
    void aFullInboxAsksForMoreOnlyOnceItHasBeenRead() {
        Client client = new Client();
        int sent = 0;
        for (; !client.session.isFull(); sent++) {
            client.send(Wire.frame(100, new byte[1000]));
        }
        assertThat(sent).isBetween(200, 262);
        assertThat(client.resumed).isFalse();
        settle();
        assertThat(client.resumed).isTrue();
        assertThat(client.frames).hasSize(sent);
    }

    @Test
    void aBugInALanguageRuntimeCostsOneConnectionAndFreesItsSeat() {
        new Client().send(Wire.create("a"), Wire.frame(100, "bug"));
        settle();
        assertThat(departed).containsExactly(1L);
        assertThat(hooksByRoom.get(1L)).endsWith("left", "FINAL_DEPARTURE");
    }

    @Test
    void aSuspendedSessionWhoseFramesAreDiscardedEnds() {
        Client client = new Client().send(Wire.rpc(1, "citadel.resumable", ""));
        settle();
        client.session.linkEnded(client, true);
        settle();
        assertThat(departed).isEmpty();
        client.session.discardUnread();
        settle();
        assertThat(departed).containsExactly(1L);
    }

    @Test
    void aBugThatRecursIsLoggedOnceAndCounted() {
        for (int i = 0; i < 5; i++) {
            new Client().send(Wire.create("room " + i), Wire.frame(100, "bug"));
        }
        settle();
        assertThat(log.text()).containsOnlyOnce("internal error");
        assertThat(metrics.scrape()).contains("citadel_internal_errors_total 5.0");
    }

    @Test
    void theSnapshotOfRoomsNeedsNoTurnOfTheLobby() {
        new Client().send(Wire.create("a"));
        settle();
        new Client().send(Wire.create("a"));
        List<RoomInfo> before = rooms.listRooms();
        settle();
        assertThat(before).containsExactly(new RoomInfo(1, "a", "a", "", 1, SEATS, true, true, 0, Map.of()));
        assertThat(rooms.listRooms()).map(RoomInfo::players).containsExactly(2);
    }

    @Test
    void aTickIsLateIfItIsSkippedOrEndsAfterTheNextIsDue() {
        new Client().send(Wire.create("a"));
        settle();
        // Ticks are due every 50. The first ends in time, the second late, and the third gives way to the fourth.
        long[][] dueAndEnd = {{50, 99}, {100, 151}, {150, 0}, {200, 201}};
        for (long[] tick : dueAndEnd) {
            for (int group = 0; group < RoomManager.TICK_GROUPS; group++) {
                rooms.advance(group, tick[0], true, tick[0] + 50);
            }
            if (tick[1] > 0) {
                nowNanos = tick[1];
                settle();
            }
        }
        assertThat(metrics.scrape())
                .contains("citadel_ticks_total 4.0", "citadel_ticks_late_total 2.0", "citadel_tick_seconds_count 3");
    }

    @Test
    void eachTickGroupTicksATenthOfTheRooms() {
        IntStream.range(0, 30).forEach(i -> new Client().send(Wire.create("room " + i)));
        settle();
        for (int group = 0; group < 10; group++) {
            rooms.advance(group, 50, true, 100);
            settle();
            assertThat(metrics.scrape()).contains("citadel_tick_seconds_count " + 3 * (group + 1) + "\n");
        }
    }

    @RepeatedTest(20)
    void aDrainAmidJoinsIsToldOnceToEachRoomThatRuns(RepetitionInfo repetition) {
        random = new Random(repetition.getCurrentRepetition());
        List<Client> clients = IntStream.range(0, 8)
                .mapToObj(i -> new Client().send(Wire.create("room " + i)))
                .toList();
        for (int i = random.nextInt(25); i > 0 && !turns.isEmpty(); i--) {
            takeOneTurn();
        }
        CompletableFuture<Void> drained = rooms.shutdown().drain(Duration.ofHours(1));
        settle();

        assertThat(hooksByRoom.values())
                .allSatisfy(hooks -> assertThat(hooks).startsWith("created").containsOnlyOnce("draining"));
        assertThat(drained.isDone()).isEqualTo(hooksByRoom.isEmpty());
        clients.forEach(client -> client.send(Wire.leave()));
        settle();
        assertThat(drained).isDone();
    }

    private void takeOneTurn() {
        turns.remove(random.nextInt(turns.size())).run();
    }

    private void settle() {
        while (!turns.isEmpty()) {
            takeOneTurn();
        }
    }

    private final class Client implements ClientLink {
        final List<Received> frames = new ArrayList<>();
        final Session session = rooms.connect(this);
        int messagesSent;
        boolean resumed;

        Client send(byte[]... batch) {
            session.receive(Wire.concat(batch));
            return this;
        }

        @Override
        public void send(byte[] frame, boolean reliable) {
            frames.add(new Received(frame));
        }

        @Override
        public void resumeReading() {
            resumed = true;
        }

        @Override
        public void close(String reason) {
            session.disconnect();
        }

        Received last() {
            return frames.get(frames.size() - 1);
        }

        /** Follows the client's own view: the room of its last {@code joined}, or the lobby after a {@code leave}. */
        void assertEachMessageReachedTheRoomItWasIn() {
            long room = 0;
            int echoes = 0;
            for (Received frame : frames) {
                switch (frame.kind()) {
                    case Kinds.JOINED -> room = frame.id();
                    case Kinds.LEAVE -> room = 0;
                    case 100 -> assertThat(frame.text()).isEqualTo(room + ":" + echoes++);
                    default -> assertThat(frame.kind()).isEqualTo(Kinds.REJECTED);
                }
            }
            assertThat(echoes).isEqualTo(messagesSent);
        }
    }

    private static final class Echo extends RecordingGame {
        Echo() {
            super(SEATS);
        }

        @Override
        protected Hooks hooksFor(long id, Scope scope) {
            return new Hooks(id, scope) {
                @Override
                public void onMessage(Player sender, int kind, byte[] body) {
                    String text = new String(body, UTF_8);
                    if (text.equals("overrun")) {
                        host.reportOverrun(scope);
                    } else if (text.equals("bug")) {
                        throw new IllegalStateException("a bug, on purpose");
                    }
                    sender.send(Message.of(100, roomId + ":" + text));
                }
            };
        }
    }
}
