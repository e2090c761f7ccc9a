package citadel.server.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one connection's requests. Each is checked by its headers, so no byte of a refused body is kept. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close needs no handling.
final class HttpRequestReader extends SimpleChannelInboundHandler<HttpObject> {
    private static final Logger LOG = LoggerFactory.getLogger(HttpRequestReader.class);
    /** The idle timeout restarts each time this many bytes of an upload have arrived. */
    private static final int PROGRESS_BYTES = 1 << 20;

    private static final Response MALFORMED = Response.error(400, "the request is malformed");
    private static final Response LONG_LINE = Response.error(414, "the request line is longer than 4 KiB");
    private static final Response LONG_HEADERS =
            Response.error(431, "the headers are longer than 8 KiB; a browser may have too many cookies for this host");

    private final HttpListener listener;
    private final IdleStateHandler idleTimer;
    private final ResponseQueue responses;
    /** Null between requests, and while a refused one's body is skipped. */
    private @Nullable PendingRequest arriving;

    private int bytesSinceProgress;

    HttpRequestReader(HttpListener listener, SocketChannel channel, IdleStateHandler idleTimer) {
        this.listener = listener;
        this.idleTimer = idleTimer;
        responses = new ResponseQueue(listener, channel);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (responses.isEnding()) {
            return;
        }
        Throwable failure = message.decoderResult().cause();
        if (failure instanceof TooLongHttpHeaderException) {
            refuseArriving(LONG_HEADERS);
        } else if (failure != null) {
            refuseArriving(failure instanceof TooLongHttpLineException ? LONG_LINE : MALFORMED);
        } else if (message instanceof HttpRequest head) {
            try {
                begin(context, head);
            } catch (IllegalArgumentException badEscape) {
                refuseArriving(MALFORMED);
            }
        } else if (message instanceof HttpContent part && arriving != null) {
            read(arriving, part);
        }
    }

    private void begin(ChannelHandlerContext context, HttpRequest head) {
        QueryStringDecoder target = new QueryStringDecoder(head.uri());
        String method = head.method().name();
        long stated = HttpUtil.getContentLength(head, 0L);
        Router router = listener.router;
        Router.Match match;
        try {
            Response refusal = listener.guard.refusal(router, method, target.rawPath(), head.headers());
            if (refusal != null) {
                refuseHead(head, refusal);
                return;
            }
            match = router.find(method, target.rawPath());
        } catch (HttpError starting) {
            refuseHead(head, starting.response());
            return;
        }
        Response closed = listener.guard.refusal(match.route());
        if (closed != null) {
            refuseHead(head, closed);
            return;
        }
        if (stated > match.route().maxBodyBytes()) {
            refuseArriving(tooLong(match.route()));
            return;
        }
        PendingRequest exchange = new PendingRequest(head, match, target.parameters());
        if (!listener.uploads.take(exchange, exchange.reservedBytes)) {
            refuseArriving(listener.busy());
            return;
        }
        arriving = exchange;
        // The time that the connection lay idle must not count against this request.
        idleTimer.resetWriteTimeout();
        if (HttpUtil.is100ContinueExpected(head)) {
            context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    /** The connection can be used again only if no body follows. */
    private void refuseHead(HttpRequest head, Response refusal) {
        boolean hasBody = HttpUtil.getContentLength(head, 0L) > 0 || HttpUtil.isTransferEncodingChunked(head);
        responses.refuse(refusal, hasBody || !HttpUtil.isKeepAlive(head));
    }

    private void read(PendingRequest exchange, HttpContent part) {
        bytesSinceProgress += part.content().readableBytes();
        if (bytesSinceProgress >= PROGRESS_BYTES) {
            bytesSinceProgress = 0;
            idleTimer.resetWriteTimeout();
        }
        if (!exchange.append(part.content())) {
            refuseArriving(tooLong(exchange.route));
        } else if (part instanceof LastHttpContent) {
            arriving = null;
            responses.answer(exchange);
        }
    }

    private Response tooLong(Router.Route route) {
        listener.longBodies.increment();
        return Response.error(413, "the body is longer than " + route.maxBodyBytes() + " bytes");
    }

    private void refuseArriving(Response refusal) {
        dropArriving();
        responses.refuse(refusal, true);
    }

    private void dropArriving() {
        if (arriving != null) {
            listener.uploads.release(arriving, arriving.reservedBytes);
            arriving = null;
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        dropArriving();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            context.close();
        } else if (event instanceof ChannelInputShutdownEvent) {
            dropArriving();
            responses.closeWhenAnswered();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // The message could quote a header, and so a token.
        LOG.debug(
                "HTTP client at {} failed: {}",
                context.channel().remoteAddress(),
                cause.getClass().getSimpleName());
        context.close();
    }
}
