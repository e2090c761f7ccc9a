package citadel.testkit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A game in Java that answers RPCs and guards later. The test plays its backend. */
class LateAnswersTest {
    private static final int CHECKED = 101;

    private final List<CompletableFuture<RpcReply>> replies = new ArrayList<>();
    private final List<CompletableFuture<Boolean>> joins = new ArrayList<>();
    private final List<CompletableFuture<Boolean>> frames = new ArrayList<>();
    private final List<CompletableFuture<RoomSpec>> specs = new ArrayList<>();
    private final List<String> heard = new ArrayList<>();
    private final List<String> handled = new ArrayList<>();
    private final List<Long> loggedOut = new ArrayList<>();
    private final List<Room> rooms = new ArrayList<>();
    private final TestEngine game = TestEngine.builder()
            .set("limits.rooms", 2)
            .lobby(lobby -> new Patient("lobby"))
            .rooms(room -> {
                rooms.add(room);
                return new Patient(room.name());
            })
            .allowErrors()
            .start();

    private final class Patient implements RoomLogic, LobbyLogic {
        private final String place;

        Patient(String place) {
            this.place = place;
        }

        @Override
        public CompletionStage<RpcReply> onRpcAsync(Player sender, String method, byte[] body) {
            return method.equals("now") ? completedFuture(RpcReply.of(place)) : later(replies);
        }

        @Override
        public CompletionStage<Boolean> allowJoinAsync(Player player) {
            return later(joins);
        }

        @Override
        public CompletionStage<Boolean> allowFrameAsync(Player sender, int kind, byte[] body) {
            return kind == CHECKED && !place.equals("lobby") ? later(frames) : completedFuture(true);
        }

