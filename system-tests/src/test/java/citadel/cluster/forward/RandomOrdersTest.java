package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Departure;
import citadel.api.Departure.Cause;
import citadel.api.GameException;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RecordingGame;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.system.Resumer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * As {@link AcrossNodesTest}, with a game that kicks, transfers and disconnects at random moments, and clients that drop
 * and resume.
 */
class RandomOrdersTest {
    private static final int SEEDS = Integer.getInteger("citadel.seeds", 40);
    private static final List<String> NAMES = List.of("a", "b", "c");

    enum Setting {
        ONE_NODE,
        THREE_NODES,
        LINKS_BREAK,
        SERVERS_STOP
    }

    @ParameterizedTest
    @EnumSource
    void ordersTakeEffectAndLeaveNothingBehind(Setting setting) throws GameException, ConfigException {
        Settings settings = Settings.parse("limits.rooms_per_minute = 1000");
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                new Scenario(seed, setting, settings, seen).run();
            } catch (AssertionError e) {
                throw new AssertionError("with seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(seen).contains("LEFT", "KICKED", "TRANSFERRED", "DISCONNECTED", "drop", "resume", "moved");
    }

    private static final class Scenario extends RecordingGame {
        private final Setting setting;
        private final Set<String> seen;
        private final SimulatedCluster cluster;
        private final Random random;
        private final Metrics metrics = new Metrics();
        private final List<RoomManager> managers = new ArrayList<>();
        private final List<Client> clients;
        private final List<Ordering> scopes = new ArrayList<>();
        private final List<Runnable> lateAnswers = new ArrayList<>();
        private final List<CompletableFuture<Void>> transfers = new ArrayList<>();
        private final Set<Long> disconnected = new HashSet<>();
        private final Map<Long, Integer> movesByPlayer = new HashMap<>();
        private boolean calm;

        Scenario(int seed, Setting setting, Settings settings, Set<String> seen) throws GameException {
            super(3);
            this.setting = setting;
            this.seen = seen;
            cluster = new SimulatedCluster(seed);
            random = cluster.random;
            for (int i = 0; i < (setting == Setting.ONE_NODE ? 1 : 3); i++) {
                SimulatedCluster.SimulatedNode node = cluster.new SimulatedNode();
                Topology topology = setting == Setting.ONE_NODE ? Topology.singleNode() : node;
                node.rooms = new RoomManager(
                        startWith(settings.engine(), metrics),
                        cluster.lanes(),
                        () -> 0,
                        settings.engine(),
                        metrics,
                        topology);
                managers.add(node.rooms);
            }
            clients = IntStream.range(0, 6)
                    .mapToObj(i -> new Client(managers.get(i % managers.size())))
                    .toList();
        }

        void run() {
            settle();
            for (int step = 0; step < 200; step++) {
                act(any(clients));
                cluster.step(random.nextInt(25));
                if (!lateAnswers.isEmpty() && random.nextBoolean()) {
                    lateAnswers.remove(random.nextInt(lateAnswers.size())).run();
                }
            }
            calm = true;
            if (setting == Setting.SERVERS_STOP) {
                var stopped =
                        managers.stream().map(each -> each.shutdown().stop()).toList();
                settle();
                assertThat(stopped).allMatch(CompletableFuture::isDone);
            } else {
                settle();
                clients.forEach(Client::checkThatItsRoomKnowsOfItsConnection);
                clients.forEach(Client::resume);
                settle();
                clients.forEach(Client::check);
                clients.forEach(client -> client.session.disconnect());
                settle();
            }
            assertThat(metrics.registry().counter("citadel.internal.errors").count())
                    .isZero();
            assertThat(transfers).allMatch(CompletableFuture::isDone);
            assertThat(departed).hasSize(clients.size()).doesNotHaveDuplicates();
            assertThat(cluster.ends).allMatch(end -> end.ended);
            assertThat(managers)
                    .allMatch(each -> each.roomCount()
                                    + each.router().forwardedCount()
                                    + each.router().remoteSessionCount()
                            == 0);
        }

        private void settle() {
            for (cluster.step(1_000_000); !lateAnswers.isEmpty(); cluster.step(1_000_000)) {
                lateAnswers.remove(0).run();
            }
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private CompletionStage<Boolean> soonerOrLater() {
            if (calm || random.nextInt(4) > 0) {
                return completedFuture(true);
            }
            CompletableFuture<Boolean> answer = new CompletableFuture<>();
            lateAnswers.add(() -> answer.complete(true));
            return answer;
        }

        private void act(Client client) {
            switch (random.nextInt(14)) {
                case 0, 1, 2 -> client.joins += client.send(Wire.create(any(NAMES)));
                case 3 -> client.send(Wire.leave());
                case 4 -> client.calls += client.send(Wire.rpc(client.calls + 1, "go", any(NAMES)));
                case 5 -> client.drop();
                case 6, 7 -> client.resume();
                case 8, 9 -> {
                    Ordering logic =
                            any(scopes.stream().filter(each -> !each.ended).toList());
                    logic.orderSoon();
                }
                case 10 -> {
                    var open = cluster.ends.stream().filter(end -> !end.ended).toList();
                    if (setting == Setting.LINKS_BREAK && !open.isEmpty()) {
                        any(open).cut();
                    }
                }
                default -> client.messages += client.send(Wire.frame(100, String.valueOf(client.messages)));
            }
        }

        @Override
        protected Hooks hooksFor(long id, Scope scope) {
            return new Ordering(id, scope);
        }

        private final class Ordering extends Hooks {
            final Set<Long> dropped = new HashSet<>();
            private final Map<Long, Cause> removed = new HashMap<>();
            private boolean ended;

            Ordering(long id, Scope scope) {
                super(id, scope);
                // A room's executor works only once the room has been created.
                if (id == 0) {
                    scopes.add(this);
                }
            }

            @Override
            public void onCreate() {
                scopes.add(this);
            }

            boolean isRoom() {
                return roomId != 0;
            }

            /** Gives an order between two hooks, when its player may be held by anyone. */
            void orderSoon() {
                scope.executor().execute(() -> {
                    if (!scope.players().isEmpty()) {
                        order(any(List.copyOf(scope.players())));
                    }
                });
            }

            private void maybeOrder(Player player) {
                if (!calm && random.nextInt(12) == 0) {
                    order(player);
                }
            }

            private void order(Player player) {
                int choice = random.nextInt(40);
                if (choice == 0) {
                    disconnected.add(player.id());
                    if (scope.disconnect(player, "out")
                            && !ended
                            && scope.players().contains(player)) {
                        removed.putIfAbsent(player.id(), Cause.DISCONNECTED);
                    }
                } else if (choice < 20 || !(scope instanceof Room room)) {
                    var unused = transfer(player, any(NAMES));
                } else if (choice < 23) {
                    room.close("over");
                } else if (room.kick(player, "bye")) {
                    assertThat(removed.put(player.id(), Cause.KICKED)).isNull();
                }
            }

            private CompletableFuture<Void> transfer(Player player, String name) {
                CompletableFuture<Void> transfer = scope.transfer(player, name).thenRun(() -> {
                    seen.add("moved");
                    movesByPlayer.merge(player.id(), 1, Integer::sum);
                });
                transfers.add(transfer);
                return transfer;
            }

            @Override
            public CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
                assertThat(removed).as("removed, and still heard").doesNotContainKey(sender.id());
                maybeOrder(sender);
                return soonerOrLater();
            }

            @Override
            public CompletionStage<Boolean> allowJoinAsync(Player player) {
                return soonerOrLater();
            }

            @Override
            public CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
                assertThat(removed).as("removed, and still heard").doesNotContainKey(sender.id());
                return transfer(sender, new String(body, UTF_8)).handle((none, failure) -> RpcReply.of(""));
            }

            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                assertThat(removed).as("removed, and still heard").doesNotContainKey(sender.id());
                long count = sender.data().get("count").asLong(0) + 1;
                sender.setData("count", count);
                sender.send(Message.of(100, roomId + ":" + new String(body, UTF_8) + ":" + count));
                maybeOrder(sender);
            }

            @Override
            public void onJoin(Player member) {
                super.onJoin(member);
                removed.remove(member.id());
                maybeOrder(member);
            }

            @Override
            public void onLeave(Player leaver, Departure departure) {
                seen.add(departure.cause().name());
                dropped.remove(leaver.id());
                if (removed.containsKey(leaver.id())) {
                    assertThat(departure.cause()).isEqualTo(removed.get(leaver.id()));
                } else {
                    assertThat(departure.cause()).isNotEqualTo(Cause.KICKED);
                }
            }

            @Override
            public void onDrop(Player player) {
                seen.add("drop");
                assertThat(scope.players()).contains(player);
                assertThat(dropped.add(player.id()))
                        .as("a drop follows a resume")
                        .isTrue();
                maybeOrder(player);
            }

            @Override
            public void onResume(Player player) {
                seen.add("resume");
                assertThat(dropped.remove(player.id()))
                        .as("a resume follows a drop")
                        .isTrue();
                maybeOrder(player);
            }

            @Override
            public void onEnd(EndReason ending) {
                ended = true;
            }
        }

