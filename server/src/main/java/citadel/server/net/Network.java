package citadel.server.net;

import citadel.engine.metrics.Metrics;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The network threads and the listening sockets. No game logic ever runs on these threads. */
public final class Network implements AutoCloseable {
    private final EventLoopGroup loops;
    private final List<Channel> listeners = new ArrayList<>();
    private final @Nullable Tls tls;

    /** A network that adds no TLS to its connections. */
    public Network(String name, int threads) {
        this(name, threads, null);
    }

    /** A network that puts TLS under every connection, unless the certificate is null. */
    public Network(
            String name,
            int threads,
            @Nullable TlsCertificate certificate,
            Duration handshakeTimeout,
            Metrics metrics) {
        this(name, threads, certificate == null ? null : new Tls(certificate, handshakeTimeout, threads, metrics));
    }

    private Network(String name, int threads, @Nullable Tls tls) {
        this.tls = tls;
        loops = new MultiThreadIoEventLoopGroup(
                threads, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
    }

    /**
     * Listens, and returns the address with its real port.
     *
     * @param setting how the operator chooses this address, for the message if it cannot be used
     * @param protocol fills the pipeline of each new connection
     */
    public InetSocketAddress listen(InetSocketAddress address, String setting, Consumer<ChannelPipeline> protocol)
            throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .handler(new AcceptPause())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            tls.install(channel.pipeline());
                        }
                        protocol.accept(channel.pipeline());
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "cannot listen on %s: %s. Stop the program that uses it, or choose another address with %s."
                            .formatted(
                                    NetUtil.toSocketAddressString(address),
                                    bound.cause().getMessage(),
                                    setting),
                    bound.cause());
        }
        listeners.add(bound.channel());
        // The socket itself reports 0.0.0.0 as the IPv6 wildcard.
        int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        return new InetSocketAddress(address.getAddress(), port);
    }

    /** One of the threads, each in turn, for a connection that this process makes. */
    public EventLoop nextLoop() {
        return loops.next();
    }

    /** All the threads. */
    public List<Executor> loops() {
        List<Executor> all = new ArrayList<>();
        loops.forEach(all::add);
        return all;
    }

    /** Accepts no more connections. Those that are open go on. */
    public void stopListening() {
        listeners.forEach(listener -> listener.close().awaitUninterruptibly());
        listeners.clear();
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        if (tls != null) {
            tls.close();
        }
    }
}
