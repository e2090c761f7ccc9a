package citadel.engine.logic;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import citadel.engine.sim.ManualEngine;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.Level;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A game in Java on the real lobby, with clients that record what they are sent. */
final class JavaGames {
    /** A flat floor of 10 by 10 metres. */
    static final String MAP = "floor";

    private static final MapCatalog MAPS = bake();

    final ManualEngine engine;

    JavaGames(Game rooms) throws GameException {
        this(lobby -> new LobbyLogic() {}, rooms, Map.of());
    }

    JavaGames(Function<Lobby, LobbyLogic> lobbyLogic, Game rooms, Map<String, ?> settings) throws GameException {
        Game game = new Game() {
            @Override
            public LobbyLogic openLobby(Lobby lobby) {
                return lobbyLogic.apply(lobby);
            }

            @Override
            public RoomLogic openRoom(Room room) throws GameException {
                return rooms.openRoom(room);
            }
        };
        engine = new ManualEngine(game, EngineSettings.of(settings), MAPS);
    }

    private static MapCatalog bake() {
        try {
            GameMap map = new Blockout().floor(0, 0, 10, 10, 0).map(MAP).withFrame(Frame.Y_UP_METERS);
            return MapCatalog.of(new LoadedMap(MAP, Level.bake(map)));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }

    Client guest() {
        return new Client();
    }

    Client playerIn(String room) {
        return guest().send(Wire.create(room));
    }

    /** The hooks that have failed, oldest first. */
    List<String> failedHooks() {
        List<String> hooks = new ArrayList<>();
        engine.host().recentFaults().forEach(fault -> hooks.add(0, fault.hook()));
        return hooks;
    }

    double count(String meter) {
        return engine.metrics()
                .registry()
                .get(meter)
                .meter()
                .measure()
                .iterator()
                .next()
                .getValue();
    }

    final class Client implements ClientLink {
        final List<Received> frames = new ArrayList<>();
        final Session session = engine.rooms().connect(this);
        boolean closed;

        Client send(byte[] frame) {
            session.receive(frame);
            engine.runUntilIdle();
            return this;
        }

        /** The reply's text, after "ok " or "error ". */
        String rpc(String method) {
            Received reply = send(Wire.rpc(1, method, "")).last(Kinds.RPC_REPLY);
            return (reply.body()[Long.BYTES] == 0 ? "ok " : "error ") + reply.textFrom(Long.BYTES + 1);
        }

        List<String> texts(int kind) {
            return all(kind).stream().map(Received::text).toList();
        }

        List<Received> all(int kind) {
            return frames.stream().filter(frame -> frame.kind() == kind).toList();
        }

        Received last(int kind) {
            return all(kind).get(all(kind).size() - 1);
        }

        void disconnect() {
            session.linkEnded(this, false);
            engine.runUntilIdle();
        }

        @Override
        public void send(byte[] frame, boolean reliable) {
            frames.add(new Received(frame));
        }

        @Override
        public void resumeReading() {}

        @Override
        public void close(String reason) {
            closed = true;
        }
    }
}