        private final class Client {
            final Session session;
            private final RoomManager manager;
            private final List<Received> frames = new ArrayList<>();
            private Link link = new Link();
            private boolean online = true;
            private boolean resuming;
            private String token;
            private long lastNumber;
            private int messages;
            private int joins;
            private int calls;

            Client(RoomManager manager) {
                this.manager = manager;
                calm = true;
                session = manager.connect(link);
                session.receive(Wire.rpc(0, "citadel.resumable", ""));
                settle();
                token = Resumer.tokenIn(frames.remove(0).textFrom(9));
                calm = false;
            }

            /** Returns how many frames it has sent. */
            int send(byte[] frame) {
                if (online) {
                    session.receive(frame);
                }
                return online ? 1 : 0;
            }

            void drop() {
                if (online) {
                    online = false;
                    session.linkEnded(link, true);
                }
            }

            void resume() {
                if (!online && !resuming) {
                    resuming = true;
                    link = new Link();
                    manager.resume(link, ByteBuffer.wrap(Wire.concat(Wire.u64(lastNumber), token.getBytes(UTF_8))));
                }
            }

            void checkThatItsRoomKnowsOfItsConnection() {
                for (Ordering logic : scopes) {
                    if (logic.isRoom() && !logic.ended && logic.dropped.contains(session.id())) {
                        assertThat(online).isFalse();
                    }
                }
                if (!online && !disconnected.contains(session.id())) {
                    assertThat(scopes).anyMatch(logic -> !logic.ended && logic.dropped.contains(session.id()));
                }
            }

