package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.PlainJson;
import citadel.engine.room.RecordingGame;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** As {@link AcrossNodesTest}, for parties that call {@code citadel.match} on three nodes. */
class MatchAcrossNodesTest {
    private static final int SEEDS = Integer.getInteger("citadel.seeds", 25);
    private static final int SEATS = 4;
    private static final int CLIENTS = 20;
    private static final Duration TICK = Duration.ofMillis(100);

    enum Trouble {
        /** Everyone is alone, so the number of rooms is known. */
        NONE,
        PARTIES,
        /** Clients join by name meanwhile, and rooms refuse one client. */
        COMPETITION,
        MEMBERS_LEAVE,
        MATCHER_MOVES,
        ROOMS_ABORT,
        LINKS_BREAK,
        SERVERS_STOP
    }

    @ParameterizedTest
    @EnumSource
    void everyCallGetsOneReplyAndNoSeatIsLeftTaken(Trouble trouble) throws GameException, ConfigException {
        Settings settings = Settings.parse("limits.rooms_per_minute = 1000");
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                new Scenario(seed, trouble, settings).run();
            } catch (AssertionError e) {
                throw new AssertionError("with seed " + seed + ": " + e.getMessage(), e);
            }
        }
    }

    private static final class Scenario extends RecordingGame {
        private final Trouble trouble;
        private final SimulatedCluster cluster;
        private final Random random;
        private final Metrics metrics = new Metrics();
        private final List<Client> clients = new ArrayList<>();
        private final List<List<Client>> parties = new ArrayList<>();
        private final List<Client> outsiders = new ArrayList<>();
        private final List<Runnable> lateAnswers = new ArrayList<>();
        private final boolean waits;
        private long nanos;

        Scenario(int seed, Trouble trouble, Settings settings) throws GameException {
            super(SEATS);
            this.trouble = trouble;
            unwelcomeId = trouble == Trouble.COMPETITION ? 6 : 0;
            waits = seed % 2 == 1;
            cluster = new SimulatedCluster(seed);
            random = cluster.random;
            for (int i = 0; i < 3; i++) {
                SimulatedCluster.SimulatedNode node = cluster.new SimulatedNode();
                node.rooms = new RoomManager(
                        startWith(settings.engine(), metrics),
                        cluster.lanes(),
                        () -> nanos,
                        settings.engine(),
                        metrics,
                        node);
            }
            while (clients.size() < CLIENTS) {
                int size = trouble == Trouble.NONE ? 1 : 1 + random.nextInt(SEATS);
                // Both filters fit every room.
                String request = "{\"map\":\"yard\",%s\"party\":\"%d\",\"party_size\":%d,\"timeout\":3}"
                        .formatted(random.nextBoolean() ? "\"mode\":\"\"," : "", parties.size(), size);
                parties.add(
                        Stream.generate(() -> new Client(request)).limit(size).toList());
                clients.addAll(parties.get(parties.size() - 1));
            }
        }

        void run() {
            // A third of them ask from a room, which may be on another node.
            clients.stream()
                    .filter(client -> random.nextInt(3) == 0)
                    .forEach(client -> client.session.receive(Wire.create("home" + random.nextInt(3))));
            settle();
            List<Client> callers = new ArrayList<>(clients);
            Collections.shuffle(callers, random);
            for (int step = 0; step < 100; step++) {
                if (!callers.isEmpty()) {
                    Client caller = callers.remove(0);
                    caller.session.receive(Wire.rpc(1, "citadel.match", caller.request));
                }
                cluster.step(random.nextInt(25));
                if (!lateAnswers.isEmpty() && random.nextBoolean()) {
                    lateAnswers.remove(random.nextInt(lateAnswers.size())).run();
                }
                if (random.nextInt(8) == 0) {
                    makeTrouble();
                }
            }
            if (trouble == Trouble.SERVERS_STOP) {
                stop();
            } else {
                for (settle(); clients.stream().anyMatch(Client::isWaiting); settle()) {
                    assertThat(Duration.ofNanos(nanos)).isLessThan(Duration.ofSeconds(4));
                    tick();
                }
                checkReplies();
                Stream.concat(clients.stream(), outsiders.stream()).forEach(client -> client.session.disconnect());
                settle();
            }
            assertThat(metrics.registry().counter("citadel.internal.errors").count())
                    .isZero();
            assertThat(cluster.names).isEmpty();
            assertThat(clients).allMatch(client -> client.session.quota.openRooms == 0);
            assertThat(cluster.nodes)
                    .map(node -> node.rooms)
                    .allMatch(manager -> manager.roomCount()
                                    + manager.sessionCount()
                                    + manager.router().forwardedCount()
                                    + manager.router().remoteSessionCount()
                            == 0);
        }

        private void stop() {
            List<CompletableFuture<Void>> gone = new ArrayList<>();
            for (SimulatedCluster.SimulatedNode node : cluster.nodes) {
                gone.add(node.rooms.shutdown().stop());
                cluster.step(random.nextInt(100));
            }
            settle();
            assertThat(gone).allMatch(CompletableFuture::isDone);
        }

        private void tick() {
            nanos += TICK.toNanos();
            cluster.nodes.forEach(node -> node.rooms.advance(nanos, true));
        }

        private void settle() {
            for (cluster.step(1_000_000); !lateAnswers.isEmpty(); cluster.step(1_000_000)) {
                lateAnswers.remove(0).run();
            }
            assertThat(cluster.isSettled()).isTrue();
        }

        private void makeTrouble() {
            Client client = clients.get(random.nextInt(clients.size()));
            List<RoomInfo> matched = matchedRooms();
            switch (trouble) {
                case COMPETITION -> {
                    outsiders.add(new Client(""));
                    String name = matched.isEmpty()
                            ? "yard"
                            : matched.get(matched.size() - 1).name();
                    outsiders.get(outsiders.size() - 1).session.receive(Wire.create(name));
                }
                case MEMBERS_LEAVE -> {
                    if (random.nextBoolean()) {
                        client.session.receive(Wire.rpc(2, "citadel.cancel_match", ""));
                    } else {
                        client.session.disconnect();
                    }
                }
                case MATCHER_MOVES -> {
                    cluster.matcherIndex = random.nextInt(3);
                    tick();
                }
                case ROOMS_ABORT ->
                    rooms.stream().skip(Math.max(0, rooms.size() - 1)).forEach(Room::close);
                case LINKS_BREAK -> {
                    cluster.callLoss = 0.05;
                    cluster.matchCuts.stream()
                            .filter(cut -> random.nextInt(4) == 0)
                            .forEach(Runnable::run);
                    cluster.ends.stream()
                            .filter(end -> !end.ended && random.nextInt(4) == 0)
                            .forEach(SimulatedCluster.ChannelEnd::cut);
                    tick();
                }
                default -> {}
            }
        }

        private List<RoomInfo> matchedRooms() {
            return cluster.nodes.stream()
                    .flatMap(node -> node.rooms.listRooms().stream())
                    .filter(room -> room.name().startsWith("yard:match-"))
                    .toList();
        }

        private void checkReplies() {
            assertThat(matchedRooms()).allMatch(room -> room.reserved() == 0);
            if (trouble == Trouble.NONE) {
                assertThat(matchedRooms()).hasSize(CLIENTS / SEATS);
            }
            for (List<Client> party : parties) {
                List<Client> present = party.stream()
                        .filter(client -> !client.session.isDisconnected())
                        .toList();
                present.forEach(client -> assertThat(client.replies).hasSize(1));
                List<Long> found =
                        present.stream().map(client -> client.replies.get(0)).toList();
                if (trouble != Trouble.ROOMS_ABORT && trouble != Trouble.LINKS_BREAK) {
                    assertThat(Set.copyOf(found)).as("the rooms of one party").hasSizeLessThan(2);
                }
                if (trouble == Trouble.NONE || trouble == Trouble.PARTIES || trouble == Trouble.MATCHER_MOVES) {
                    assertThat(found).doesNotContain(0L);
                }
                if (trouble != Trouble.ROOMS_ABORT && trouble != Trouble.LINKS_BREAK) {
                    assertThat(present).allMatch(client -> client.replies.get(0) == client.matchedRoom);
                }
            }
        }

        private <T> CompletionStage<T> soonerOrLater(T answer) {
            CompletableFuture<T> future = new CompletableFuture<>();
            if (waits && random.nextInt(3) == 0) {
                lateAnswers.add(() -> future.complete(answer));
            } else {
                future.complete(answer);
            }
            return future;
        }

        private static RoomSpec specOf(String name) {
            return RoomSpec.onMap(name.split(":", -1)[0]).withMaxPlayers(SEATS);
        }

        @Override
        protected Hooks hooksFor(long id, Scope scope) {
            if (id == 0 && !waits) {
                // With no interceptor, the joins of new sessions bypass the lobby.
                return new Hooks(id, scope) {
                    @Override
                    public RoomSpec configureRoom(Player creator, String name) {
                        return specOf(name);
                    }
                };
            }
            return new Hooks(id, scope) {
                @Override
                public CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
                    return soonerOrLater(true);
                }

                @Override
                public CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name) {
                    return soonerOrLater(specOf(name));
                }

                @Override
                public CompletionStage<Boolean> allowJoinAsync(Player player) {
                    return soonerOrLater(allowJoin(player));
                }
            };
        }

        private final class Client implements ClientLink {
            final String request;
            final Session session;

            /** The room in each reply to its match, or 0 for an error. */
            final List<Long> replies = new ArrayList<>();

            /** The last room on the requested map that it has been told that it is in, or 0. */
            long matchedRoom;

            Client(String request) {
                this.request = request;
                session = cluster.nodes.get(random.nextInt(3)).rooms.connect(this);
            }

            boolean isWaiting() {
                return replies.isEmpty() && !session.isDisconnected();
            }

            @Override
            public void send(byte[] bytes, boolean reliable) {
                Received frame = new Received(bytes);
                if (frame.kind() == Kinds.JOINED && frame.text().contains("yard")) {
                    matchedRoom = frame.id();
                } else if (frame.kind() == Kinds.RPC_REPLY && frame.id() == 1) {
                    replies.add(
                            frame.body()[8] == 0
                                    ? PlainJson.parse(frame.textFrom(9))
                                            .get("id")
                                            .asLong()
                                    : 0);
                }
            }

            @Override
            public void resumeReading() {}

            @Override
            public void close(String reason) {
                session.disconnect();
            }
        }
    }
}
