package citadel.cluster.link;

import citadel.engine.metrics.Metrics;
import citadel.server.net.Network;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A node's links to the other nodes, over TCP. Thread-safe; only {@link #close} blocks.
 *
 * <p>A node calls each peer that it opens streams to. Two nodes therefore have one connection in each direction, and
 * never have to agree on whose call to keep.
 *
 * <p>After construction, publish {@link #address}, {@link #fingerprint} and {@link #PROTOCOL}, {@link #serve} each
 * service, and then call {@link #start}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure is passed on to its connection.
public final class Links implements AutoCloseable {
    /** Nodes link only if their versions are equal. Raise it with any change to the frames or to a service's messages. */
    public static final int PROTOCOL = 2;

    private static final int SHUTDOWN_MILLIS = 1000;

    private final LinkContext context;
    private final NodeKey key = NodeKey.generate();
    private final Network network;
    /** A TLS handshake takes milliseconds of arithmetic, and no player's frames should wait for that. */
    private final ExecutorService tlsTasks = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(8 * PendingHandshakes.MAX_AT_ONCE),
            new DefaultThreadFactory("link-tls", true));

    private final KnownPeers knownPeers;
    private final PendingHandshakes pendingHandshakes = new PendingHandshakes();
    private final InetSocketAddress address;
    private final Map<String, LinkConnection> calledByFingerprint = new ConcurrentHashMap<>();
    private final Set<LinkConnection> connections = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** Makes the certificate and starts to listen. */
    public Links(LinkOptions options, Metrics metrics) throws IOException {
        context = LinkContext.of(options, metrics);
        network = new Network("link", (Runtime.getRuntime().availableProcessors() + 1) / 2);
        knownPeers = new KnownPeers(network.nextLoop(), options);
        try {
            address = network.listen(options.bind(), "cluster.bind", this::answer);
        } catch (IOException e) {
            network.close();
            throw e;
        }
    }

    /** Where it listens, with the real port. */
    public InetSocketAddress address() {
        return address;
    }

    /** The SHA-256 of this process's certificate, as 64 hexadecimal digits in lower case. */
    public String fingerprint() {
        return key.fingerprint();
    }

    /** Accepts the streams of a service. The acceptor runs on a network thread, and may send at once. */
    public void serve(String service, Function<LinkStream, StreamHandler> acceptor) {
        context.services().put(service, acceptor);
    }

    /** Lets these peers in. A peer that calls earlier waits for this. */
    public void start(Peers peers) {
        knownPeers.start(peers);
    }

    /** Finds the peer whose fingerprint starts with these 12 digits, if this node has ever heard of it. */
    public CompletionStage<Optional<Peer>> find(String tag) {
        return knownPeers.find(tag);
    }

    /**
     * Opens a stream, and a connection if there is none. The stream can be sent to at once, and costs no round trip. A
     * failure goes to {@link StreamHandler#onEnd}.
     *
     * @param handler is applied on this thread, before anything can happen to the stream
     */
    public LinkStream open(Peer peer, String service, Function<LinkStream, StreamHandler> handler) {
        return calledByFingerprint
                .compute(peer.fingerprint(), (same, known) -> known != null && !known.hasEnded() ? known : call(peer))
                .open(service, handler);
    }

    /** Sends what can go at once, and hangs up. Streams end with {@code PEER_LOST}, here and at the peers. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        network.stopListening();
        List<LinkConnection> open = List.copyOf(connections);
        open.forEach(connection -> connection.onEventLoop(connection::shutDown));
        CompletableFuture.allOf(
                        open.stream().map(connection -> connection.closed).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SHUTDOWN_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        network.close();
        tlsTasks.shutdownNow();
    }

    private LinkConnection call(Peer peer) {
        LinkConnection connection = new LinkConnection(peer, true, network.nextLoop(), context);
        connections.add(connection);
        connection.unreached.thenAccept(reason -> warnUnlessItLeft(peer, reason));
        connection.onEventLoop(() -> {
            forgetWhenClosed(connection);
            if (closed) {
                connection.shutDown();
            } else if (peer.address().isUnresolved()) {
                resolveAndConnect(connection);
            } else {
                connect(connection, peer.address());
            }
        });
        return connection;
    }

    /** Reads the list of nodes again first, because the last one may still have a node that has just stopped. */
    private void warnUnlessItLeft(Peer peer, String reason) {
        knownPeers.isStillListed(peer).thenAccept(listed -> {
            if (listed) {
                context.meters().warnOfUnreachable(peer, reason);
            }
        });
    }

    /** Looks the name up on a thread of its own. Netty would block the event loop with it. */
    private void resolveAndConnect(LinkConnection connection) {
        InetSocketAddress named = connection.peer.address();
        CompletableFuture.supplyAsync(
                        () -> new InetSocketAddress(named.getHostString(), named.getPort()),
                        task -> new DefaultThreadFactory("link-dns", true)
                                .newThread(task)
                                .start())
                .completeOnTimeout(named, context.options().handshake().toMillis(), TimeUnit.MILLISECONDS)
                .thenAcceptAsync(
                        found -> {
                            if (found.isUnresolved()) {
                                connection.lose("its host name is unknown; check cluster.advertise on that node");
                            } else {
                                connect(connection, found);
                            }
                        },
                        connection.loop);
    }

    private void connect(LinkConnection connection, InetSocketAddress to) {
        new Bootstrap()
                .group(connection.loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        shakeHands(channel, connection.peer, peer -> connection, connection::lose);
                    }
                })
                .connect(to)
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        connection.lose(String.valueOf(connected.cause().getMessage()));
                    }
                });
    }

    private void answer(ChannelPipeline pipeline) {
        Channel channel = pipeline.channel();
        LinkHandshake handshake = shakeHands(
                channel,
                null,
                peer -> accept(channel, peer),
                reason -> context.meters().refused(channel, reason));
        pipeline.addFirst(new PendingHandshakes.ByteLimit(handshake));
        pendingHandshakes.add(channel, handshake);
    }

    private LinkConnection accept(Channel channel, Peer peer) {
        pendingHandshakes.remove(channel);
        LinkConnection connection = new LinkConnection(peer, false, channel.eventLoop(), context);
        connections.add(connection);
        forgetWhenClosed(connection);
        return connection;
    }

    private LinkHandshake shakeHands(
            Channel channel,
            @Nullable Peer called,
            Function<Peer, LinkConnection> onSuccess,
            Consumer<String> onFailure) {
        SslHandler tls = (called == null ? key.answering() : key.calling()).newHandler(channel.alloc(), tlsTasks);
        LinkHandshake handshake =
                new LinkHandshake(channel, tls, context.options(), knownPeers, called, onSuccess, onFailure);
        channel.pipeline().addLast(tls, LinkFrames.decoder(), handshake);
        return handshake;
    }

    private void forgetWhenClosed(LinkConnection connection) {
        connection.closed.thenRun(() -> {
            connections.remove(connection);
            calledByFingerprint.remove(connection.peer.fingerprint(), connection);
        });
    }
}
