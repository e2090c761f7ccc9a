package citadel.fuzz;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.cli.ScriptLoader;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.sim.Engine;
import citadel.server.auth.Authenticator;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.net.SharedTransport;
import citadel.server.net.UpgradeHandler;
import citadel.server.net.WebSocketOptions;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The real pipeline, lobby and rooms, with no sockets, on the calling thread and a clock that moves only when told. */
final class OneThreadServer {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
    private static final UnpooledByteBufAllocator UNPOOLED = new UnpooledByteBufAllocator(false, true);

    private final Queue<Runnable> turns = new ArrayDeque<>();
    private final List<EmbeddedChannel> channels = new ArrayList<>();
    private final StringBuilder sent = new StringBuilder();
    private final WebSocketOptions options;
    private final RoomManager rooms;
    private long nanos;

    OneThreadServer(Settings settings, MapCatalog catalog) throws ConfigException, GameException {
        Metrics metrics = new Metrics();
        Game script = new ScriptLoader(NOWHERE).load(settings);
        GameHost game = Engine.start(
                script != null ? script : new Relay(false), settings.engine(), catalog, () -> nanos, metrics, null);
        RoomLanes lanes = new RoomLanes(turns::add, turns::add, turns::add, turns::add);
        rooms = new RoomManager(game, lanes, () -> nanos, settings.engine(), metrics, Topology.singleNode());
        Settings.Transport transport = settings.transport();
        options = new WebSocketOptions(
                transport.auth().handshakeTimeout(),
                transport.websocket().heartbeatInterval(),
                transport.websocket().heartbeatTimeout(),
                transport.websocket().outboundQueueCapacity(),
                new Authenticator(transport.auth().login(), metrics, InstantSource.fixed(Instant.EPOCH)),
                new SharedTransport(settings.network(), metrics));
    }

    /** A connection that has yet to ask for its WebSocket. */
    EmbeddedChannel accept() {
        EmbeddedChannel channel = new EmbeddedChannel();
        // The buffer that each loop keeps is never released here, so it must be one that is collected.
        channel.config().setAllocator(UNPOOLED);
        channel.freezeTime();
        UpgradeHandler.install(channel.pipeline(), rooms, options);
        channels.add(channel);
        return channel;
    }

    void tick() {
        pass(TICK);
        rooms.advance(nanos, true);
        settle();
    }

    void pass(Duration time) {
        nanos += time.toNanos();
        channels.forEach(channel -> channel.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS));
    }

    /** Runs until nothing is left to do. */
    void settle() {
        do {
            for (Runnable turn = turns.poll(); turn != null; turn = turns.poll()) {
                turn.run();
            }
            channels.forEach(this::serve);
            channels.removeIf(channel -> !channel.isOpen());
        } while (!turns.isEmpty());
    }

    private void serve(EmbeddedChannel channel) {
        channel.runPendingTasks();
        channel.checkException();
        for (ByteBuf bytes = channel.readOutbound(); bytes != null; bytes = channel.readOutbound()) {
            sent.append(bytes.toString(StandardCharsets.ISO_8859_1));
            bytes.release();
        }
    }

    /** All that any client has been sent, a character for each byte. */
    String sent() {
        return sent.toString();
    }

    void stop() {
        CompletableFuture<Void> gone = rooms.shutdown().stop();
        settle();
        List.copyOf(channels).forEach(EmbeddedChannel::finishAndReleaseAll);
        settle();
        if (!gone.isDone()) {
            throw new Finding("a room or a session outlived every connection and the stop");
        }
    }
}
