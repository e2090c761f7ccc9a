package citadel.server.net;

import citadel.engine.metrics.Metrics;
import citadel.server.pem.ReloadingValue;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** TLS for one listener. It watches the certificate's files, and gives new connections a renewed one. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close needs no handling.
final class Tls implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Tls.class);
    /** Past this, a new connection is closed. */
    private static final int MAX_WAITING_HANDSHAKES = 4096;

    /** A handshake takes milliseconds of processor time, so it runs off the event loop. */
    private final ExecutorService handshakes;

    private final Duration handshakeTimeout;
    private final Counter failures;
    private final ReloadingValue<TlsCertificate> certificate;

    Tls(TlsCertificate first, Duration handshakeTimeout, int threads, Metrics metrics) {
        certificate = new ReloadingValue<>("the TLS certificate", first, TlsCertificate::reload, Tls::logRenewal);
        this.handshakeTimeout = handshakeTimeout;
        failures = metrics.refusals("tls_handshake");
        handshakes = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(MAX_WAITING_HANDSHAKES),
                new DefaultThreadFactory("tls", true));
        Gauge.builder(
                        "citadel.certificate.expiry",
                        () -> certificate.current().expiry().getEpochSecond())
                .description("When the TLS certificate in use expires, as Unix time")
                .baseUnit("seconds")
                .tag("table", first.files().table())
                .register(metrics.registry());
    }

    void install(ChannelPipeline pipeline) {
        SslHandler handler = certificate
                .current()
                .context()
                .newHandler(pipeline.channel().alloc(), step -> runFirstHandshakeOnly(pipeline, step));
        handler.setHandshakeTimeoutMillis(handshakeTimeout.toMillis());
        handler.handshakeFuture().addListener(done -> {
            if (!done.isSuccess()) {
                failures.increment();
            }
        });
        pipeline.addLast(handler, new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                // Bad records are the client's fault. The message is left out, as it could quote what was sent.
                LOG.debug(
                        "TLS with {} failed: {}",
                        context.channel().remoteAddress(),
                        (cause.getCause() != null ? cause.getCause() : cause)
                                .getClass()
                                .getSimpleName());
                context.close();
            }
        });
    }

    /**
     * A TLS 1.2 client could otherwise renegotiate again and again on one connection, past every limit. The JDK's own
     * switch for that is a system property, which would affect a host's other sockets too. The JDK hands every
     * ClientHello to this executor, and nothing else that may follow a handshake.
     */
    private void runFirstHandshakeOnly(ChannelPipeline pipeline, Runnable step) {
        SslHandler handler = pipeline.get(SslHandler.class);
        if (handler == null || handler.handshakeFuture().isDone()) {
            throw new RejectedExecutionException("TLS renegotiation is not allowed");
        }
        handshakes.execute(step);
    }

    private static void logRenewal(TlsCertificate renewed) {
        LOG.atInfo()
                .addKeyValue("file", renewed.files().certificate())
                .addKeyValue("expires", renewed.expiry())
                .log("loaded a new TLS certificate");
    }

    @Override
    public void close() {
        certificate.close();
        handshakes.shutdownNow();
    }
}