            /** Follows the client's own view of where it is. An echo has its room, its number, and the session's count. */
            void check() {
                long room = 0;
                int answers = 0;
                int moves = 0;
                int cause = 0;
                List<Long> replies = new ArrayList<>();
                List<Integer> echoes = new ArrayList<>();
                for (Received frame : frames) {
                    switch (frame.kind()) {
                        case Kinds.RPC_REPLY -> replies.add(frame.id());
                        case Kinds.REJECTED -> answers++;
                        case Kinds.JOINED -> {
                            room = frame.id();
                            moves += cause == 3 ? 1 : 0;
                            answers += cause == 3 ? 0 : 1;
                        }
                        case Kinds.LEAVE, Kinds.ROOM_CLOSED -> room = 0;
                        case 100 -> {
                            String[] echo = frame.text().split(":", -1);
                            assertThat(Long.parseLong(echo[0])).as("the room").isEqualTo(room);
                            echoes.add(Integer.parseInt(echo[1]));
                            if (setting != Setting.LINKS_BREAK) {
                                assertThat(echo[2]).as("the data").isEqualTo(String.valueOf(echoes.size()));
                            }
                        }
                        default -> assertThat(frame.kind()).isEqualTo(Kinds.NOTICE);
                    }
                    cause = frame.kind() == Kinds.NOTICE ? frame.body()[0] : 0;
                }
                assertThat(echoes).isSorted().doesNotHaveDuplicates();
                assertThat(replies).doesNotHaveDuplicates();
                if (!disconnected.contains(session.id())) {
                    assertThat(online).isTrue();
                    assertThat(replies).as("the replies").hasSize(calls);
                }
                if (setting == Setting.LINKS_BREAK) {
                    return;
                }
                if (disconnected.contains(session.id())) {
                    assertThat(departed).contains(session.id());
                } else {
                    assertThat(answers).as("the answers to joins").isEqualTo(joins);
                    assertThat(moves).as("the transfers").isEqualTo(movesByPlayer.getOrDefault(session.id(), 0));
                    assertThat(echoes).hasSize(messages);
                }
            }

            private final class Link implements ClientLink {
                @Override
                public void send(byte[] bytes, boolean reliable) {
                    Received frame = new Received(bytes);
                    if (frame.kind() == Kinds.NUMBERED) {
                        lastNumber = frame.id();
                        byte[] inner = frame.body();
                        int kind = (int) Wire.unsigned(inner, 8, 2);
                        frames.add(new Received(Wire.frame(kind, Arrays.copyOfRange(inner, 10, inner.length))));
                    } else if (frame.kind() == Kinds.RESUME && frame.body()[0] == 0) {
                        token = frame.textFrom(9);
                        online = true;
                        resuming = false;
                    }
                }

                @Override
                public void resumeReading() {}

                @Override
                public void close(String reason) {
                    online = false;
                    session.linkEnded(this, false);
                }
            }
        }
    }
}