        @Override
        public CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name) {
            return name.startsWith("slow")
                    ? later(specs)
                    : completedFuture(RoomSpec.onMap(name).withMaxPlayers(2));
        }

        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            heard.add(place + " " + new String(body, StandardCharsets.UTF_8));
        }

        @Override
        public void onDisconnect(Player player) {
            loggedOut.add(player.id());
        }

        @Override
        public void afterFrame(Player sender, HandledFrame frame) {
            handled.add(frame.kind() + (frame.dropped() ? " dropped" : " delivered " + frame.delivered()));
        }
    }

    @AfterEach
    void stop() {
        game.close();
    }

    @Test
    void laterFramesDoNotWaitForAReply() {
        TestConnection client = member("a");
        client.send(Wire.rpc(1, "later", ""), Wire.rpc(2, "later", ""), Wire.rpc(3, "now", ""));
        assertThat(taken(client)).containsExactly("3 a");
        assertThat(handled)
                .endsWith(Kinds.RPC + " delivered 1", Kinds.RPC + " delivered 1", Kinds.RPC + " delivered 1");

        replies.get(1).complete(RpcReply.of("second"));
        CompletableFuture.runAsync(() -> replies.get(0).complete(RpcReply.of("first")))
                .join();
        assertThat(taken(client)).containsExactly("2 second", "1 first");
    }

    @Test
    void aReplyThatFailsTellsTheClientOnlyWhatTheGameMeantItTo() {
        TestConnection client = member("a");
        for (int id = 1; id <= 5; id++) {
            client.send(Wire.rpc(id, "later", ""));
        }
        replies.get(0).completeExceptionally(new IllegalStateException("the password is wrong"));
        replies.get(1).completeExceptionally(new GameException("no such item"));
        replies.get(2).complete(null);
        replies.get(3).cancel(false);
        replies.get(4).complete(RpcReply.of(new byte[RpcReply.MAX_BODY_BYTES + 1]));

        String hidden = " error: RPC handler error";
        assertThat(taken(client))
                .containsExactly(1 + hidden, "2 error: no such item", 3 + hidden, 4 + hidden, 5 + hidden);
        assertThat(String.join("\n", game.errors())).contains("may have 4 MiB").doesNotContain("no such item");
        assertThat(game.metric("citadel_script_errors_total")).isEqualTo(4);
    }

    @Test
    void eachRpcGetsOneReplyWhateverCutsItsWaitShort() {
        TestConnection client = member("a");
        client.send(Wire.rpc(1, "later", ""));
        game.advance(Duration.ofMillis(29_950));
        assertThat(taken(client)).isEmpty();
        game.tick();
        assertThat(taken(client)).containsExactly("1 error: RPC handler timed out");
        assertThat(game.errors()).singleElement().asString().contains("no answer within 30 s");

        client.send(Wire.rpc(2, "later", ""), Wire.create("b"), Wire.rpc(3, "later", ""));
        assertThat(taken(client)).containsExactly("2 error: you have left the room", "joined");
        rooms.get(1).close();
        assertThat(taken(client)).containsExactly("3 error: the room has ended", "closed");

        assertThat(replies).as("the game's own futures").noneMatch(CompletableFuture::isDone);
        replies.forEach(reply -> reply.complete(RpcReply.of("too late")));
        assertThat(taken(client)).isEmpty();
    }

    @Test
    void theLobbyRepliesToAPlayerThatHasGoneToARoom() {
        TestConnection client = guest();
        client.send(Wire.rpc(1, "later", ""), Wire.rpc(2, "later", ""), Wire.create("a"));
        replies.get(0).complete(RpcReply.of("found"));
        assertThat(taken(client)).containsExactly("joined", "1 found");

        game.close();
        assertThat(taken(client)).contains("2 error: server is shutting down");
    }

    @Test
    void oneClientsWaitingRpcsAreLimitedAndKeepNoOtherWaiting() {
        TestConnection greedy = guest();
        for (int id = 1; id <= 33; id++) {
            greedy.send(Wire.rpc(id, "later", ""));
        }
        assertThat(taken(greedy)).containsExactly("33 error: too many of your RPCs are waiting for a reply");
        guest().send(Wire.rpc(1, "later", ""));
        assertThat(replies).hasSize(33);

        replies.get(0).complete(RpcReply.of("done"));
        game.settle();
        greedy.send(Wire.rpc(34, "now", ""));
        assertThat(taken(greedy)).containsExactly("1 done", "34 lobby");
    }

    @Test
    void theLastSeatGoesToWhoeverIsAllowedFirst() {
        member("a");
        TestConnection early = guest();
        TestConnection late = guest();
        early.send(Wire.create("a"), Wire.frame(100, "early"));
        late.send(Wire.create("a"), Wire.frame(100, "late"));
        assertThat(heard).isEmpty();

        joins.get(1).complete(true);
        joins.get(0).complete(true);

        assertThat(taken(late)).containsExactly("joined");
        assertThat(taken(early)).containsExactly("room is full");
        assertThat(heard).containsExactlyInAnyOrder("a late", "lobby early");
    }

    @Test
    void aGuardThatNeverDecidesRefusesAfterTenSeconds() {
        TestConnection host = member("a");
        TestConnection joiner = guest();
        TestConnection creator = guest();
        joiner.send(Wire.create("a"));
        creator.send(Wire.create("slow"));
        host.send(Wire.frame(CHECKED, "dropped"), Wire.frame(100, "next"));
        game.advance(Duration.ofMillis(9950));
        assertThat(taken(joiner)).isEmpty();
        game.tick();

        assertThat(taken(joiner)).containsExactly("join refused");
        assertThat(taken(creator)).containsExactly("game logic took too long to create the room");
        assertThat(heard).containsExactly("a next");
        assertThat(handled).contains(CHECKED + " dropped");
        assertThat(game.errors()).hasSize(3).allMatch(error -> error.contains("no answer within 10 s"));
        joins.get(0).complete(true);
        assertThat(taken(joiner)).isEmpty();
    }

    @Test
    void aJoinStartsAgainIfItsRoomEndsDuringTheWait() {
        TestConnection host = member("a");
        TestConnection byName = guest();
        TestConnection byId = guest();
        byName.send(Wire.create("a"));
        byId.send(Wire.join(1));
        host.close();

        assertThat(taken(byId)).containsExactly("no such room");
        assertThat(taken(byName)).containsExactly("joined");
        assertThat(rooms).map(Room::id).containsExactly(1L, 2L);
    }

    @Test
    void aClientThatDisconnectsDuringTheWaitKeepsNoSeat() {
        member("a");
        TestConnection gone = guest();
        gone.send(Wire.create("a"));
        gone.close();
        joins.get(0).complete(true);
        game.settle();

        assertThat(game.<Integer>inRoom(1, room -> room.players().size())).isEqualTo(1);
    }

    @Test
    void twoCreatorsOfOneNameEndUpInOneRoom() {
        TestConnection first = guest();
        TestConnection second = guest();
        first.send(Wire.create("slow"));
        second.send(Wire.create("slow"));
        specs.get(1).complete(RoomSpec.onMap("x").withMode("second"));
        specs.get(0).complete(RoomSpec.onMap("x").withMode("first"));

        assertThat(taken(second)).containsExactly("joined");
        assertThat(taken(first)).as("before the room's own guard has decided").isEmpty();
        joins.get(0).complete(true);
        assertThat(taken(first)).containsExactly("joined");
        assertThat(rooms).map(room -> room.spec().mode()).containsExactly("second");
    }

    @Test
    void theLimitOnRoomsAndADrainAreCheckedAgainAfterTheWait() {
        TestConnection crowdedOut = guest();
        TestConnection drainedOut = guest();
        crowdedOut.send(Wire.create("slow 1"));
        drainedOut.send(Wire.create("slow 2"));
        member("a");
        TestConnection leaver = member("b");

        specs.get(0).complete(RoomSpec.onMap("x"));
        assertThat(taken(crowdedOut)).containsExactly("server has too many rooms; join one or try again later");
        leaver.close();
        game.drain(Duration.ofMinutes(1));
        specs.get(1).complete(RoomSpec.onMap("x"));
        assertThat(taken(drainedOut)).containsExactly("server is shutting down");
    }

    @Test
    void framesKeepTheirOrderBehindAnInterceptorAndOutliveTheRoom() {
        TestConnection client = member("a");
        client.send(Wire.frame(CHECKED, "1"), Wire.frame(100, "2"), Wire.frame(CHECKED, "3"), Wire.frame(100, "4"));
        assertThat(heard).isEmpty();
        frames.get(0).complete(true);
        game.settle();
        rooms.get(0).close();
        game.settle();

        assertThat(heard).containsExactly("a 1", "a 2", "lobby 3", "lobby 4");
    }

    @Test
    void aClientThatHasGoneCannotKeepItsSessionWithJoinsThatWait() {
        member("a");
        TestConnection gone = guest();
        for (int i = 0; i < 100; i++) {
            gone.send(Wire.join(1));
        }
        gone.close();
        game.advance(Duration.ofSeconds(75));

        assertThat(joins).as("one every 10 seconds, from 0 to 60").hasSize(7);
        assertThat(loggedOut).containsExactly(gone.id());
    }

    @Test
    void aClientIsCutOffOnceGuardsHaveHeldItUpForAMinuteWithNoBreak() {
        TestConnection client = member("a");
        for (int i = 0; i < 10; i++) {
            client.send(Wire.frame(CHECKED, "x"));
            game.advance(Duration.ofSeconds(10));
        }
        for (int i = 0; i < 100; i++) {
            client.send(Wire.frame(CHECKED, "x"));
        }
        game.advance(Duration.ofSeconds(59));
        assertThat(client.closeReason()).isNull();

        game.advance(Duration.ofSeconds(16));
        assertThat(client.closeReason()).isEqualTo("too many frames are waiting for the game");
        assertThat(game.metric("citadel_rooms")).isZero();
    }

    @Test
    void anActionThatAFullExecutorDropsIsAnError() {
        member("a");
        game.inRoom(1, room -> {
            for (int i = 0; i < Room.MAX_WAITING_TASKS + 2; i++) {
                room.whenDone(completedFuture("done"), heard::add);
            }
            return null;
        });
        game.settle();

        assertThat(heard).hasSize(Room.MAX_WAITING_TASKS);
        assertThat(game.errors()).singleElement().asString().contains("whenDone dropped 2 actions");
    }

    private static <T> CompletableFuture<T> later(List<CompletableFuture<T>> list) {
        list.add(new CompletableFuture<>());
        return list.get(list.size() - 1);
    }

    private TestConnection guest() {
        TestConnection client = game.openConnection(null);
        JavaGames.takeKinds(client);
        return client;
    }

    private TestConnection member(String room) {
        TestConnection client = guest();
        client.send(Wire.create(room));
        assertThat(taken(client)).containsExactly("joined");
        return client;
    }

    /** Lets the engine run, and then takes the frames that have come, each in a few words. */
    private List<String> taken(TestConnection client) {
        game.settle();
        return Stream.generate(client::poll)
                .takeWhile(Objects::nonNull)
                .map(LateAnswersTest::describe)
                .toList();
    }

    private static String describe(Message message) {
        Received frame = new Received(message.frame());
        return switch (frame.kind()) {
            case Kinds.JOINED -> "joined";
            case Kinds.ROOM_CLOSED -> "closed";
            case Kinds.REJECTED -> frame.refusal();
            case Kinds.RPC_REPLY -> frame.id() + (frame.body()[8] == 0 ? " " : " error: ") + frame.textFrom(9);
            default -> frame.toString();
        };
    }
}
