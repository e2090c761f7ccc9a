package citadel.testkit;

import static citadel.testkit.JavaGames.rpc;
import static citadel.testkit.JavaGames.start;
import static citadel.testkit.JavaGames.takeKinds;
import static citadel.testkit.JavaGames.withLobby;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.LimitException;
import citadel.api.LobbyLogic;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.api.Store;
import citadel.api.Timer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a game in Java can do through the public API. */
class JavaLogicTest {
    private final List<String> events = new ArrayList<>();
    private Room room;

    private RoomLogic keep(Room opened) {
        room = opened;
        return new RoomLogic() {};
    }

    @Test
    void hooksComeInTheDocumentedOrder() {
        TestEngine game = start(opened -> new RoomLogic() {
            @Override
            public void onCreate() {
                events.add("create " + opened.name() + " " + opened.players().size());
            }

            @Override
            public boolean allowJoin(Player player) {
                return events.add("allow " + player.id());
            }

            @Override
            public void onStart() {
                events.add("start");
            }

            @Override
            public void onJoin(Player player) {
                events.add("join " + player.id());
            }

            @Override
            public void onTick(double seconds) {
                events.add("tick " + seconds);
            }

            @Override
            public void onLeave(Player player) {
                events.add("leave " + player.id() + " " + opened.player(player.id()));
            }

            @Override
            public void onEnd(EndReason reason) {
                events.add(reason.name());
            }

            @Override
            public void close() {
                events.add("close");
            }
        });
        FakePlayer first = game.connect().join("yard");
        FakePlayer second = game.connect().join("yard");
        game.tick();
        first.leave();
        second.disconnect();

        assertThat(String.join(", ", events))
                .isEqualTo("create yard 0, start, join 1, allow 2, join 2, tick 0.05,"
                        + " leave 1 null, leave 2 null, FINAL_DEPARTURE, close");
    }

    @Test
    void theLobbyConfiguresARoomAndAPlayersDataFollowsItThere() {
        TestEngine game = start(withLobby(
                lobby -> new LobbyLogic() {
                    @Override
                    public RoomSpec configureRoom(Player creator, String name) {
                        creator.setData("name", "Red");
                        return name.equals("secret")
                                ? RoomSpec.REFUSED
                                : RoomSpec.onMap(name).withMaxPlayers(2).withData(Map.of("greeting", "hi"));
                    }
                },
                opened -> new RoomLogic() {
                    @Override
                    public void onMessage(Player sender, int kind, byte[] body) {
                        String text = opened.spec().data().get("greeting").asString() + " from "
                                + sender.data().get("name").asString("guest");
                        opened.broadcast(Message.of(kind, text), sender);
                    }
                }));
        FakePlayer red = game.connect().join("hall");
        FakePlayer guest = game.connect().join("hall");

        red.send(100, "");
        guest.send(100, "");

        assertThat(guest.takeTexts(100)).containsExactly("hi from Red");
        assertThat(red.takeTexts(100)).containsExactly("hi from guest");
        assertThat(game.connect().tryJoin("hall")).contains("room is full");
        assertThat(game.connect().tryJoin("secret")).contains("room is closed");
    }

    @Test
    void oneReplyCanBeReturnedManyTimesAndOtherMethodsAreUnknown() {
        RpcReply pong = RpcReply.of("pong");
        FakePlayer client = start(opened -> new RoomLogic() {
                    @Override
                    public RpcReply onRpc(Player sender, String method, byte[] body) {
                        return method.equals("ping") ? pong : RoomLogic.super.onRpc(sender, method, body);
                    }
                })
                .connect()
                .join("a");

        assertThat(List.of(rpc(client, "ping"), rpc(client, "ping"), rpc(client, "other")))
                .containsExactly("ok pong", "ok pong", "error unknown RPC method: other");
    }

    @Test
    void interceptorsDropFramesAndCountWhatTheRestCaused() {
        TestEngine game = start(opened -> new RoomLogic() {
            @Override
            public boolean allowFrame(Player sender, int kind, byte[] body) {
                return !new String(body, UTF_8).equals("rude");
            }

            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                opened.broadcast(Message.of(kind, body));
                sender.send(Message.of(101, "thanks"));
            }

            @Override
            public void afterFrame(Player sender, HandledFrame frame) {
                events.add(frame.kind() + " " + frame.dropped() + " " + frame.delivered());
            }
        });
        FakePlayer speaker = game.connect().join("a");
        FakePlayer listener = game.connect().join("a");
        assertThat(events).as("each one's watch frame").containsExactly("61445 false 0", "61445 false 0");
        events.clear();

        speaker.send(100, "rude");
        speaker.send(100, "kind");

