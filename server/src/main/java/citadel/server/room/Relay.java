package citadel.server.room;

import java.util.function.Consumer;

/** The game that runs when there is no script: it passes each position on to the sender's neighbours. */
public final class Relay implements Game {
    private final boolean scriptRequired;
    private final Consumer<String> onOpen;

    /**
     * @param scriptRequired true to refuse every room
     * @param onOpen told the map of each new room, on that room's strand
     */
    public Relay(boolean scriptRequired, Consumer<String> onOpen) {
        this.scriptRequired = scriptRequired;
        this.onOpen = onOpen;
    }

    @Override
    public LobbyLogic openLobby(Scope lobby) {
        return new Forwarder(lobby);
    }

    @Override
    public RoomLogic openRoom(RoomScope room) throws GameException {
        if (scriptRequired) {
            throw new GameException("game script unavailable");
        }
        onOpen.accept(room.spec().map());
        return new Forwarder(room);
    }

    private record Forwarder(Scope scope) implements LobbyLogic, RoomLogic {
        @Override
        public void message(Session sender, int kind, byte[] body) {
            if (kind == Kind.POSITION) {
                scope.broadcast(Frames.peerPosition(sender.id(), body), false, sender);
            }
        }

        @Override
        public RpcReply rpc(Session sender, String method, byte[] payload) {
            return RpcReply.error("RPC runtime not available");
        }
    }
}
