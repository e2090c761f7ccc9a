package citadel.server.extension;

import citadel.engine.logic.GameHost;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.Settings;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a server that an {@link Extension} may use. All of them are already running. The maps, the rooms, the game
 * and the cluster are internal types, which are here for the console and may change in any release.
 *
 * @param cluster null on a single node
 * @param webSocketAddress with the port that was really bound; null if the WebSocket transport is off
 * @param draining true once the server has begun to stop
 */
public record ServerContext(
        Settings settings,
        Metrics metrics,
        LiveCatalog maps,
        RoomManager rooms,
        GameHost game,
        @Nullable ClusterMember cluster,
        @Nullable InetSocketAddress webSocketAddress,
        BooleanSupplier draining) {}
