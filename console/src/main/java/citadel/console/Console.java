package citadel.console;

import citadel.console.admin.AdminHookRoutes;
import citadel.console.admin.CreateRoomRoute;
import citadel.console.admin.RemovalRoutes;
import citadel.console.admin.StorageRoutes;
import citadel.console.api.CatalogRoutes;
import citadel.console.api.Pages;
import citadel.console.api.QueryRoutes;
import citadel.console.api.ServedMaps;
import citadel.console.api.ServerRoutes;
import citadel.console.tools.ExplainRoute;
import citadel.console.tools.PreviewRoutes;
import citadel.console.tools.PreviewStore;
import citadel.console.watch.RoomRoutes;
import citadel.server.extension.Extension;
import citadel.server.extension.ServerContext;
import citadel.server.http.Router;
import java.net.InetSocketAddress;

/**
 * The HTTP API and the web pages. Add them to a server with {@code Citadel.builder().with(new Console())}.
 *
 * <p>Thumbnails are drawn with AWT. If {@code DISPLAY} names a display that cannot be reached, start Java with {@code
 * -Djava.awt.headless=true}.
 */
public final class Console implements Extension {
    /** The path of the console's page. */
    public static final String PATH = "/";

    /** The path of the sample game's page. */
    public static final String PLAY_PATH = "/play";

    @Override
    public void whileStarting(Router router) {
        new Pages(null).addTo(router);
    }

    @Override
    public AutoCloseable start(ServerContext server, Router router) {
        InetSocketAddress address = server.webSocketAddress();
        boolean tls = server.settings().transport().websocket().tls() != null;
        // A page that came over HTTPS may not open an unencrypted socket.
        boolean proxied = server.settings().http().behindTlsProxy() && !tls;
        Pages.WebSocket webSocket = address == null ? null : new Pages.WebSocket(address.getPort(), tls, proxied);
        RoomRoutes rooms = new RoomRoutes(server);
        PreviewStore previews = new PreviewStore(server.maps()::newBackgroundLoad, System::nanoTime);
        ServedMaps maps = new ServedMaps(server.maps(), rooms::mapOf, previews::bakedMap);

        new Pages(webSocket).addTo(router);
        ServerRoutes.addTo(router, server, webSocket);
        new CatalogRoutes(maps).addTo(router);
        new QueryRoutes(maps, server.metrics(), System::nanoTime).addTo(router);
        ExplainRoute.addTo(router, maps);
        rooms.addTo(router);
        CreateRoomRoute.addTo(router, server.rooms().calls());
        new RemovalRoutes(server).addTo(router);
        new AdminHookRoutes(server).addTo(router);
        new StorageRoutes(server.game().db()).addTo(router);
        PreviewRoutes previewRoutes = new PreviewRoutes(maps, previews);
        previewRoutes.addTo(router);
        return previewRoutes;
    }
}
