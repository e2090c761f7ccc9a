package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.engine.metrics.Metrics;
import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.RedisUrl;
import citadel.server.config.Secret;
import citadel.server.config.TlsFiles;
import citadel.server.pem.KeyAndChain;
import citadel.server.pem.PemFile;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;

/** A node's Redis client, which makes its connections. Thread-safe. Only {@link #connect} and {@link #close} block. */
public final class Redis implements AutoCloseable {
    /** The time allowed for connecting, which in a new JVM includes loading Lettuce and TLS. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    private static final long MIN_TIMEOUT_MILLIS = 1000;
    private static final long MAX_RECONNECT_PERIOD_MILLIS = 250;
    private static final int RECONNECTS_PER_LEASE = 24;

    private final ClusterSettings settings;
    private final ClientResources resources;
    private final RedisClient client;
    private final RedisURI uri;
    private final List<RedisConnection> connections = new CopyOnWriteArrayList<>();
    private final Metrics metrics;
    private volatile InetAddress localAddress = InetAddress.getLoopbackAddress();

    public Redis(ClusterSettings settings, Metrics metrics) {
        this.metrics = metrics;
        this.settings = settings;
        uri = uri(settings.redis());
        resources = ClientResources.builder()
                .ioThreadPoolSize(2)
                .computationThreadPoolSize(2)
                .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
                .nettyCustomizer(new AddressWatcher())
                .build();
        client = RedisClient.create(resources);
        client.setOptions(ClientOptions.builder()
                // Lettuce's own reconnection sends unanswered commands a second time.
                .autoReconnect(false)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .protocolVersion(ProtocolVersion.RESP2)
                .maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .socketOptions(
                        SocketOptions.builder().connectTimeout(CONNECT_TIMEOUT).build())
                .timeoutOptions(TimeoutOptions.enabled(Duration.ofMillis(
                        Math.max(MIN_TIMEOUT_MILLIS, settings.lease().toMillis() / 2))))
                .build());
    }

    public ClusterSettings settings() {
        return settings;
    }

    /**
     * Makes a connection at start-up, and keeps it open until {@link #close}. The registry, the store and the room list
     * each have their own, so that a queue of other commands cannot delay the lease.
     */
    public RedisConnection connect() throws RedisFailure {
        EpochTracker epoch = new EpochTracker(key("epoch"), key("calls:" + UUID.randomUUID()));
        RedisConnection connection = new RedisConnection(this::openSocket, epoch, metrics);
        try {
            connection.reconnect().join();
        } catch (CompletionException e) {
            throw unusable(e);
        }
        connections.add(connection);
        long period = Math.min(MAX_RECONNECT_PERIOD_MILLIS, settings.lease().toMillis() / RECONNECTS_PER_LEASE);
        var unused = resources
                .eventExecutorGroup()
                .scheduleWithFixedDelay(
                        () -> {
                            var unusedAttempt = connection.reconnect();
                        },
                        period,
                        period,
                        MILLISECONDS);
        return connection;
    }

    /** Reads the TLS files each time, so that a renewed certificate needs no restart. */
    private CompletableFuture<StatefulRedisConnection<byte[], byte[]>> openSocket() {
        try {
            client.setOptions(client.getOptions()
                    .mutate()
                    .sslOptions(tlsOptions(settings))
                    .build());
        } catch (ConfigException e) {
            return CompletableFuture.failedFuture(new RedisFailure(String.join("; ", e.problems()), false));
        }
        // Lettuce loses the reason if Redis refuses before Lettuce starts to read. A second try gets it.
        return handshake()
                .exceptionallyCompose(
                        error -> String.valueOf(RedisFailure.of(error).getMessage())
                                        .contains("RedisHandshakeHandler not registered")
                                ? handshake()
                                : CompletableFuture.failedFuture(error));
    }

    private CompletableFuture<StatefulRedisConnection<byte[], byte[]>> handshake() {
        return client.connectAsync(ByteArrayCodec.INSTANCE, uri).toCompletableFuture();
    }

