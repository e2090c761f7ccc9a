package citadel.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that has passed the guard and has no answer yet. The network thread fills it, and then a worker runs it. */
final class PendingRequest {
    private static final Logger LOG = LoggerFactory.getLogger(PendingRequest.class);

    final Router.Route route;
    /** What the body may grow to: its stated length, or the route's limit if it states none. */
    final int reservedBytes;

    private final HttpRequest head;
    private final Map<String, String> parameters;
    private final Map<String, List<String>> query;
    private byte[] body = new byte[0];
    private int length;

    PendingRequest(HttpRequest head, Router.Match match, Map<String, List<String>> query) {
        this.head = head;
        this.query = query;
        route = match.route();
        parameters = match.parameters();
        reservedBytes =
                HttpUtil.isTransferEncodingChunked(head) ? route.maxBodyBytes() : HttpUtil.getContentLength(head, 0);
    }

    boolean isLast() {
        return !HttpUtil.isKeepAlive(head);
    }

    /** False if the body is now too long. The buffer grows with the data, so a stated length alone takes no memory. */
    boolean append(ByteBuf part) {
        int added = part.readableBytes();
        if (added > reservedBytes - length) {
            return false;
        }
        if (length + added > body.length) {
            body = Arrays.copyOf(body, (int) Math.min(reservedBytes, 2L * (length + added)));
        }
        part.readBytes(body, length, added);
        length += added;
        return true;
    }

    Reply run() {
        Request request =
                new Request(parameters, query, head.headers().get("host", ""), ByteBuffer.wrap(body, 0, length));
        return run(() -> route.handler().apply(request));
    }

    /** Runs the handler, or the part of it that was deferred. */
    Reply run(Supplier<? extends Reply> handler) {
        try {
            Reply reply = handler.get();
            return reply instanceof Response response
                    ? response.unlessHeld(head.headers().get("if-none-match", ""))
                    : reply;
        } catch (HttpError e) {
            return e.response();
        } catch (OutOfMemoryError e) {
            LOG.warn("an HTTP request ran out of memory; give Java more, as in JAVA_OPTS=-Xmx4g");
            return Response.error(503, "the server has too little memory for this request");
        } catch (Throwable e) {
            // A host's handler may throw anything, and its client must still get an answer.
            LOG.error("internal error in an HTTP handler", e);
            return Response.error(500, "internal error; the server's log has the cause");
        }
    }
}
