package citadel.server.sim;

import citadel.server.catalog.LoadedMap;
import citadel.server.catalog.MapSource;
import citadel.server.config.Settings;
import citadel.server.room.Frames;
import citadel.server.room.Game;
import citadel.server.room.GameException;
import citadel.server.room.Kind;
import citadel.server.room.LobbyLogic;
import citadel.server.room.RoomLogic;
import citadel.server.room.RoomScope;
import citadel.server.room.RpcReply;
import citadel.server.room.Scope;
import citadel.server.room.Session;
import citadel.server.room.Stage;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The game that runs when there is no script: avatars work, and each position is passed on to the neighbours. */
public final class Relay implements Game {
    private final boolean scriptRequired;
    private final Settings.TransformSync sync;
    private final MapSource catalog;
    private final LongSupplier nanoClock;
    private final WorldLimits limits;

    /** @param refusals takes the key of each limit that refuses something */
    public Relay(Settings settings, MapSource catalog, LongSupplier nanoClock, Consumer<String> refusals) {
        this.limits = new WorldLimits(settings.limits(), refusals);
        this.scriptRequired = settings.runtime().requireScript();
        this.sync = settings.transport().transformSync();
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
            stage = new Simulation(scope, map, sync, limits, nanoClock);
        }

        @Override
        public Stage stage() {
            return stage;
        }

        @Override
        public void message(Session sender, int kind, byte[] body) {
            if (kind != Kind.POSITION) {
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