    /** Explains a failure that stops a node from starting, with its remedy. */
    public RedisFailure unusable(Throwable error) {
        String cause = String.valueOf(RedisFailure.of(error).getMessage());
        if (cause.equals(RedisFailure.SHARDED)) {
            return unusable(cause, "use a Redis with cluster mode off, or a hosted database of one shard");
        } else if (cause.startsWith(RedisFailure.DENIED)) {
            return unusable(cause, "give the user the ACL rules ~" + settings.name() + ":* +@all -@dangerous");
        } else if (!settings.redis().tls()) {
            return unusable(
                    cause,
                    "check Redis and cluster.redis_url (CITADEL_REDIS_URL), which starts with rediss:// for TLS,"
                            + " or unset that to run alone");
        } else if (cause.equals(RedisFailure.NO_ANSWER)) {
            // A Redis without TLS takes the handshake for the start of a command, and waits for the rest.
            return unusable(cause + " over TLS", "check Redis, and use redis:// if that port has no TLS");
        }
        // Under TLS 1.3, a Redis that wants a client certificate may only seem to close the connection.
        return unusable(
                cause,
                "check Redis and cluster.redis_url (CITADEL_REDIS_URL); a private authority needs"
                        + " cluster.redis_tls.ca_file, and a Redis that checks its clients needs certificate_file and"
                        + " private_key_file there");
    }

    public RedisFailure unusable(String cause, String remedy) {
        return new RedisFailure("cannot use Redis at " + settings.redis() + ": " + cause + "; " + remedy, false);
    }

    /** The key of this cluster that has the given name. */
    public byte[] key(String name) {
        return (settings.name() + ":" + name).getBytes(UTF_8);
    }

    /** The address of this machine by which Redis is reached. Call {@link #connect} first. */
    public InetAddress localAddress() {
        return localAddress;
    }

    @Override
    public void close() {
        if (resources.eventExecutorGroup().isShuttingDown()) {
            return;
        }
        // After a refused connection Lettuce leaves a timeout running, which logs a stack trace if it fires once the
        // network threads are gone. So wait for the attempts to connect, stop the timer, and then wait for its tasks.
        CompletableFuture.allOf(connections.stream().map(RedisConnection::stop).toArray(CompletableFuture[]::new))
                .orTimeout(MIN_TIMEOUT_MILLIS, MILLISECONDS)
                .exceptionally(failed -> null)
                .join();
        resources.timer().stop();
        for (EventExecutor executor : resources.eventExecutorGroup()) {
            executor.submit(() -> {}).awaitUninterruptibly(MIN_TIMEOUT_MILLIS);
        }
        client.shutdown(Duration.ZERO, CONNECT_TIMEOUT);
        resources
                .shutdown(0, CONNECT_TIMEOUT.toMillis(), MILLISECONDS)
                .awaitUninterruptibly(CONNECT_TIMEOUT.toMillis());
    }

    /** Reads the files of {@code [cluster.redis_tls]}. With none, it trusts what Java trusts and has no certificate. */
    public static SslOptions tlsOptions(ClusterSettings settings) throws ConfigException {
        Path caFile = settings.redisCa();
        List<X509Certificate> authorities = caFile == null
                ? null
                : PemFile.read(caFile, "cluster.redis_tls.ca_file").certificates();
        TlsFiles files = settings.redisIdentity();
        KeyAndChain identity = files == null
                ? null
                : KeyAndChain.of(
                        PemFile.read(files.certificate(), files.table() + ".certificate_file"),
                        PemFile.read(files.privateKey(), files.table() + ".private_key_file"));
        return SslOptions.builder()
                .sslContext(context -> {
                    if (authorities != null) {
                        context.trustManager(authorities);
                    }
                    if (identity != null) {
                        context.keyManager(identity.key(), identity.chain());
                    }
                })
                .build();
    }

    private static RedisURI uri(RedisUrl url) {
        RedisURI.Builder uri = RedisURI.Builder.redis(url.host(), url.port())
                .withSsl(url.tls())
                .withDatabase(url.database())
                .withTimeout(CONNECT_TIMEOUT);
        Secret secret = url.password();
        if (secret != null) {
            char[] password = new String(secret.bytes(), UTF_8).toCharArray();
            uri = url.user().isEmpty() ? uri.withPassword(password) : uri.withAuthentication(url.user(), password);
        }
        return uri.build();
    }

    private final class AddressWatcher implements NettyCustomizer {
        @Override
        public void afterChannelInitialized(Channel channel) {
            channel.pipeline().addFirst(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelActive(ChannelHandlerContext context) {
                    localAddress = ((InetSocketAddress) channel.localAddress()).getAddress();
                    context.fireChannelActive();
                }
            });
        }
    }
}
