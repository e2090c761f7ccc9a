package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.RecordingGame;
import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** As {@code InterleavingTest}, for three nodes: every strand's turn, message and answer comes in a seeded random order. */
class AcrossNodesTest {
    private static final int SEEDS = 50;
    private static final int SEATS = 3;

    enum Trouble {
        NONE,
        ROOMS_ABORT,
        SPECS_CHANGE,
        LEASES_LAPSE,
        NAMES_ARE_TAKEN,
        LINKS_BREAK,
        SERVERS_STOP
    }

    @ParameterizedTest
    @EnumSource
    void randomClientsKeepTheirOrderAndLeaveNothingBehind(Trouble trouble) throws GameException, ConfigException {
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
        private final List<String> faults = new ArrayList<>();
        private final List<Client> clients;
        /** Whether some guards and RPCs are answered late. */
        private final boolean waits;

        private final List<Runnable> lateAnswers = new ArrayList<>();
        private boolean disconnecting;

        Scenario(int seed, Trouble trouble, Settings settings) throws GameException {
            super(SEATS);
            unwelcomeId = 6;
            this.trouble = trouble;
            waits = seed % 2 == 1;
            cluster = new SimulatedCluster(seed);
            random = cluster.random;
            for (int i = 0; i < 3; i++) {
                SimulatedCluster.SimulatedNode node = cluster.new SimulatedNode();
                node.rooms = new RoomManager(
                        startWith(settings.engine(), metrics),
                        cluster.lanes(),
                        () -> 0,
                        settings.engine(),
                        metrics,
                        node);
            }
            clients = IntStream.range(0, 6)
                    .mapToObj(i -> new Client(cluster.nodes.get(i % 3).rooms))
                    .toList();
        }

        void run() {
            for (int step = 0; step < 150; step++) {
                act(clients.get(random.nextInt(clients.size())));
                cluster.step(random.nextInt(25));
                if (!lateAnswers.isEmpty() && random.nextBoolean()) {
                    lateAnswers.remove(random.nextInt(lateAnswers.size())).run();
                }
            }
            if (trouble == Trouble.SERVERS_STOP) {
                List<CompletableFuture<Void>> gone = new ArrayList<>();
                for (SimulatedCluster.SimulatedNode node : cluster.nodes) {
                    gone.add(node.rooms.shutdown().stop());
                    cluster.step(random.nextInt(100));
                }
                settle();
                assertThat(gone).allMatch(CompletableFuture::isDone);
            } else {
                disconnecting = true;
                clients.forEach(client -> client.session.disconnect());
                settle();
            }
            check();
        }

        private void settle() {
            for (cluster.step(1_000_000); !lateAnswers.isEmpty(); cluster.step(1_000_000)) {
                lateAnswers.remove(0).run();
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

        private void act(Client client) {
            switch (random.nextInt(10)) {
                case 0, 1 ->
                    client.ask(Wire.create(List.of("a", "b", "c", "broken").get(random.nextInt(4))));
                case 2 ->
                    client.ask(Wire.join(
                            rooms.isEmpty() || trouble == Trouble.NAMES_ARE_TAKEN
                                    ? 1
                                    : anyRoom().id()));
                case 3 -> client.session.receive(Wire.leave());
                case 4 -> client.call(random.nextBoolean() ? "citadel.rooms" : "echo");
                case 5 -> makeTrouble();
                default -> client.session.receive(Wire.frame(100, String.valueOf(client.messages++)));
            }
        }

        private Room anyRoom() {
            return rooms.get(Math.max(0, rooms.size() - 1 - random.nextInt(4)));
        }

        private void makeTrouble() {
            List<SimulatedCluster.ChannelEnd> open =
                    cluster.ends.stream().filter(end -> !end.ended).toList();
            if (trouble == Trouble.ROOMS_ABORT && !rooms.isEmpty()) {
                anyRoom().close();
            } else if (trouble == Trouble.SPECS_CHANGE && !rooms.isEmpty()) {
                changeSpec(anyRoom());
            } else if (trouble == Trouble.LINKS_BREAK && !open.isEmpty()) {
                open.get(random.nextInt(open.size())).cut();
            } else if (trouble == Trouble.NAMES_ARE_TAKEN) {
                cluster.stealAName();
            } else if (trouble == Trouble.LEASES_LAPSE) {
                cluster.nodes.get(random.nextInt(3)).holdsLease = random.nextInt(3) > 0;
            }
        }

        private void changeSpec(Room room) {
            RoomSpec spec = room.spec()
                    .withOpen(random.nextInt(3) > 0)
                    .withListed(random.nextBoolean())
                    .withMaxPlayers(1 + random.nextInt(SEATS));
            room.whenDone(CompletableFuture.completedFuture(spec), room::setSpec);
        }

        private void check() {
            assertThat(cluster.isSettled()).isTrue();
            assertThat(faults).isEmpty();
            assertThat(metrics.registry().counter("citadel.internal.errors").count())
                    .isZero();
            clients.forEach(Client::check);
            assertThat(departed).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);
            assertThat(cluster.names).isEmpty();
            assertThat(cluster.ends).allMatch(end -> end.ended);
            assertThat(cluster.nodes)
                    .map(node -> node.rooms)
                    .allMatch(manager -> manager.roomCount()
                                    + manager.router().forwardedCount()
                                    + manager.router().remoteSessionCount()
                            == 0);
            for (List<String> hooks : hooksByRoom.values()) {
                String all = String.join(" ", hooks);
                assertThat(all).matches("created (admits )*(started joined (admits |joined |left )*)?[A-Z_]+");
                if (all.endsWith("FINAL_DEPARTURE")) {
                    assertThat(hooks.stream().filter("joined"::equals))
                            .hasSameSizeAs(hooks.stream().filter("left"::equals).toList());
                }
            }
        }

        @Override
        protected Hooks hooksFor(long id, Scope scope) {
            return waits ? new Intercepting(id, scope) : new Counting(id, scope);
        }

        private final class Intercepting extends Counting {
            Intercepting(long id, Scope scope) {
                super(id, scope);
            }

            @Override
            public CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
                // The session of a client that has gone may wait only so often before it loses frames.
                return disconnecting ? CompletableFuture.completedFuture(true) : soonerOrLater(true);
            }
        }

        private class Counting extends Hooks {
            Counting(long id, Scope scope) {
                super(id, scope);
            }

            @Override
            public CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
                return soonerOrLater(onRpc(sender, method, body));
            }

            @Override
            public CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name) {
                return soonerOrLater(configureRoom(creator, name));
            }

