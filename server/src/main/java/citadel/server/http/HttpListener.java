package citadel.server.http;

import citadel.engine.metrics.Metrics;
import citadel.server.config.HttpSettings;
import citadel.server.net.Network;
import citadel.server.net.TlsCertificate;
import io.micrometer.core.instrument.Counter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The HTTP port. It shares no thread with the game, so neither can delay the other. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close needs no handling.
public final class HttpListener implements AutoCloseable {
    private static final Duration TLS_HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);
    private static final HttpDecoderConfig DECODING =
            new HttpDecoderConfig().setMaxInitialLineLength(4096).setMaxHeaderSize(8192);

    // What all the connections share.
    final AccessGuard guard;
    final HandlerPools workers = new HandlerPools();
    final BodyBudget uploads = new BodyBudget();
    final BodyBudget downloads = new BodyBudget();
    final Counter longBodies;
    volatile Router router;

    private final Network network;
    private final ConnectionLimit connections = new ConnectionLimit();
    private final Counter overloads;
    private final Counter refusedConnections;
    private final Duration idleTimeout;
    private final InetSocketAddress address;

    /** Starts listening, with TLS if there is a certificate. */
    public HttpListener(HttpSettings settings, @Nullable TlsCertificate certificate, Router router, Metrics metrics)
            throws IOException {
        this.router = router;
        guard = new AccessGuard(settings, metrics);
        longBodies = metrics.refusals("http_body_bytes");
        overloads = metrics.refusals("http_busy");
        refusedConnections = metrics.refusals("http_connections");
        idleTimeout = settings.idleTimeout();
        network = new Network("http", 1, certificate, TLS_HANDSHAKE_TIMEOUT, metrics);
        try {
            address = network.listen(settings.bind(), "--bind or http.bind", this::install);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Requests that arrive from now on go to this router. */
    public void replaceRouter(Router complete) {
        router = complete;
    }

    public List<Executor> threads() {
        return network.loops();
    }

    public InetSocketAddress address() {
        return address;
    }

    Response busy() {
        overloads.increment();
        return Response.error(503, "the server is too busy; try again");
    }

    Response answerDropped() {
        overloads.increment();
        return Response.error(504, "the call has run, but the server is too busy to send its large answer");
    }

    private void install(ChannelPipeline pipeline) {
        SocketChannel channel = (SocketChannel) pipeline.channel();
        InetAddress peer = channel.remoteAddress().getAddress();
        if (!connections.take(peer)) {
            refusedConnections.increment();
            channel.close();
            return;
        }
        channel.closeFuture().addListener(closed -> connections.release(peer));
        // Some clients and probes close their side as soon as the request is sent, and still expect the answer.
        channel.config().setAllowHalfClosure(true);
        IdleStateHandler idleTimer = new IdleStateHandler(0, idleTimeout.toMillis(), 0, TimeUnit.MILLISECONDS);
        pipeline.addLast(
                idleTimer,
                new HttpServerCodec(DECODING),
                new ChunkedWriteHandler(),
                new HttpRequestReader(this, channel, idleTimer));
    }

    @Override
    public void close() {
        network.close();
        workers.close();
    }
}
