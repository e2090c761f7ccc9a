package citadel.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.ArgumentException;
import citadel.api.LobbyLogic;
import citadel.api.Player;
import citadel.api.RoomLogic;
import citadel.api.RoomLogic.EndReason;
import citadel.api.RoomSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Who gets a seat in a room that is closed or keeps seats, and how long an empty room waits. */
class ReservationsTest {
    private static final String FULL = "room is full";
    private static final String CLOSED = "room is closed";
    private static final RoomSpec OPEN = RoomSpec.onMap("yard");
    private static final RoomSpec FOR_ANN = OPEN.withMaxPlayers(2).withReserved(List.of("ann"));

    private final List<EndReason> ends = new ArrayList<>();
    private RoomSpec configured = OPEN;
    private CompletableFuture<Boolean> verdict = CompletableFuture.completedFuture(true);

    private final TestEngine engine = TestEngine.builder()
            .lobby(lobby -> new LobbyLogic() {
                @Override
                public RoomSpec configureRoom(Player creator, String name) {
                    return configured;
                }
            })
            .rooms(room -> new RoomLogic() {
                @Override
                public CompletionStage<Boolean> allowJoinAsync(Player player) {
                    return verdict;
                }

                @Override
                public void onEnd(EndReason reason) {
                    ends.add(reason);
                }
            })
            .start();

    @AfterEach
    void stop() {
        engine.close();
    }

    @Test
    void aSeatIsKeptUntilItsUserEntersAndNotAgainAfterwards() {
        create(FOR_ANN);
        engine.connect().join("a");
        assertThat(tryJoin("bob")).isEqualTo(FULL);

        engine.connect("ann").join("a").leave();

        assertThat(tryJoin("bob")).isNull();
        assertThat(tryJoin("ann")).isEqualTo(FULL);
    }

    @Test
    void aSeatIsKeptUntilTheTimeIsUp() {
        create(FOR_ANN.withReserveTime(ofSeconds(2)));
        engine.connect().join("a");

        engine.advance(ofMillis(1950));
        assertThat(tryJoin("bob")).isEqualTo(FULL);
        engine.tick();
        assertThat(tryJoin("bob")).isNull();
    }

    @Test
    void aSecondSessionOfOneUserDoesNotTakeAnotherUsersSeat() {
        create(FOR_ANN.withReserved(List.of("ann", "bob", "ann")));

        assertThat(tryJoin("ann")).isNull();
        assertThat(tryJoin("ann")).isEqualTo(FULL);
        assertThat(tryJoin("bob")).isNull();
    }

    @Test
    void moreReservedUsersThanSeatsDoNotOverfillTheRoom() {
        create(FOR_ANN.withReserved(List.of("ann", "bob", "cat")));

        assertThat(tryJoin("cat")).isNull();
        assertThat(tryJoin("bob")).isNull();
        assertThat(tryJoin("ann")).isEqualTo(FULL);
    }

    @Test
    void aUserThatTheGameRefusesKeepsItsSeat() {
        create(FOR_ANN.withMaxPlayers(1));
        verdict = CompletableFuture.completedFuture(false);
        assertThat(tryJoin("ann")).isEqualTo("join refused");

        verdict = CompletableFuture.completedFuture(true);
        assertThat(tryJoin("bob")).isEqualTo(FULL);
        assertThat(tryJoin("ann")).isNull();
    }

    @Test
    void reservedOnlyOutlastsTheTimeAndItsUsersMayComeBack() {
        create(OPEN.withReserved(List.of("ann", "bob")).withReservedOnly(true));
        engine.connect("bob").join("a");
        engine.advance(ofSeconds(31));

        assertThat(tryJoin("eve")).isEqualTo(CLOSED);
        assertThat(engine.connect().tryJoin("a")).isEqualTo(CLOSED);
        FakePlayer ann = engine.connect("ann").join("a");
        ann.leave();
        assertThat(ann.tryJoin("a")).isNull();
    }

    @Test
    void aPrivateRoomLooksAbsentByIdToAllButItsReservedUsers() {
        long id = create(FOR_ANN.withListed(false).withReservedOnly(true));

        assertThat(engine.connect("eve").tryJoin(id)).isEqualTo("no such room");
        assertThat(engine.connect("ann").tryJoin(id)).isNull();
        change(id, spec -> spec.withOpen(false));
        assertThat(engine.connect("eve").tryJoin(id)).isEqualTo("no such room");
    }

    @Test
    void aTransferPassesAClosedRoomButTakesNoReservedSeat() {
        long id = create(FOR_ANN.withOpen(false).withReservedOnly(true));
        FakePlayer first = engine.connect().join("hub");
        FakePlayer second = engine.connect().join("hub");
        assertThat(tryJoin("ann")).isEqualTo(CLOSED);

        assertThat(transfer(first)).isCompleted();
        assertThat(transfer(second))
                .failsWithin(ofSeconds(0))
                .withThrowableThat()
                .withMessageContaining(FULL);
        assertThat(first.roomId()).isEqualTo(id);
    }

