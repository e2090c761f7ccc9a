package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** An answer. Immutable, so one can be kept and sent to any number of clients, who then share its bytes. */
public final class Response implements Reply {
    public static final String JSON = "application/json";

    /** No other site may embed an answer, frame it or keep a handle on its window, and it runs nothing. */
    private static final Map<String, String> DEFAULT_HEADERS = Map.of(
            "cache-control", "no-store",
            "content-security-policy", "default-src 'none'; frame-ancestors 'none'",
            "cross-origin-opener-policy", "same-origin",
            "cross-origin-resource-policy", "same-origin",
            "referrer-policy", "same-origin",
            "x-content-type-options", "nosniff",
            "x-frame-options", "DENY");

    /**
     * Why a request failed.
     *
     * @param error the cause, and often the remedy
     */
    public record ErrorJson(String error) {}

    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    private Response(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** Takes ownership of the array. */
    public static Response of(int status, String contentType, byte[] body) {
        return new Response(status, Map.of("content-type", contentType), body);
    }

    public static Response of(int status, String contentType, String body) {
        return of(status, contentType, body.getBytes(UTF_8));
    }

    /** The body is anything that {@link Json} can write. */
    public static Response json(int status, Object body) {
        return of(status, JSON, Json.EXACT.write(body).json() + "\n");
    }

    public static Response error(int status, String message) {
        return json(status, new ErrorJson(message));
    }

    public static Response noContent() {
        return new Response(204, Map.of(), new byte[0]);
    }

    /** The header's name is in lower case. */
    public Response with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, Map.copyOf(more), body);
    }

    /** The same answer with a hash of its body as its ETag. A client may keep it, but asks before each use. */
    public Response tagged() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(body);
            return with("etag", '"' + Base64.getEncoder().encodeToString(hash) + '"')
                    .with("cache-control", "private, no-cache");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** A 304 in place of this answer, if the client's If-None-Match header says that it has it. */
    Response unlessHeld(String ifNoneMatch) {
        String tag = headers.get("etag");
        boolean held = tag != null && (ifNoneMatch.contains(tag) || ifNoneMatch.equals("*"));
        return held ? new Response(304, headers, new byte[0]) : this;
    }

    byte[] body() {
        return body;
    }

    HttpResponse head() {
        HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status));
        DEFAULT_HEADERS.forEach(head.headers()::set);
        headers.forEach(head.headers()::set);
        if (status == 503) {
            head.headers().set("retry-after", "1");
        }
        if (status != 204 && status != 304) {
            HttpUtil.setContentLength(head, body.length);
        }
        return head;
    }
}
