package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.PlainValue;
import citadel.api.Room;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomLogic;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.room.RoomCall;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Creating rooms, messages between rooms and the backend's calls, for logic in Java. */
class JavaRoomCallsTest {
    private static final RoomSpec SPEC = RoomSpec.onMap("yard");
    private static final RoomRef A = RoomRef.named("a");

    private final List<String> heard = new ArrayList<>();

    @Test
    void theLobbyCreatesARoomAsItStartsAndGetsItsReply() {
        TestEngineBuilder builder = TestEngine.builder()
                .lobby(lobby -> {
                    lobby.whenDone(lobby.createRoom("a", SPEC), id -> lobby.sendToRoom("a", id));
                    return new LobbyLogic() {
                        @Override
                        public void onRoomMessage(PlainValue value, RoomRef from) {
                            heard.add(value + " from " + from.name() + from.id());
                        }
                    };
                })
                .rooms(room -> new RoomLogic() {
                    @Override
                    public void onRoomMessage(PlainValue value, RoomRef from) {
                        room.sendToRoom(from, List.of(value, from.isLobby()));
                    }
                });
        try (TestEngine engine = builder.start()) {
            engine.settle();
            assertThat(heard).containsExactly("[1, true] from a1");
        }
    }

    @Test
    void eachFailureToCreateHasItsOwnReason() {
        TestEngineBuilder builder = TestEngine.builder().set("limits.rooms", 2).rooms(room -> {
            if (room.name().equals("broken")) {
                throw new GameException("no such level");
            }
            return new RoomLogic() {};
        });
        try (TestEngine engine = builder.start()) {
            AdminClient admin = engine.admin();
            admin.createRoom("a", SPEC);
            assertFails(() -> admin.createRoom("a", SPEC), Reason.NAME_TAKEN, "the name is taken");
            assertFails(() -> admin.createRoom("broken", SPEC), Reason.ROOM_FAILED, "no such level");
            admin.createRoom("b", SPEC);
            assertFails(() -> admin.createRoom("c", SPEC), Reason.NO_SPACE, "no space");
            admin.closeRoom(A, "");
            assertFails(() -> admin.closeRoom(A, ""), Reason.NO_SUCH_ROOM, "no such room");
            engine.drain(Duration.ofSeconds(60));
            assertFails(() -> admin.createRoom("a", SPEC), Reason.NO_SPACE, "shutting down");
        }
    }

    @Test
    void eachFailureOfOnAdminHasItsOwnReason() {
        TestEngineBuilder builder = TestEngine.builder().allowErrors().rooms(room -> new RoomLogic() {
            @Override
            public CompletionStage<PlainValue> onAdminAsync(PlainValue value) throws GameException {
                return switch (value.asString()) {
                    case "refuse" -> throw new GameException("not now");
                    case "crash" -> throw new IllegalStateException("a bug");
                    case "never" -> new CompletableFuture<>();
                    case "huge" -> CompletableFuture.completedFuture(PlainValue.of(new byte[1 << 20]));
                    default -> room.delay(Duration.ofSeconds(9)).thenApply(none -> value);
                };
            }
        });
        try (TestEngine engine = builder.start()) {
            AdminClient admin = engine.admin();
            engine.connect().join("a");

            assertThat(admin.call(A, "slow").asString()).isEqualTo("slow");
            assertFails(() -> admin.call(RoomRef.LOBBY, ""), Reason.NO_HANDLER, "no on_admin handler");
            assertFails(() -> admin.call(RoomRef.lobbyOf("other"), ""), Reason.NO_SUCH_ROOM, "not in a cluster");
            assertFails(() -> admin.call(A, "refuse"), Reason.HANDLER_REFUSED, "not now");
            assertThat(engine.errors()).isEmpty();
            assertFails(() -> admin.call(A, "crash"), Reason.HANDLER_FAILED, "a bug");
            assertFails(() -> admin.call(A, "huge"), Reason.HANDLER_FAILED, "1 MiB");
            assertFails(() -> admin.call(A, "never"), Reason.TIMED_OUT, "timed out");
            assertThat(engine.elapsed()).isEqualTo(Duration.ofSeconds(19));

            for (int i = 0; i < 32; i++) {
                var unused = ask(engine, A, new RoomCall.Admin(PlainValue.of("never")));
            }
            assertFails(() -> admin.call(A, "slow"), Reason.BUSY, "too many");
        }
    }