    @Test
    void noRoomIsMadeThatHasNoSeatForItsCreator() {
        configured = FOR_ANN.withReservedOnly(true);
        assertThat(tryJoin("bob")).isEqualTo(CLOSED);
        configured = FOR_ANN.withMaxPlayers(1);
        assertThat(tryJoin("bob")).isEqualTo(FULL);
        assertThat(engine.metric("citadel_rooms")).isZero();

        configured = FOR_ANN;
        assertThat(tryJoin("bob")).isNull();
        assertThat(tryJoin("eve")).isEqualTo(FULL);
        assertThat(tryJoin("ann")).isNull();
    }

    @Test
    void anEmptyRoomWaitsThirtySecondsForItsFirstPlayerButNotForALaterOne() {
        create(OPEN);
        engine.advance(ofMillis(29_950));
        assertThat(ends).isEmpty();
        engine.tick();
        assertThat(ends).containsExactly(EndReason.JOIN_TIMEOUT);

        create(OPEN);
        engine.connect().join("a").leave();
        assertThat(ends).containsExactly(EndReason.JOIN_TIMEOUT, EndReason.FINAL_DEPARTURE);
    }

    @Test
    void aRoomThatItsMembersHaveLeftGoesOnWaitingForItsReservedUsers() {
        configured = OPEN.withReserved(List.of("ann", "bob"));
        long id = engine.connect().join("a").roomId();
        engine.inRoom(id, room -> room.kick(room.players().iterator().next(), ""));
        engine.advance(ofSeconds(10));

        FakePlayer ann = engine.connect("ann").join("a");
        assertThat(ann.roomId()).isEqualTo(id);
        ann.leave();
        assertThat(ends).isEmpty();
        engine.advance(ofSeconds(20));
        assertThat(ends).containsExactly(EndReason.JOIN_TIMEOUT);
    }

    @Test
    void aDrainEndsRoomsThatHaveBeenEmptyForFiveSeconds() {
        engine.admin().createRoom("old", OPEN.withReserveTime(ofSeconds(100)));
        engine.advance(ofSeconds(6));
        create(FOR_ANN);

        engine.drain(ofSeconds(100));
        engine.tick();
        assertThat(ends).hasSize(1);
        engine.advance(ofMillis(4900));
        assertThat(ends).hasSize(1);
        engine.tick();
        assertThat(ends).containsExactly(EndReason.JOIN_TIMEOUT, EndReason.JOIN_TIMEOUT);
    }

    @Test
    void fewerSeatsRemoveNobodyAndAdmitNobodyUntilOneIsFree() {
        FakePlayer first = engine.connect().join("a");
        FakePlayer second = engine.connect().join("a");
        long id = engine.connect().join("a").roomId();

        change(id, spec -> spec.withMaxPlayers(2));
        assertThat(List.of(first.roomId(), second.roomId())).containsOnly(id);
        first.leave();
        assertThat(first.tryJoin("a")).isEqualTo(FULL);
        second.leave();
        assertThat(first.tryJoin("a")).isNull();
    }

    @Test
    void aRoomThatClosesWhileItsGuardWaitsRefusesThatClientButNotAMember() {
        FakePlayer member = engine.connect().join("a");
        verdict = new CompletableFuture<>();
        FakePlayer.PendingJoin join = engine.connect().startJoin("a");

        change(member.roomId(), spec -> spec.withOpen(false));
        verdict.complete(true);

        assertThat(join.await()).isEqualTo(CLOSED);
        assertThat(member.tryJoin("a")).isNull();
    }

    @Test
    void onlySomePartsOfASpecCanChange() {
        long id = create(FOR_ANN.withData(List.of(1)));

        for (UnaryOperator<RoomSpec> edit : List.<UnaryOperator<RoomSpec>>of(
                spec -> spec.withMode("other"),
                spec -> spec.withData(2),
                spec -> spec.withReserved(List.of()),
                spec -> spec.withReservedOnly(true),
                spec -> spec.withReserveTime(ofSeconds(1)))) {
            assertThatThrownBy(() -> change(id, edit)).isInstanceOf(ArgumentException.class);
        }
        assertThat(change(id, spec -> spec.withData(List.of(1)).withListed(false))
                        .listed())
                .isFalse();
    }

    private long create(RoomSpec spec) {
        return engine.admin().createRoom("a", spec);
    }

    private String tryJoin(String user) {
        return engine.connect(user).tryJoin("a");
    }

    private RoomSpec change(long id, UnaryOperator<RoomSpec> edit) {
        return engine.inRoom(id, room -> {
            room.setSpec(edit.apply(room.spec()));
            return room.spec();
        });
    }

    private CompletableFuture<Void> transfer(FakePlayer player) {
        return engine.inRoom(player.roomId(), room -> room.transfer(room.player(player.id()), "a"));
    }
}
