package citadel.server.net;

import citadel.engine.room.RoomManager;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first stage of a connection: answers the HTTP request, on any path, that asks for a WebSocket. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // Failed writes go to exceptionCaught, and a failed close needs no handling.
public final class UpgradeHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(UpgradeHandler.class);
    private static final String VERSION = "13";
    private static final int MAX_REQUEST_BODY_BYTES = 1024;
    /** Headers are counted as well as measured, since a tiny one takes a hundred times its length in heap. */
    private static final int MAX_HEADERS = 100;

    private static final ConnectionGate.Refusal NOT_A_WEBSOCKET = new ConnectionGate.Refusal(
            HttpResponseStatus.UPGRADE_REQUIRED, "This port takes WebSocket connections only.");
    private static final ConnectionGate.Refusal LONG_LINE = new ConnectionGate.Refusal(
            HttpResponseStatus.REQUEST_URI_TOO_LONG, "The request line is longer than 4 KiB.");
    private static final ConnectionGate.Refusal LONG_HEADERS = new ConnectionGate.Refusal(
            HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
            "The headers are over 8 KiB or over 100 lines. A browser may have too many cookies for this host.");

    private final RoomManager rooms;
    private final WebSocketOptions options;
    private final ChannelTimer timeout;
    private ConnectionGate.@Nullable Refusal refusal;
    private int headers;

    private UpgradeHandler(
            RoomManager rooms,
            WebSocketOptions options,
            ChannelTimer timeout,
            ConnectionGate.@Nullable Refusal refusal) {
        this.rooms = rooms;
        this.options = options;
        this.timeout = timeout;
        this.refusal = refusal;
    }

    public static void install(ChannelPipeline pipeline, RoomManager rooms, WebSocketOptions options) {
        ConnectionGate gate = options.traffic().gate;
        ConnectionGate.Refusal refusal = gate.admit(pipeline.channel());
        if (refusal != null && !gate.mayExplainTo(pipeline.channel())) {
            pipeline.close();
            return;
        }
        ChannelTimer timeout = new ChannelTimer(pipeline.channel());
        timeout.set(options.settings().auth().handshakeTimeout(), pipeline::close);
        UpgradeHandler upgrade = new UpgradeHandler(rooms, options, timeout, refusal);
        HttpHeadersFactory counted = DefaultHttpHeadersFactory.headersFactory().withNameValidator(upgrade::checkHeader);
        pipeline.addLast(
                new HttpServerCodec(
                        new HttpDecoderConfig().setHeadersFactory(counted).setTrailersFactory(counted)),
                new HttpObjectAggregator(MAX_REQUEST_BODY_BYTES, true),
                upgrade);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        Throwable failure = request.decoderResult().cause();
        if (failure instanceof TooLongFrameException && context.channel() instanceof DuplexChannel socket) {
            // Closing while the client still sends would reset the connection and lose the answer.
            // The timeout closes it later.
            context.writeAndFlush(answer(failure instanceof TooLongHttpLineException ? LONG_LINE : LONG_HEADERS))
                    .addListener(written -> socket.shutdownOutput());
            return;
        }
        if (failure != null || !VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            refusal = NOT_A_WEBSOCKET;
        } else if (refusal == null) {
            List<String> forwardedFor = request.headers().getAll("X-Forwarded-For");
            refusal = options.traffic().gate.admitForwarded(context.channel(), forwardedFor);
        }
        if (refusal != null) {
            refuse(context, refusal);
            return;
        }
        WebSocketConnection connection = new WebSocketConnection(context.channel(), rooms, options);
        try {
            new WebSocketServerHandshaker13(
                    request.uri(), null, WebSocketDecoderConfig.newBuilder().build()) {
                @Override
                protected WebSocketFrameDecoder newWebsocketDecoder() {
                    return new WebSocketReader(
                            context.channel(),
                            options.traffic(),
                            connection::isAdmitted,
                            connection::loggedIn,
                            System::nanoTime);
                }
            }.handshake(context.channel(), request).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        } catch (WebSocketHandshakeException e) {
            refusal = NOT_A_WEBSOCKET;
            refuse(context, refusal);
            return;
        }
        timeout.cancel();
        context.pipeline().replace(this, "connection", connection);
        context.pipeline().addBefore("connection", "login", new LoginHandler(options.authenticator()));
    }

    private void checkHeader(CharSequence name) {
        DefaultHttpHeadersFactory.headersFactory().getNameValidator().validateName(name);
        // Throw only once. That stops the decoder, but the aggregator then adds a header of its own.
        if (++headers == MAX_HEADERS + 1) {
            throw new TooLongHttpHeaderException("too many headers");
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A request that is cut short, too long or garbled is the client's fault.
        if (cause instanceof IOException
                || cause instanceof PrematureChannelClosureException
                || cause instanceof DecoderException) {
            LOG.debug("upgrade from {} failed: {}", context.channel().remoteAddress(), cause.toString());
        } else {
            LOG.error(
                    "internal error; dropping the client at {}",
                    context.channel().remoteAddress(),
                    cause);
        }
        context.close();
    }

    private static void refuse(ChannelHandlerContext context, ConnectionGate.Refusal refusal) {
        context.writeAndFlush(answer(refusal)).addListener(ChannelFutureListener.CLOSE);
    }

    private static FullHttpResponse answer(ConnectionGate.Refusal refusal) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                refusal.status(),
                Unpooled.copiedBuffer(refusal.reason() + "\n", StandardCharsets.UTF_8));
        response.headers()
                .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
                .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        return response;
    }
}
