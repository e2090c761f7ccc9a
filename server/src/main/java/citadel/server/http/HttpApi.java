package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers {@code GET /health}, and anything else with a JSON error. Runs on the network threads. */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes go to exceptionCaught; a failed close is moot.
public final class HttpApi {
    private static final Logger LOG = LoggerFactory.getLogger(HttpApi.class);
    /** A connection is closed when it has gone this long without an answer, however slowly it keeps sending. */
    private static final int IDLE_SECONDS = 30;

    private final String nodeId;
    private final String version;

    public HttpApi(String nodeId, String version) {
        this.nodeId = nodeId;
        this.version = version;
    }

    public void install(ChannelPipeline pipeline) {
        pipeline.addLast(
                new IdleStateHandler(0, IDLE_SECONDS, 0),
                new HttpServerCodec(),
                new HttpServerKeepAliveHandler(),
                new Responder());
    }

    private FullHttpResponse answer(HttpRequest request) {
        if (!request.decoderResult().isSuccess()) {
            FullHttpResponse response = error(HttpResponseStatus.BAD_REQUEST, "the request is malformed or too long");
            HttpUtil.setKeepAlive(response, false);
            return response;
        }
        if (!new QueryStringDecoder(request.uri()).rawPath().equals("/health")) {
            return error(HttpResponseStatus.NOT_FOUND, "no such path; try /health");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            FullHttpResponse response = error(HttpResponseStatus.METHOD_NOT_ALLOWED, "/health takes GET or HEAD");
            response.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
            return response;
        }
        return json(
                HttpResponseStatus.OK,
                object().put("status", "healthy").put("node_id", nodeId).put("version", version));
    }

    private static FullHttpResponse error(HttpResponseStatus status, String message) {
        return json(status, object().put("error", message));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static FullHttpResponse json(HttpResponseStatus status, ObjectNode body) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(body + "\n", StandardCharsets.UTF_8));
        response.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
        HttpUtil.setContentLength(response, response.content().readableBytes());
        return response;
    }

    /** No path takes a body, so bodies are discarded as they arrive. */
    private final class Responder extends SimpleChannelInboundHandler<Object> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, Object message) {
            if (message instanceof HttpRequest request) {
                if (context.channel().isWritable()) {
                    context.writeAndFlush(answer(request), context.voidPromise());
                } else {
                    // Answers would pile up for a client that asks and never reads.
                    context.close();
                }
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent) {
                context.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("HTTP client at {} failed: {}", context.channel().remoteAddress(), cause.toString());
            context.close();
        }
    }
}