    @Test
    void aKickByUserRemovesAllItsSessionsInThatRoomAndTheLobbyCanDisconnect() {
        try (TestEngine engine =
                TestEngine.builder().rooms(room -> new RoomLogic() {}).start()) {
            FakePlayer first = engine.connect("ann").join("a");
            FakePlayer second = engine.connect("ann").join("a");
            FakePlayer elsewhere = engine.connect("ann").join("b");
            FakePlayer bob = engine.connect("bob").join("a");

            assertThat(ask(engine, A, new RoomCall.Kick(0, "ann", "rude", false)))
                    .isCompletedWithValue(PlainValue.of(2));
            assertThat(List.of(first.roomId(), second.roomId(), elsewhere.roomId(), bob.roomId()))
                    .containsExactly(0L, 0L, 2L, 1L);
            assertThat(second.lastNotice()).isEqualTo(new Notice(Notice.Cause.KICKED, "rude"));
            assertFails(() -> engine.admin().kick(first, ""), Reason.NO_SUCH_PLAYER, "no such player");

            assertThat(ask(engine, RoomRef.LOBBY, new RoomCall.Kick(bob.id(), null, "banned", true)))
                    .isCompletedWithValue(PlainValue.of(1));
            assertThat(bob.lastNotice()).isEqualTo(new Notice(Notice.Cause.DISCONNECTED, "banned"));
        }
    }

    @Test
    void aFloodFromOneRoomLeavesAnotherRoomsMessageItsTurn() {
        TestEngineBuilder builder = TestEngine.builder().rooms(room -> new RoomLogic() {
            @Override
            public void onRoomMessage(PlainValue value, RoomRef from) {
                heard.add(from.name());
            }

            @Override
            public void onDrain(Duration timeLeft) {
                int count = room.name().equals("loud") ? 5000 : room.name().equals("quiet") ? 1 : 0;
                for (int i = 0; i < count; i++) {
                    room.sendToRoom("a", i);
                }
            }
        });
        try (TestEngine engine = builder.start()) {
            List.of("a", "loud", "quiet").forEach(name -> engine.connect().join(name));

            engine.drain(Duration.ofSeconds(60));

            assertThat(heard).hasSize(2001);
            assertThat(heard.indexOf("quiet")).isBetween(0, 64);
            assertThat(engine.metric("citadel_refusals_total{reason=\"room_message_rate\"}"))
                    .isEqualTo(3000);
        }
    }

    @Test
    void aMessageCountsAgainstItsSenderUntilItIsHandled() {
        try (TestEngine engine =
                TestEngine.builder().rooms(room -> new RoomLogic() {}).start()) {
            long id = engine.connect().join("a").roomId();
            Function<Room, Long> queued = engine.engine.host()::queuedMessageBytes;

            long whileQueued = engine.inRoom(id, room -> {
                room.sendToRoom("a", new byte[50_000]);
                room.sendToRoom("absent", new byte[10_000]);
                return queued.apply(room);
            });

            assertThat(whileQueued).isBetween(60_000L, 61_000L);
            assertThat(engine.inRoom(id, queued)).isZero();
        }
    }

    private static CompletableFuture<PlainValue> ask(TestEngine engine, RoomRef room, RoomCall call) {
        CompletableFuture<PlainValue> answer = engine.engine.rooms().calls().ask(room, call);
        engine.settle();
        return answer;
    }

    private static void assertFails(ThrowingCallable call, Reason reason, String text) {
        assertThatThrownBy(call)
                .hasMessageContaining(text)
                .isInstanceOfSatisfying(
                        RoomException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }
}
