package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.api.runtime.ScriptGame;
import citadel.api.runtime.ScriptHost;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A game that notes the hooks of each room. The room "broken" fails to open. It counts as a language runtime, so that
 * the engine does not catch a failed assertion in a hook.
 */
public abstract class RecordingGame implements ScriptGame {
    protected final Map<Long, List<String>> hooksByRoom = new HashMap<>();
    protected final List<Long> departed = new ArrayList<>();
    protected final List<Room> rooms = new ArrayList<>();
    protected long unwelcomeId;
    protected ScriptHost host;

    private final int seats;

    protected RecordingGame(int seats) {
        this.seats = seats;
    }

    /** The lobby's room id is 0. */
    protected abstract Hooks hooksFor(long roomId, Scope scope);

    protected GameHost startWith(EngineSettings settings, Metrics metrics) throws GameException {
        return GameHost.start(this, settings, MapCatalog.of(), () -> 0, metrics, Backends.NONE);
    }

    @Override
    public void start(ScriptHost started) {
        host = started;
    }

    @Override
    public boolean resizePlayerData(long beforeBytes, long afterBytes) {
        return true;
    }

    @Override
    public LobbyLogic openLobby(Lobby scope) {
        return hooksFor(0, scope);
    }

    @Override
    public RoomLogic openRoom(Room room) throws GameException {
        if (room.name().equals("broken")) {
            throw new GameException("broken");
        }
        rooms.add(room);
        return hooksFor(room.id(), room);
    }

    protected abstract class Hooks implements LobbyLogic, RoomLogic {
        protected final long roomId;
        protected final Scope scope;

        protected Hooks(long roomId, Scope scope) {
            this.roomId = roomId;
            this.scope = scope;
        }

        @Override
        public RpcReply onRpc(Player sender, String method, byte[] payload) {
            return RpcReply.of(method);
        }

        @Override
        public RoomSpec configureRoom(Player creator, String name) {
            return RoomSpec.onMap(name).withMaxPlayers(seats);
        }

        @Override
        public void onDisconnect(Player session) {
            departed.add(session.id());
        }

        @Override
        public void onTick(double seconds) {
            note("tick");
        }

        @Override
        public void onDrain(Duration left) {
            note("draining");
        }

        @Override
        public void onCreate() {
            note("created");
        }

        @Override
        public boolean allowJoin(Player applicant) {
            note("admits");
            return applicant.id() != unwelcomeId;
        }

        @Override
        public void onStart() {
            note("started");
        }

        @Override
        public void onJoin(Player member) {
            assertThat(scope.players()).contains(member).hasSizeLessThanOrEqualTo(seats);
            note("joined");
        }

        @Override
        public void onLeave(Player leaver) {
            assertThat(scope.players()).doesNotContain(leaver);
            note("left");
        }

        @Override
        public void onEnd(EndReason ending) {
            note(ending.name());
        }

        private void note(String hook) {
            if (roomId != 0) {
                hooksByRoom.computeIfAbsent(roomId, id -> new ArrayList<>()).add(hook);
            }
        }
    }
}
