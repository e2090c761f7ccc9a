package citadel.testkit;

import static citadel.testkit.JavaGames.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import citadel.api.Departure;
import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Removing and moving players from Java. */
class JavaMembersTest {
    private final List<String> events = new ArrayList<>();
    private final Map<String, Room> rooms = new HashMap<>();
    private final List<CompletableFuture<Void>> transfers = new ArrayList<>();
    private final TestEngine game = start(Doorkeeper::new);

    private final class Doorkeeper implements RoomLogic {
        private final Room room;

        Doorkeeper(Room room) {
            this.room = room;
            rooms.put(room.name(), room);
        }

        @Override
        public boolean allowJoin(Player player) {
            return !room.name().equals("vault") || player.isTransferring();
        }

        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            switch (kind) {
                case 100 -> room.players().forEach(player -> room.kick(player, "all out"));
                case 101 -> room.disconnect(sender, "cheat");
                case 102 -> room.close("won");
                default -> transfers.add(room.transfer(sender, "vault"));
            }
        }

        @Override
        public void onLeave(Player player, Departure departure) {
            events.add(player.id() + " " + departure.cause() + " " + departure.reason());
        }

        @Override
        public void onDrop(Player player) {
            events.add("drop");
        }

        @Override
        public void onResume(Player player) {
            events.add("resume");
        }

        @Override
        public void onEnd(EndReason reason) {
            events.add(reason + " " + room.closeReason());
        }
    }

    @Test
    void aRoomKicksAllItsPlayersWhileItWalksThroughThem() {
        FakePlayer first = game.connect().join("a");
        game.connect().join("a").send(100, "");

        assertThat(events).containsExactly("1 KICKED all out", "2 KICKED all out", "FINAL_DEPARTURE null");
        assertThat(first.lastNotice()).isEqualTo(new Notice(Notice.Cause.KICKED, "all out"));
    }

    @Test
    void aRoomDisconnectsOnePlayerAndClosesOnAnother() {
        FakePlayer cheat = game.connect().join("a");
        FakePlayer winner = game.connect().join("a");
        winner.drop();
        cheat.send(101, "");
        winner.resume();
        winner.send(102, "");

        assertThat(events).containsExactly("drop", "1 DISCONNECTED cheat", "resume", "SERVER_CLOSED won");
        assertThat(cheat.isConnected()).isFalse();
        assertThat(winner.lastNotice()).isEqualTo(new Notice(Notice.Cause.ROOM_CLOSED, "won"));
    }

    @Test
    void aTransferFailsWithItsReasonOrEntersWhereAJoinMayNot() {
        FakePlayer player = game.connect().join("a");
        player.send(103, "");
        FakePlayer keeper = game.connect().join("vault");
        assertThat(player.tryJoin("vault")).isEqualTo("join refused");
        player.send(103, "");

        assertThat(transfers.get(0).handle((none, failure) -> failure).join())
                .isInstanceOf(GameException.class)
                .hasMessage("no such room");
        assertThat(transfers.get(1)).isCompleted();
        assertThat(player.roomId()).isEqualTo(keeper.roomId());
    }

    @Test
    void theCallsAreForTheRoomsOwnThread() {
        game.connect().join("a");
        Room room = rooms.get("a");
        Player player = game.inRoom(room.id(), open -> open.player(1));

        assertThatIllegalStateException().isThrownBy(() -> room.kick(player, ""));
        assertThatIllegalStateException().isThrownBy(() -> room.disconnect(player, ""));
        assertThatIllegalStateException().isThrownBy(() -> room.transfer(player, "a"));
    }
}
