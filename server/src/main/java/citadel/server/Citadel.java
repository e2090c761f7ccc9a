package citadel.server;

import citadel.server.run.RunningServer;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A running server, embedded in your own program.
 *
 * <pre>{@code
 * Citadel server = Citadel.builder()
 *         .maps(Path.of("maps"))
 *         .rooms(room -> new Arena(room))
 *         .start();
 * }</pre>
 *
 * <p>It takes players on a WebSocket port, and answers {@code /health} and {@code /metrics} on an HTTP port. The console
 * and the cluster are separate jars, which {@link CitadelBuilder#with} adds.
 *
 * <p>The server keeps the JVM alive until it is closed, so {@code main} may return. It leaves the rest of the process to
 * you: it logs through SLF4J, reads no environment variables, and installs no shutdown hook or signal handler. To stop
 * cleanly on SIGTERM, call {@link #close} from a shutdown hook of your own. Several servers can run in one JVM.
 *
 * <p>All methods are safe on any thread.
 */
public final class Citadel implements AutoCloseable {
    final RunningServer running;

    Citadel(RunningServer running) {
        this.running = running;
    }

    /** Returns a builder with the default settings: loopback addresses, guest logins, no maps and no game logic. */
    public static CitadelBuilder builder() {
        return new CitadelBuilder();
    }

    /** The address of the HTTP port. If port 0 was asked for, this has the port that the system chose. */
    public InetSocketAddress httpAddress() {
        return running.httpAddress();
    }

    /** The address that players connect to, or null if {@code transport.websocket.enabled} is false. */
    public @Nullable InetSocketAddress webSocketAddress() {
        return running.context().webSocketAddress();
    }

    /** Makes {@link #close} give running rooms no more time. Call it during or just before {@code close}. */
    public void skipDrain() {
        running.skipDrain();
    }

    /**
     * Stops the server, and blocks until it has stopped. Open rooms may go on for {@code server.drain_ms}, or for {@code
     * cluster.drain_ms} in a cluster. Then every room and connection ends, and the game's callbacks for that run. A
     * second call only waits for the first.
     *
     * <p>Do not call it from game logic, because it waits for that logic to return.
     *
     * @throws RuntimeException after everything is closed, if a part failed to close. A cluster does so when Redis has
     *     not confirmed every write to the store.
     */
    @Override
    public void close() {
        running.close();
    }
}
