package citadel.cli.loadtest;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens WebSockets, which all share one thread. Whatever uses them runs on {@link #loop}. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // Failed writes go to exceptionCaught, and a failed close needs no handling.
public final class WebSocketClients implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 16 << 20;
    private static final int MAX_HANDSHAKE_BODY_BYTES = 8 << 10;

    /** One client's side of a socket. */
    public interface Listener {
        void opened(Socket socket);

        /** The buffer is valid during the call only. */
        void received(ByteBuf message);

        /** The last call, also for a socket that never opened. */
        void closed(String reason);
    }

    private final MultiThreadIoEventLoopGroup thread =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("clients", true), NioIoHandler.newFactory());
    private @Nullable SslContext tls;

    public EventLoop loop() {
        return thread.next();
    }

    public void connect(URI uri, Listener listener) {
        boolean secure = "wss".equalsIgnoreCase(uri.getScheme());
        int port = uri.getPort() >= 0 ? uri.getPort() : secure ? 443 : 80;
        Socket socket = new Socket(listener);
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(uri)
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .generateOriginHeader(false)
                .handleCloseFrames(false)
                .withUTF8Validator(false)
                .build();
        new Bootstrap()
                .group(thread)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) throws SSLException {
                        if (secure) {
                            channel.pipeline().addLast(tls().newHandler(channel.alloc(), uri.getHost(), port));
                        }
                        channel.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_HANDSHAKE_BODY_BYTES),
                                        new WebSocketClientProtocolHandler(config),
                                        socket);
                    }
                })
                .connect(uri.getHost(), port)
                .addListener((ChannelFuture connected) -> {
                    if (!connected.isSuccess()) {
                        socket.end(describe(connected.cause()));
                    }
                });
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private SslContext tls() throws SSLException {
        if (tls == null) {
            tls = SslContextBuilder.forClient().build();
        }
        return tls;
    }

    private static String describe(Throwable failure) {
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }

    /** An open socket. */
    public static final class Socket extends SimpleChannelInboundHandler<WebSocketFrame> {
        private final Listener listener;
        private @Nullable Channel channel;
        private boolean ended;

        private Socket(Listener listener) {
            this.listener = listener;
        }

        /** The bytes may be used again once this returns. */
        public void send(byte[] message, int length) {
            Channel open = Objects.requireNonNull(channel);
            open.writeAndFlush(
                    new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message, 0, length)), open.voidPromise());
        }

        public void sendClose() {
            Objects.requireNonNull(channel).writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE));
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                channel = context.channel();
                listener.opened(this);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
            if (frame instanceof CloseWebSocketFrame close) {
                end("closed by the server: " + close.statusCode() + " " + close.reasonText());
                context.close();
            } else if (!ended) {
                listener.received(frame.content());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            end(describe(cause));
            context.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            end("the connection was cut");
        }

        private void end(String reason) {
            if (!ended) {
                ended = true;
                listener.closed(reason);
            }
        }
    }
}
