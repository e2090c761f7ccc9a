package citadel.engine.room;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.LevelMap;
import citadel.api.Player;
import citadel.api.World;
import citadel.api.WorldListener;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.RoomServices;
import citadel.engine.logic.RoomWorld;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import citadel.engine.sim.Engine;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Worlds that send nothing, for tests of sessions and scheduling alone.
 *
 * @param onAdvance takes the map's name, or "" in the lobby, whenever a world is to move on
 */
record EmptyWorlds(Consumer<String> onAdvance) implements RoomWorld.Factory {
    GameHost start(Game game, EngineSettings settings, Metrics metrics) throws GameException {
        return GameHost.start(game, this, settings, () -> 0, metrics, null);
    }

    @Override
    public RoomWorld open(RoomServices room, String map) {
        return new EmptyWorld(() -> onAdvance.accept(map == null ? "" : map));
    }

    @Override
    public RoomWorld openOffline(RoomServices room, String map, LongSupplier nanoClock) {
        return open(room, map);
    }

    @Override
    public void checkMap(String name) {}

    @Override
    public LevelMap map(String name) {
        return null;
    }

    @Override
    public List<String> mapNames() {
        return List.of();
    }

    @Override
    public RoomWorld.Factory sandbox() {
        return this;
    }

    private record EmptyWorld(Runnable onAdvance) implements RoomWorld {
        private static final EngineSettings SETTINGS = EngineSettings.defaults();

        @Override
        public World world() {
            return Engine.offline(SETTINGS, MapCatalog.of())
                    .openOfflineRoom(null)
                    .room()
                    .world();
        }

        @Override
        public boolean hasSpaceFor(int players) {
            return true;
        }

        @Override
        public void advance() {
            onAdvance.run();
        }

        @Override
        public void setListener(WorldListener listener) {}

        @Override
        public void releaseMaps() {}

        @Override
        public void arrived(Player player) {}

        @Override
        public void welcomed(Player player) {}

        @Override
        public void departed(Player player) {}

        @Override
        public void sessionEnded(Player player) {}

        @Override
        public void resumed(Player player) {}

        @Override
        public void receive(Player sender, int kind, ByteBuffer body) {}

        @Override
        public void publish() {}
    }
}
