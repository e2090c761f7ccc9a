package citadel.console;

import citadel.console.api.CatalogRoutes;
import citadel.console.api.Pages;
import citadel.console.api.QueryRoutes;
import citadel.console.api.ServedMaps;
import citadel.console.api.ServerRoutes;
import citadel.console.tools.PreviewRoutes;
import citadel.console.watch.ClusterRoutes;
import citadel.console.watch.RoomRoutes;
import citadel.engine.room.RoomInspector;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.Extension;
import citadel.server.extension.ServerContext;
import citadel.server.http.Router;
import java.net.InetSocketAddress;

/** The HTTP API and the web pages. Add them to a server with {@code Citadel.builder().with(new Console())}. */
public final class Console implements Extension {
    @Override
    public void whileStarting(Router router) {
        new Pages(() -> null).addTo(router);
    }

    @Override
    public AutoCloseable start(ServerContext server, Router router) {
        String nodeId = server.settings().server().nodeId();
        InetSocketAddress address = server.webSocketAddress();
        ServerRoutes serverRoutes = new ServerRoutes(nodeId);
        serverRoutes.open(
                address == null
                        ? null
                        : new Pages.WebSocket(
                                address.getPort(),
                                server.settings().transport().websocket().tls() != null));
        serverRoutes.addTo(router);
        new Pages(serverRoutes::webSocket).addTo(router);
        ServedMaps maps = new ServedMaps();
        maps.open(server.maps());
        new CatalogRoutes(maps).addTo(router);
        PreviewRoutes studio = new PreviewRoutes(maps);
        studio.addTo(router);
        new QueryRoutes(maps, server.metrics(), System::nanoTime).addTo(router);
        RoomRoutes rooms = new RoomRoutes(nodeId);
        rooms.open(new RoomInspector(server.lobby()), server.game(), server.maps());
        rooms.addTo(router);
        maps.includeRooms(rooms::mapOf);
        ClusterRoutes nodes = new ClusterRoutes(nodeId, server.draining());
        ClusterMember cluster = server.cluster();
        if (cluster == null) {
            nodes.openAlone(new RoomInspector(server.lobby()));
        } else {
            rooms.span(cluster.rpc());
            nodes.open(cluster::status);
        }
        nodes.addTo(router);
        studio.open(server.maps());
        return studio;
    }
}
