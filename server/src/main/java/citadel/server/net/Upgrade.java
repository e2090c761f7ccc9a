package citadel.server.net;

import citadel.server.room.Lobby;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first stage of a connection: answers the HTTP request, on any path, that asks for a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close is moot.
public final class Upgrade extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Upgrade.class);
    private static final String VERSION = "13";
    private static final int MAX_REQUEST_BODY_BYTES = 1024;
    private static final WebSocketDecoderConfig DECODING = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(MessageReader.MAX_MESSAGE_BYTES)
            .closeOnProtocolViolation(false)
            .build();

    private final Lobby lobby;
    private final WebSocketOptions options;
    private final Alarm timeout;

    private Upgrade(Lobby lobby, WebSocketOptions options, Alarm timeout) {
        this.lobby = lobby;
        this.options = options;
        this.timeout = timeout;
    }

    public static void install(ChannelPipeline pipeline, Lobby lobby, WebSocketOptions options) {
        Alarm timeout = new Alarm(pipeline.channel());
        timeout.set(options.handshakeTimeout(), pipeline::close);
        pipeline.addLast(
                new HttpServerCodec(),
                new HttpObjectAggregator(MAX_REQUEST_BODY_BYTES, true),
                new Upgrade(lobby, options, timeout));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (!request.decoderResult().isSuccess()
                || !VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            refuse(context);
            return;
        }
        try {
            new WebSocketServerHandshaker13(request.uri(), null, DECODING)
                    .handshake(context.channel(), request)
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        } catch (WebSocketHandshakeException e) {
            refuse(context);
            return;
        }
        timeout.cancel();
        context.pipeline().replace(this, "connection", new Connection(context.channel(), lobby, options));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("upgrade from {} failed: {}", context.channel().remoteAddress(), cause.toString());
        context.close();
    }

    private static void refuse(ChannelHandlerContext context) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.UPGRADE_REQUIRED,
                Unpooled.copiedBuffer("This port takes WebSocket connections only.\n", StandardCharsets.UTF_8));
        response.headers()
                .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
                .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
}
