package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The response to a {@link WebRequest}. It is immutable. A test makes one to stand in for a backend. */
public final class WebResponse {
    /** The most that the server accepts from a backend, for the names and values of all the headers together. */
    public static final int MAX_HEADER_BYTES = 64 << 10;

    /** The largest body that the server accepts from a backend. */
    public static final int MAX_BODY_BYTES = 1 << 20;

    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    private WebResponse(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** A response with copies of the headers and the body. */
    public static WebResponse of(int status, Map<String, String> headers, byte[] body) {
        Map<String, String> lowerCase = new TreeMap<>();
        headers.forEach((name, value) -> lowerCase.merge(name.toLowerCase(Locale.ROOT), value, (a, b) -> a + ", " + b));
        return new WebResponse(status, Collections.unmodifiableMap(lowerCase), body.clone());
    }

    /** A response with no headers, and the text as UTF-8. */
    public static WebResponse of(int status, String body) {
        return of(status, Map.of(), body.getBytes(UTF_8));
    }

    public int status() {
        return status;
    }

    /** The names are in lower case. The values of a header that came more than once are joined by {@code ", "}. */
    public Map<String, String> headers() {
        return headers;
    }

    /** A copy of the body's bytes, as they came. */
    public byte[] body() {
        return body.clone();
    }

    /** The body, read as UTF-8. */
    public String text() {
        return new String(body, UTF_8);
    }

    /** Whether the headers and the body are within the limits above. */
    public boolean isWithinLimits() {
        return body.length <= MAX_BODY_BYTES && lengthOf(headers) <= MAX_HEADER_BYTES;
    }

    @Override
    public String toString() {
        return "status " + status + ", " + body.length + " bytes";
    }

    static int lengthOf(Map<String, String> headers) {
        return headers.entrySet().stream()
                .mapToInt(header -> header.getKey().length() + header.getValue().length())
                .sum();
    }
}