            @Override
            public CompletionStage<Boolean> allowJoinAsync(Player player) {
                return soonerOrLater(allowJoin(player));
            }

            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                long count = sender.data().get("count").asLong(0) + 1;
                sender.setData("count", count);
                sender.send(Message.of(100, roomId + ":" + new String(body, UTF_8) + ":" + count));
            }

            @Override
            public void onJoin(Player member) {
                LocalRoom room = (LocalRoom) ((Session) member).owner();
                boolean holdsLease = cluster.nodes.stream()
                        .anyMatch(node -> node.rooms.registry().find(roomId) == room && node.holdsLease);
                if (!holdsLease || room.hasLostName()) {
                    faults.add(member.id() + " came into room " + roomId + ", which lacks its lease or its name");
                }
                super.onJoin(member);
            }
        }

        private final class Client implements ClientLink {
            final List<Received> frames = new ArrayList<>();
            final Session session;
            int messages;
            int joins;
            long calls;

            Client(RoomManager manager) {
                session = manager.connect(this);
            }

            void ask(byte[] join) {
                joins++;
                session.receive(join);
            }

            void call(String method) {
                session.receive(Wire.rpc(calls++, method, ""));
            }

            @Override
            public void send(byte[] frame, boolean reliable) {
                frames.add(new Received(frame));
            }

            @Override
            public void resumeReading() {}

            @Override
            public void close(String reason) {
                session.disconnect();
            }

            /** Follows the client's own view of where it is. An echo has its room, its number, and the session's count. */
            void check() {
                long room = 0;
                int answers = 0;
                List<Long> replies = new ArrayList<>();
                List<Integer> echoes = new ArrayList<>();
                for (Received frame : frames) {
                    switch (frame.kind()) {
                        case Kinds.RPC_REPLY -> replies.add(frame.id());
                        case Kinds.JOINED, Kinds.REJECTED -> {
                            answers++;
                            room = frame.kind() == Kinds.JOINED ? frame.id() : room;
                        }
                        case Kinds.LEAVE, Kinds.ROOM_CLOSED -> room = 0;
                        default -> {
                            String[] echo = frame.text().split(":", -1);
                            assertThat(Long.parseLong(echo[0])).as("the room").isEqualTo(room);
                            echoes.add(Integer.parseInt(echo[1]));
                            if (trouble != Trouble.LINKS_BREAK) {
                                assertThat(echo[2]).as("the data").isEqualTo(String.valueOf(echoes.size()));
                            }
                        }
                    }
                }
                assertThat(echoes).isSorted().doesNotHaveDuplicates();
                assertThat(replies).doesNotHaveDuplicates();
                if (!waits) {
                    assertThat(replies).isSorted();
                }

                assertThat(session.quota.openRooms).isZero();
                if (trouble != Trouble.SERVERS_STOP) {
                    assertThat(replies).hasSize((int) calls);
                }
                if (trouble == Trouble.LINKS_BREAK) {
                    // The answer to a join for its own room may have come just before the break, and comes again.
                    assertThat(answers).isGreaterThanOrEqualTo(joins);
                } else if (trouble != Trouble.SERVERS_STOP) {
                    assertThat(answers).isEqualTo(joins);
                    assertThat(echoes).hasSize(messages);
                }
            }
        }
    }
}
