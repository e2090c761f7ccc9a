package citadel.engine.sim;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.engine.room.LobbyLogic;
import citadel.engine.room.RoomLogic;
import citadel.engine.room.RoomScope;
import citadel.engine.room.RpcReply;
import citadel.engine.room.Scope;
import citadel.engine.room.Session;
import citadel.engine.room.Stage;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The game that runs when there is no script: avatars work, and each position is passed on to the neighbours. */
public final class Relay implements Game {
    private final boolean scriptRequired;
    private final SyncSettings sync;
    private final MapSource catalog;
    private final LongSupplier nanoClock;
    private final WorldLimits limits;

    public Relay(EngineSettings settings, MapSource catalog, LongSupplier nanoClock, WorldLimits limits) {
        this.limits = limits;
        this.scriptRequired = settings.requireScript();
        this.sync = settings.sync();
        this.catalog = catalog;
        this.nanoClock = nanoClock;
    }

    @Override
    public LobbyLogic openLobby(Scope lobby) {
        return new Forwarder(lobby, null);
    }

    @Override
    public RoomLogic openRoom(RoomScope room) throws GameException {
        if (scriptRequired) {
            throw new GameException("game script unavailable");
        }
        return new Forwarder(
                room, Simulation.mapForRoom(catalog.current(), room.spec().map()));
    }

    private final class Forwarder implements LobbyLogic, RoomLogic {
        private final Scope scope;
        private final Stage stage;
        private final RelayLimit limit = new RelayLimit(nanoClock.getAsLong());

        Forwarder(Scope scope, @Nullable LoadedMap map) {
            this.scope = scope;
            stage = new Simulation(scope, map, catalog, sync, limits, nanoClock);
        }

        @Override
        public Stage stage() {
            return stage;
        }

        @Override
        public void message(Session sender, int kind, byte[] body) {
            if (kind != MessageKind.POSITION) {
                return;
            }
            if (limit.allows(sender.id(), scope.members().size(), body.length, nanoClock.getAsLong())) {
                scope.broadcast(Frames.peerPosition(sender.id(), body), false, sender);
            } else {
                scope.reportDroppedPosition();
            }
        }

        @Override
        public RpcReply rpc(Session sender, String method, byte[] payload) {
            return RpcReply.error("RPC runtime not available");
        }
    }
}
