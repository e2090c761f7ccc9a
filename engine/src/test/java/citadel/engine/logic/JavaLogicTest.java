package citadel.engine.logic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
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
import citadel.engine.logic.JavaGames.Client;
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
    void hooksComeInTheDocumentedOrder() throws GameException {
        JavaGames game = new JavaGames(opened -> new RoomLogic() {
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
        Client first = game.playerIn("yard");
        Client second = game.playerIn("yard");
        game.engine.tick();
        first.send(Wire.leave());
        second.disconnect();

        assertThat(String.join(", ", events))
                .isEqualTo("create yard 0, start, join 1, allow 2, join 2, tick 0.05,"
                        + " leave 1 null, leave 2 null, FINAL_DEPARTURE, close");
    }

    @Test
    void theLobbyConfiguresARoomAndAPlayersDataFollowsItThere() throws GameException {
        JavaGames game = new JavaGames(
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
                },
                Map.of());
        Client red = game.playerIn("hall");
        Client guest = game.playerIn("hall");

        red.send(Wire.frame(100));
        guest.send(Wire.frame(100));

        assertThat(guest.texts(100)).containsExactly("hi from Red");
        assertThat(red.texts(100)).containsExactly("hi from guest");
        assertThat(game.playerIn("hall").last(Kinds.REJECTED).refusal()).contains("room is full");
        assertThat(game.playerIn("secret").last(Kinds.REJECTED).refusal()).contains("room is closed");
    }

    @Test
    void oneReplyCanBeReturnedManyTimesAndOtherMethodsAreUnknown() throws GameException {
        RpcReply pong = RpcReply.of("pong");
        Client client = new JavaGames(opened -> new RoomLogic() {
                    @Override
                    public RpcReply onRpc(Player sender, String method, byte[] body) {
                        return method.equals("ping") ? pong : RoomLogic.super.onRpc(sender, method, body);
                    }
                })
                .playerIn("a");

        assertThat(List.of(client.rpc("ping"), client.rpc("ping"), client.rpc("other")))
                .containsExactly("ok pong", "ok pong", "error unknown RPC method: other");
    }

    @Test
    void interceptorsDropFramesAndCountWhatTheRestCaused() throws GameException {
        JavaGames game = new JavaGames(opened -> new RoomLogic() {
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
        Client speaker = game.playerIn("a");
        Client listener = game.playerIn("a");

        speaker.send(Wire.frame(100, "rude")).send(Wire.frame(100, "kind"));

        assertThat(listener.texts(100)).containsExactly("kind");
        assertThat(events).containsExactly("100 true 0", "100 false 3");
    }

    @Test
    void timersFireOnTheirTickAndEndWithTheRoom() throws GameException {
        List<Timer> timers = new ArrayList<>();
        JavaGames game = new JavaGames(opened -> {
            timers.add(opened.after(Duration.ofMillis(60), () -> events.add("cancelled")));
            opened.every(Duration.ofMillis(100), () -> events.add("every"));
            opened.after(Duration.ZERO, () -> events.add("now " + timers.get(0).cancel()));
            opened.after(
                    Duration.ofMillis(120),
                    () -> events.add("later " + timers.get(0).cancel()));
            opened.after(Duration.ofDays(Integer.MAX_VALUE), () -> events.add("never"));
            return new RoomLogic() {};
        });
        Client client = game.playerIn("a");

        game.engine.advance(Duration.ofMillis(200));
        client.disconnect();
        game.engine.advance(Duration.ofSeconds(1));

        assertThat(events).containsExactly("now true", "every", "later false", "every");
    }

    @Test
    void aRoomHasALimitedNumberOfTimers() throws GameException {
        JavaGames game = new JavaGames(this::keep);
        game.playerIn("a");

        room.executor().execute(() -> {
            IntStream.range(0, Scope.MAX_TIMERS).forEach(i -> room.after(Duration.ofHours(1), () -> {}));
            events.add("set");
            room.after(Duration.ofHours(1), () -> {});
        });
        game.engine.runUntilIdle();

        assertThat(events).containsExactly("set");
        assertThat(game.engine.host().recentFaults().get(0).message()).contains("10000 timers");
    }

    @Test
    void aRoomRefusesAForeignThreadAndItsExecutorLeadsBack() throws GameException {
        JavaGames game = new JavaGames(this::keep);
        Client client = game.playerIn("a");
        Message message = Message.of(100, "loaded");

        for (Runnable use : List.<Runnable>of(
                () -> room.broadcast(message), room::players, room::world, () -> room.after(Duration.ZERO, () -> {}))) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("executor()");
        }
        CompletableFuture.runAsync(() -> room.executor().execute(() -> room.broadcast(message)))
                .join();
        game.engine.runUntilIdle();

        assertThat(client.texts(100)).containsExactly("loaded");
    }

    @Test
    void theExecutorIsBoundedKeepsItsOrderAndEndsWithTheRoom() throws GameException {
        JavaGames game = new JavaGames(this::keep);
        Client client = game.playerIn("a");
        Executor executor = room.executor();
        List<Integer> ran = new ArrayList<>();

        IntStream.range(0, Scope.MAX_WAITING_TASKS).forEach(i -> executor.execute(() -> ran.add(i)));
        assertThatThrownBy(() -> executor.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        game.engine.runUntilIdle();
        assertThat(ran).hasSize(Scope.MAX_WAITING_TASKS).isSorted();

        room.close();
        executor.execute(() -> events.add("too late"));
        game.engine.runUntilIdle();
        assertThat(events).isEmpty();
        assertThat(client.all(Kinds.ROOM_CLOSED)).hasSize(1);
        assertThatThrownBy(() -> executor.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aTaskFromTheConstructorWaitsForTheLogicToExist() throws GameException {
        JavaGames game = new JavaGames(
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
                },
                Map.of());
        game.engine.runUntilIdle();
        game.playerIn("a");

        assertThat(events).containsExactly("lobby has 0", "create", "task");
    }

    @Test
    void theStoreAddsAtomicallyAndKeepsItsLimits() throws GameException {
        Store store = new JavaGames(lobby -> new LobbyLogic() {}, this::keep, Map.of("limits.store_bytes", 1 << 20))
                .engine
                .host()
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
    void messagesAndPlayerDataHaveLimits() throws GameException {
        Player player = new JavaGames(this::keep).guest().session;

        assertThat(Message.of(65_535, new byte[65_536]).kind()).isEqualTo(65_535);
        assertThatIllegalArgumentException().isThrownBy(() -> Message.of(100, new byte[65_537]));
        assertThatIllegalArgumentException().isThrownBy(() -> Message.of(65_536, ""));
        assertThatIllegalArgumentException().isThrownBy(() -> player.setData("name", new byte[1 << 20]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RoomSpec.onMap("a").withMaxPlayers(-1));
        assertThat(player.data().fields()).isEmpty();
    }
}
