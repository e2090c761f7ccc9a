package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A request for {@link Http}. It is immutable. A method that is given a bad value throws {@link ArgumentException},
 * whose message never quotes that value, since it may hold a secret.
 */
public final class WebRequest {
    public static final int MAX_URL_CHARS = 8 << 10;
    public static final int MAX_HEADERS = 64;

    /** For the names and values of all the headers together. */
    public static final int MAX_HEADER_BYTES = 16 << 10;

    public static final int MAX_BODY_BYTES = 1 << 20;

    /** It is shorter than {@link Scope#MAX_GUARD_WAIT}, so that a guard can still handle the failure. */
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

    public static final Duration MAX_TIMEOUT = Duration.ofSeconds(30);

    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]*");

    /** These say where a request goes, where it ends, or what becomes of its connection. */
    private static final Pattern SERVERS_HEADER =
            Pattern.compile("host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer"
                    + "|proxy-(authorization|connection)");

    private final String method;
    private final URI url;
    private final Map<String, String> headers;
    private final byte[] body;
    private final Duration timeout;

    private WebRequest(String method, URI url, Map<String, String> headers, byte[] body, Duration timeout) {
        this.method = method;
        this.url = url;
        this.headers = headers;
        this.body = body;
        this.timeout = timeout;
    }

    /**
     * A request with no headers and no body.
     *
     * @param method GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS, in any letter case
     * @param url begins with {@code http://} or {@code https://}, and is already percent-encoded
     */
    public static WebRequest of(String method, String url) {
        String known = method.toUpperCase(Locale.ROOT);
        if (!METHODS.contains(known)) {
            throw new ArgumentException("method", "the method must be one of " + String.join(", ", METHODS));
        }
        return new WebRequest(known, parse(url), Map.of(), new byte[0], DEFAULT_TIMEOUT);
    }

    public static WebRequest get(String url) {
        return of("GET", url);
    }

    /** A POST of text as UTF-8. Give its {@code Content-Type} with {@link #withHeader}. */
    public static WebRequest post(String url, String body) {
        return of("POST", url).withBody(body.getBytes(UTF_8));
    }

    /** Adds a header, or replaces the one of that name in any letter case. The value must be printable ASCII. */
    public WebRequest withHeader(String name, String value) {
        if (name.length() + (long) value.length() > MAX_HEADER_BYTES) {
            throw tooManyHeaders();
        }
        if (!HEADER_NAME.matcher(name).matches()) {
            throw new ArgumentException("name", "a header's name may have only letters, digits and signs such as -");
        }
        String key = name.toLowerCase(Locale.ROOT);
        if (SERVERS_HEADER.matcher(key).matches()) {
            throw new ArgumentException("name", "only the server may set the header " + key);
        }
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw new ArgumentException("value", "a header's value must be printable ASCII, on one line");
        }
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.put(key, value.strip());
        if (all.size() > MAX_HEADERS || WebResponse.lengthOf(all) > MAX_HEADER_BYTES) {
            throw tooManyHeaders();
        }
        return new WebRequest(method, url, Collections.unmodifiableMap(all), body, timeout);
    }

    /** Sets the body to a copy of the bytes. A GET or a HEAD has none. */
    public WebRequest withBody(byte[] bytes) {
        if (bytes.length > MAX_BODY_BYTES) {
            throw new ArgumentException("body", "a body may have " + MAX_BODY_BYTES + " bytes, not " + bytes.length);
        }
        if (bytes.length > 0 && (method.equals("GET") || method.equals("HEAD"))) {
            throw new ArgumentException("body", "a " + method + " request has no body");
        }
        return new WebRequest(method, url, headers, bytes.clone(), timeout);
    }

    /** Sets the time from the call to the last byte of the response, any wait in the queue included. */
    public WebRequest withTimeout(Duration limit) {
        if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(MAX_TIMEOUT) > 0) {
            throw new ArgumentException(
                    "timeout", "the timeout must be from 0.001 to " + MAX_TIMEOUT.toSeconds() + " seconds");
        }
        return new WebRequest(method, url, headers, body, limit);
    }

    /** In upper case. */
    public String method() {
        return method;
    }

    public URI url() {
        return url;
    }

    /** The names are in lower case. */
    public Map<String, String> headers() {
        return headers;
    }

    /** A copy of the body. */
    public byte[] body() {
        return body.clone();
    }

    /** The body, read as UTF-8. */
    public String text() {
        return new String(body, UTF_8);
    }

    public Duration timeout() {
        return timeout;
    }

    /** The size of the URL, the headers and the body together. */
    public int byteCount() {
        return url.toString().length() + WebResponse.lengthOf(headers) + body.length;
    }

    /** The method, the scheme, the host and the port. The rest may hold a secret. */
    @Override
    public String toString() {
        return method + " " + url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    private static URI parse(String text) {
        if (text.length() > MAX_URL_CHARS) {
            throw new ArgumentException("url", "a URL may have " + MAX_URL_CHARS + " characters");
        }
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw badUrl("is not valid at character " + (Math.max(0, e.getIndex()) + 1) + "; percent-encode its parts");
        }
        if (!text.chars().allMatch(c -> c < 0x80)) {
            throw badUrl("must be ASCII; percent-encode its parts");
        }
        if (!"http".equalsIgnoreCase(url.getScheme()) && !"https".equalsIgnoreCase(url.getScheme())) {
            throw badUrl("must begin with http:// or https://");
        }
        if (url.getHost() == null || url.getPort() == 0 || url.getPort() > 0xFFFF) {
            throw badUrl("needs a valid host and port; a host's name may have only letters, digits, dots and hyphens");
        }
        return url;
    }

    private static ArgumentException badUrl(String problem) {
        return new ArgumentException("url", "the URL " + problem);
    }

    private static ArgumentException tooManyHeaders() {
        return new ArgumentException(
                "value", "a request may have " + MAX_HEADERS + " headers, of " + MAX_HEADER_BYTES + " bytes in all");
    }
}
