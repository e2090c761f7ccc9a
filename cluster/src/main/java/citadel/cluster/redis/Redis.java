package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.RedisUrl;
import citadel.server.config.Secret;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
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
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;

/** A node's way to its Redis. Safe on any thread. Only {@link #connect} and {@link #close} wait. */
public final class Redis implements AutoCloseable {
    /** For making a connection, which in a new JVM includes loading Lettuce and TLS. */
    private static final Duration DIAL_TIMEOUT = Duration.ofSeconds(5);

    private static final long SHORTEST_TIMEOUT_MILLIS = 1000;
    private static final long LONGEST_DIAL_PERIOD_MILLIS = 250;
    private static final int DIALS_PER_LEASE = 24;

    private final ClusterSettings settings;
    private final ClientResources resources;
    private final RedisClient client;
    private final RedisURI uri;
    private final List<RedisConnection> connections = new CopyOnWriteArrayList<>();
    private final RedisConnection.Observer observer;
    private volatile InetAddress localAddress = InetAddress.getLoopbackAddress();

    public Redis(ClusterSettings settings) {
        this(settings, new RedisConnection.Observer() {});
    }

    public Redis(ClusterSettings settings, RedisConnection.Observer observer) {
        this.observer = observer;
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
                        SocketOptions.builder().connectTimeout(DIAL_TIMEOUT).build())
                .timeoutOptions(TimeoutOptions.enabled(Duration.ofMillis(
                        Math.max(SHORTEST_TIMEOUT_MILLIS, settings.lease().toMillis() / 2))))
                .build());
    }

    public ClusterSettings settings() {
        return settings;
    }

    /**
     * Makes a connection, at start-up, and keeps it until {@link #close}. Each user has its own, so that nobody's queue
     * holds up the lease.
     */
    public RedisConnection connect() throws RedisFailure {
        EpochTracker epoch = new EpochTracker(key("epoch"), key("calls:" + UUID.randomUUID()));
        RedisConnection connection = new RedisConnection(this::dial, epoch, observer);
        try {
            connection.mend().join();
        } catch (CompletionException e) {
            throw unusable(e);
        }
        connections.add(connection);
        long period = Math.min(LONGEST_DIAL_PERIOD_MILLIS, settings.lease().toMillis() / DIALS_PER_LEASE);
        var unused = resources
                .eventExecutorGroup()
                .scheduleWithFixedDelay(
                        () -> {
                            var unusedAttempt = connection.mend();
                        },
                        period,
                        period,
                        MILLISECONDS);
        return connection;
    }

    /** Reads the TLS files each time, so that a renewed certificate needs no restart. */
    private CompletableFuture<StatefulRedisConnection<byte[], byte[]>> dial() {
        try {
            client.setOptions(client.getOptions()
                    .mutate()
                    .sslOptions(RedisTls.load(settings))
                    .build());
        } catch (ConfigException e) {
            return CompletableFuture.failedFuture(new RedisFailure(String.join("; ", e.problems()), false));
        }
        // If Redis refuses before Lettuce has begun to listen, Lettuce loses the reason. A second try learns it.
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

    /** Words a failure for a node that cannot start because of it. */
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
        // Lettuce leaves a time-out running after a refused dial, which logs a stack trace if it fires once the network
        // threads are gone. So the dials end first, then the timer, and then the tasks that the timer has handed on.
        CompletableFuture.allOf(connections.stream().map(RedisConnection::stop).toArray(CompletableFuture[]::new))
                .orTimeout(SHORTEST_TIMEOUT_MILLIS, MILLISECONDS)
                .exceptionally(failedDial -> null)
                .join();
        resources.timer().stop();
        for (EventExecutor executor : resources.eventExecutorGroup()) {
            executor.submit(() -> {}).awaitUninterruptibly(SHORTEST_TIMEOUT_MILLIS);
        }
        client.shutdown(Duration.ZERO, DIAL_TIMEOUT);
        resources.shutdown(0, DIAL_TIMEOUT.toMillis(), MILLISECONDS).awaitUninterruptibly(DIAL_TIMEOUT.toMillis());
    }

    private static RedisURI uri(RedisUrl url) {
        RedisURI.Builder uri = RedisURI.Builder.redis(url.host(), url.port())
                .withSsl(url.tls())
                .withDatabase(url.database())
                .withTimeout(DIAL_TIMEOUT);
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