        assertThat(listener.takeTexts(100)).containsExactly("kind");
        assertThat(events).containsExactly("100 true 0", "100 false 3");
    }

    @Test
    void timersFireOnTheirTickAndEndWithTheRoom() {
        List<Timer> timers = new ArrayList<>();
        TestEngine game = start(opened -> {
            timers.add(opened.after(Duration.ofMillis(60), () -> events.add("cancelled")));
            opened.every(Duration.ofMillis(100), () -> events.add("every"));
            opened.after(Duration.ZERO, () -> events.add("now " + timers.get(0).cancel()));
            opened.after(
                    Duration.ofMillis(120),
                    () -> events.add("later " + timers.get(0).cancel()));
            opened.after(Duration.ofDays(Integer.MAX_VALUE), () -> events.add("never"));
            return new RoomLogic() {};
        });
        FakePlayer client = game.connect().join("a");

        game.advance(Duration.ofMillis(200));
        client.disconnect();
        game.advance(Duration.ofSeconds(1));

        assertThat(events).containsExactly("now true", "every", "later false", "every");
    }

    @Test
    void aRoomHasALimitedNumberOfTimers() {
        TestEngine game = TestEngine.builder().allowErrors().rooms(this::keep).start();
        game.connect().join("a");

        room.executor().execute(() -> {
            IntStream.range(0, Scope.MAX_TIMERS).forEach(i -> room.after(Duration.ofHours(1), () -> {}));
            events.add("set");
            room.after(Duration.ofHours(1), () -> {});
        });
        game.settle();

        assertThat(events).containsExactly("set");
        assertThat(game.errors().get(0)).contains("10000 timers");
    }

    @Test
    void aRoomRefusesAForeignThreadAndItsExecutorLeadsBack() {
        TestEngine game = start(this::keep);
        FakePlayer client = game.connect().join("a");
        Message message = Message.of(100, "loaded");

        for (Runnable use : List.<Runnable>of(
                () -> room.broadcast(message), room::players, room::world, () -> room.after(Duration.ZERO, () -> {}))) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("executor()");
        }
        CompletableFuture.runAsync(() -> room.executor().execute(() -> room.broadcast(message)))
                .join();
        game.settle();

        assertThat(client.takeTexts(100)).containsExactly("loaded");
    }

    @Test
    void theExecutorIsBoundedKeepsItsOrderAndEndsWithTheRoom() {
        TestEngine game = start(this::keep);
        TestConnection client = game.openConnection(null);
        client.send(Wire.create("a"));
        Executor executor = room.executor();
        List<Integer> ran = new ArrayList<>();

        IntStream.range(0, Scope.MAX_WAITING_TASKS).forEach(i -> executor.execute(() -> ran.add(i)));
        assertThatThrownBy(() -> executor.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        game.settle();
        assertThat(ran).hasSize(Scope.MAX_WAITING_TASKS).isSorted();

        room.close();
        executor.execute(() -> events.add("was waiting"));
        game.settle();
        assertThat(events).containsExactly("was waiting");
        assertThat(takeKinds(client)).containsOnlyOnce(Kinds.ROOM_CLOSED);
        assertThatThrownBy(() -> executor.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aTaskFromTheConstructorWaitsForTheLogicToExist() {
        TestEngine game = start(withLobby(
                lobby -> {
                    lobby.executor()
                            .execute(() ->
                                    events.add("lobby has " + lobby.players().size()));
                    return new LobbyLogic() {};
                },
                opened -> {
                    opened.executor().execute(() -> events.add("task"));
                    return new RoomLogic() {
                        @Override
                        public void onCreate() {
                            events.add("create");
                        }
                    };
                }));
        game.settle();
        game.connect().join("a");

        assertThat(events).containsExactly("lobby has 0", "create", "task");
    }

    @Test
    void theStoreAddsAtomicallyAndKeepsItsLimits() {
        Store store = TestEngine.builder()
                .set("limits.store_bytes", 1 << 20)
                .rooms(this::keep)
                .start()
                .store();

        IntStream.range(0, 1000).parallel().forEach(i -> store.add("wins", 2));
        store.set("rules é", Map.of("rounds", 3));

        assertThat(store.addAndGet("wins", 0.5).join().asDouble()).isEqualTo(2000.5);
        assertThat(store.get("rules é".getBytes(UTF_8)).get("rounds").asLong()).isEqualTo(3);
        assertThatIllegalStateException().isThrownBy(() -> store.add("rules é", 1));
        assertThatIllegalArgumentException().isThrownBy(() -> store.add("wins", Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> store.get("k".repeat(1025)));
        assertThatIllegalArgumentException().isThrownBy(() -> store.set("big", new byte[1 << 20]));
        store.set("half", new byte[600_000]);
        assertThatThrownBy(() -> store.set("more", new byte[600_000])).isInstanceOf(LimitException.class);
        store.set("half", null);
        assertThat(store.get("half").isNil()).isTrue();
    }

    @Test
    void messagesAndPlayerDataHaveLimits() {
        TestEngine game = start(this::keep);
        FakePlayer client = game.connect().join("a");
        Player player = game.inRoom(client.roomId(), inside -> inside.player(client.id()));

        assertThat(Message.of(65_535, new byte[65_536]).kind()).isEqualTo(65_535);
        assertThatIllegalArgumentException().isThrownBy(() -> Message.of(100, new byte[65_537]));
        assertThatIllegalArgumentException().isThrownBy(() -> Message.of(65_536, ""));
        assertThatIllegalArgumentException().isThrownBy(() -> player.setData("name", new byte[1 << 20]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RoomSpec.onMap("a").withMaxPlayers(-1));
        assertThat(player.data().fields()).isEmpty();
    }
}
