package citadel.server.extension;

import citadel.server.http.Router;
import java.io.IOException;

/**
 * An optional part of a server, such as the console. It holds no state of its own, so one instance can be given to
 * several servers. Its methods run on the thread that starts the server.
 */
@FunctionalInterface
public interface Extension {
    /**
     * Adds routes that answer while the server is starting, when any other path but {@code /health} and
     * {@code /metrics} gets a 503. The router of {@link #start} then replaces this one.
     */
    default void whileStarting(Router router) {}

    /**
     * Called once the maps are loaded and the lobby is open, just before the server reports that it is ready.
     *
     * @param router takes the extension's routes, which start to answer when every extension has started
     * @return what to close when the server stops, after its last room has ended
     */
    AutoCloseable start(ServerContext server, Router router) throws IOException;
}
