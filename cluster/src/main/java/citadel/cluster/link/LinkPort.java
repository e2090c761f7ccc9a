package citadel.cluster.link;

import citadel.engine.metrics.Metrics;
import citadel.server.net.BufferBudget;
import citadel.server.net.Network;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The links over TCP. A node calls each peer that it opens streams to, so two nodes have a connection each way at most,
 * and never have to settle whose call stands.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure is passed on to its trunk.
public final class LinkPort implements Links {
    private static final int GOODBYE_MILLIS = 1000;

    private final Shared shared;
    private final NodeKey key = NodeKey.generate();
    private final Network network;
    /** A handshake takes milliseconds of arithmetic, for which no player's frames should wait. */
    private final ExecutorService handshakes = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(8 * PendingHandshakes.MAX_AT_ONCE),
            new DefaultThreadFactory("link-tls", true));

    private final Roster roster;
    private final PendingHandshakes strangers = new PendingHandshakes();
    private final InetSocketAddress address;
    private final Map<String, Trunk> calledByFingerprint = new ConcurrentHashMap<>();
    private final Set<Trunk> trunks = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** Makes the certificate, and listens. */
    public LinkPort(LinkOptions options, Metrics metrics) throws IOException {
        BufferBudget budget = new BufferBudget(options.bufferBytes());
        shared = new Shared(options, budget, new LinkMeters(metrics, budget), new ConcurrentHashMap<>());
        network = new Network("link", (Runtime.getRuntime().availableProcessors() + 1) / 2);
        roster = new Roster(network.nextLoop(), options);
        try {
            address = network.listen(options.bind(), "cluster.bind", this::answer);
        } catch (IOException e) {
            network.close();
            throw e;
        }
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public String fingerprint() {
        return key.fingerprint();
    }

    @Override
    public void serve(String service, Function<LinkStream, StreamHandler> acceptor) {
        shared.services().put(service, acceptor);
    }

    @Override
    public void start(Peers peers) {
        roster.start(peers);
    }

    @Override
    public CompletionStage<Optional<Peer>> find(String tag) {
        return roster.find(tag);
    }

    @Override
    public LinkStream open(Peer peer, String service, Function<LinkStream, StreamHandler> handler) {
        return calledByFingerprint
                .compute(peer.fingerprint(), (same, trunk) -> trunk == null || trunk.hasEnded() ? call(peer) : trunk)
                .open(service, handler);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        network.stopListening();
        List<Trunk> open = List.copyOf(trunks);
        open.forEach(trunk -> trunk.onEventLoop(trunk::sayGoodbye));
        CompletableFuture.allOf(open.stream().map(trunk -> trunk.closed).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GOODBYE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        network.close();
        handshakes.shutdownNow();
    }

    private Trunk call(Peer peer) {
        Trunk trunk = new Trunk(peer, true, network.nextLoop(), shared);
        trunks.add(trunk);
        trunk.unreached.thenAccept(reason -> warnUnlessItLeft(peer, reason));
        trunk.onEventLoop(() -> {
            forgetWhenClosed(trunk);
            if (closed) {
                trunk.sayGoodbye();
            } else if (peer.address().isUnresolved()) {
                resolveAndConnect(trunk);
            } else {
                connect(trunk, peer.address());
            }
        });
        return trunk;
    }

    /** The list as last read may still have a node that has just stopped in good order. */
    private void warnUnlessItLeft(Peer peer, String reason) {
        roster.isStillListed(peer).thenAccept(listed -> {
            if (listed) {
                shared.meters().warnOfUnreachable(peer, reason);
            }
        });
    }

    /** Netty would look the name up on the event loop. */
    private void resolveAndConnect(Trunk trunk) {
        InetSocketAddress named = trunk.peer.address();
        CompletableFuture.supplyAsync(
                        () -> new InetSocketAddress(named.getHostString(), named.getPort()),
                        task -> new DefaultThreadFactory("link-dns", true)
                                .newThread(task)
                                .start())
                .completeOnTimeout(named, shared.options().handshake().toMillis(), TimeUnit.MILLISECONDS)
                .thenAcceptAsync(
                        found -> {
                            if (found.isUnresolved()) {
                                trunk.lose("its host name is unknown; check cluster.advertise on that node");
                            } else {
                                connect(trunk, found);
                            }
                        },
                        trunk.loop);
    }

    private void connect(Trunk trunk, InetSocketAddress to) {
        Greeting.Outcome outcome = new Greeting.Outcome() {
            @Override
            public Trunk linked(Peer peer) {
                return trunk;
            }

            @Override
            public void failed(String reason) {
                trunk.lose(reason);
            }
        };
        new Bootstrap()
                .group(trunk.loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        greet(channel, key.calling(), trunk.peer, outcome);
                    }
                })
                .connect(to)
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        trunk.lose(String.valueOf(connected.cause().getMessage()));
                    }
                });
    }

    private void answer(ChannelPipeline pipeline) {
        Channel channel = pipeline.channel();
        Greeting greeting = greet(channel, key.answering(), null, new Greeting.Outcome() {
            @Override
            public Trunk linked(Peer peer) {
                strangers.remove(channel);
                Trunk trunk = new Trunk(peer, false, channel.eventLoop(), shared);
                trunks.add(trunk);
                forgetWhenClosed(trunk);
                return trunk;
            }

            @Override
            public void failed(String reason) {
                shared.meters().refused(channel, reason);
            }
        });
        pipeline.addFirst(new PendingHandshakes.ByteLimit(greeting));
        strangers.add(channel, greeting);
    }

    private Greeting greet(Channel channel, SslContext context, @Nullable Peer called, Greeting.Outcome outcome) {
        SslHandler tls = context.newHandler(channel.alloc(), handshakes);
        Greeting greeting = new Greeting(channel, tls, shared.options(), roster, called, outcome);
        channel.pipeline().addLast(tls, LinkFrames.decoder(), greeting);
        return greeting;
    }

    private void forgetWhenClosed(Trunk trunk) {
        trunk.closed.thenRun(() -> {
            trunks.remove(trunk);
            calledByFingerprint.remove(trunk.peer.fingerprint(), trunk);
        });
    }
}
