package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A game that notes the hooks of each room. The room "broken" fails to open. */
abstract class Recorder implements Game {
    final Map<Long, List<String>> hooksByRoom = new HashMap<>();
    final List<Long> departed = new ArrayList<>();
    final List<RoomScope> rooms = new ArrayList<>();
    long unwelcomeId;

    private final int seats;

    Recorder(int seats) {
        this.seats = seats;
    }

    /** The lobby's room id is 0. */
    abstract Hooks hooksFor(long roomId, Scope scope);

    @Override
    public LobbyLogic openLobby(Scope scope) {
        return hooksFor(0, scope);
    }

    @Override
    public RoomLogic openRoom(RoomScope room) throws GameException {
        if (room.name().equals("broken")) {
            throw new GameException("broken");
        }
        rooms.add(room);
        return hooksFor(room.id(), room);
    }

    abstract class Hooks implements LobbyLogic, RoomLogic {
        final long roomId;
        final Scope scope;

        Hooks(long roomId, Scope scope) {
            this.roomId = roomId;
            this.scope = scope;
        }

        @Override
        public Stage stage() {
            return new Stage() {};
        }

        @Override
        public RpcReply rpc(Session sender, String method, byte[] payload) {
            return RpcReply.of(method);
        }

        @Override
        public RoomSpec configureRoom(Session creator, RoomName name) {
            return new RoomSpec(name.text(), "", seats, true, true, null);
        }

        @Override
        public void disconnected(Session session) {
            departed.add(session.id());
        }

        @Override
        public void tick() {
            note("tick");
        }

        @Override
        public void draining(Duration left) {
            note("draining");
        }

        @Override
        public void created() {
            note("created");
        }

        @Override
        public boolean admits(Session applicant) {
            note("admits");
            return applicant.id() != unwelcomeId;
        }

        @Override
        public void started() {
            note("started");
        }

        @Override
        public void joined(Session member) {
            assertThat(scope.members()).contains(member).hasSizeLessThanOrEqualTo(seats);
            note("joined");
        }

        @Override
        public void left(Session leaver) {
            assertThat(scope.members()).doesNotContain(leaver);
            note("left");
        }

        @Override
        public void ended(Ending ending) {
            note(ending.name());
        }

        private void note(String hook) {
            if (roomId != 0) {
                hooksByRoom.computeIfAbsent(roomId, id -> new ArrayList<>()).add(hook);
            }
        }
    }
}
