package citadel.engine.logic;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.engine.session.RoomServices;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.util.function.LongSupplier;

/** The game that runs when there is no other: avatars work, and each {@code position} is passed on to the other players. */
public final class Relay implements Game {
    /** The reason under which dropped positions are counted. */
    static final String LIMIT = "relay_rate";

    private final boolean refusesRooms;
    private LongSupplier nanoClock = System::nanoTime;
    private Runnable countDroppedPosition = () -> {};

    /** @param refusesRooms true for a server that is required to have a script, and has none */
    public Relay(boolean refusesRooms) {
        this.refusesRooms = refusesRooms;
    }

    @Override
    public void start(Context context) {
        nanoClock = context::nanoTime;
        countDroppedPosition = context.refusalCounter(LIMIT);
    }

    @Override
    public LobbyLogic openLobby(Lobby lobby) {
        return new Forwarder(lobby);
    }

    @Override
    public RoomLogic openRoom(Room room) throws GameException {
        if (refusesRooms) {
            throw new GameException("game script unavailable");
        }
        return new Forwarder(room);
    }

    private final class Forwarder implements LobbyLogic, RoomLogic {
        /** Used in place of the scope, so that a position costs no {@link Message} and no thread check. */
        private final RoomServices room;

        private final RelayLimit limit = new RelayLimit(nanoClock.getAsLong());

        Forwarder(Scope scope) {
            room = ((LogicRunner) scope).services;
        }

        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            if (kind != MessageKind.POSITION) {
                return;
            }
            if (limit.allows(sender.id(), room.members().size(), body.length, nanoClock.getAsLong())) {
                room.broadcast(Frames.peerPosition(sender.id(), body), false, sender);
            } else {
                countDroppedPosition.run();
            }
        }

        @Override
        public RpcReply onRpc(Player sender, String method, byte[] body) {
            return RpcReply.error("RPC runtime not available");
        }
    }
}
