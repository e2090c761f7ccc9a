package citadel.fuzz;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.cli.ScriptLoader;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.ManualEngine;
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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The real pipeline, lobby and rooms, with no sockets, on the calling thread and a clock that moves only when told. */
final class OneThreadServer {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
    private static final UnpooledByteBufAllocator UNPOOLED = new UnpooledByteBufAllocator(false, true);

    private final List<EmbeddedChannel> channels = new ArrayList<>();
    private final StringBuilder sent = new StringBuilder();
    private final WebSocketOptions options;
    private final ManualEngine engine;

    OneThreadServer(Settings settings, MapCatalog catalog) throws ConfigException, GameException {
        Game script = ScriptLoader.load(settings, NOWHERE);
        engine = new ManualEngine(script != null ? script : new Relay(false), settings.engine(), catalog);
        Metrics metrics = engine.metrics();
        Settings.Transport transport = settings.transport();
        options = new WebSocketOptions(
                transport,
                new Authenticator(transport.auth().login(), metrics, InstantSource.fixed(Instant.EPOCH)),
                new SharedTransport(settings.network(), metrics));
    }

    /** A connection that has yet to ask for its WebSocket. */
    EmbeddedChannel accept() {
        EmbeddedChannel channel = new EmbeddedChannel();
        // The buffer that each loop keeps is never released here, so it must be one that is collected.
        channel.config().setAllocator(UNPOOLED);
        channel.freezeTime();
        UpgradeHandler.install(channel.pipeline(), engine.rooms(), options);
        channels.add(channel);
        return channel;
    }

    void tick() {
        pass(TICK);
        engine.rooms().advance(engine.nanoTime(), true);
        settle();
    }

    void pass(Duration time) {
        engine.skip(time);
        channels.forEach(channel -> channel.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS));
    }

    /** Runs until nothing is left to do. */
    void settle() {
        engine.runUntilIdle();
        do {
            channels.forEach(this::serve);
            channels.removeIf(channel -> !channel.isOpen());
        } while (engine.runUntilIdle());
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
        CompletableFuture<Void> gone = engine.rooms().shutdown().stop();
        settle();
        List.copyOf(channels).forEach(EmbeddedChannel::finishAndReleaseAll);
        settle();
        if (!gone.isDone()) {
            throw new Finding("a room or a session outlived every connection and the stop");
        }
    }
}
