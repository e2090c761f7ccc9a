package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves the console, the page /play and three.js from the jar. Safe on any thread. */
public final class Pages {
    private static final String WEB = "/citadel/web/";
    private static final String THREE = "/META-INF/resources/webjars/three/0.181.1/";
    /** The one inline script that a page may have. */
    private static final String IMPORT_MAP = "{\"imports\":{\"three\":\"/vendor/three/build/three.module.min.js\","
            + "\"three/addons/\":\"/vendor/three/examples/jsm/\"}}";

    private static final String POLICY = "default-src 'none'; script-src 'self' 'sha256-"
            + sha256(IMPORT_MAP) + "'; style-src 'self'; img-src 'self' data:; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
    /** No part of a path is empty or starts with a dot, so none leads out of its folder. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w-][\\w.-]*");

    private static final Pattern NAMED_HOST = Pattern.compile("([\\w.-]+)(:\\d+)?");
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127\\.0\\.0\\.1)(:\\d+)?");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "json", Response.JSON,
            "svg", "image/svg+xml",
            "png", "image/png");

    /**
     * The port that game clients connect to.
     *
     * @param proxied true if a proxy ends TLS for HTTP and this port has none. A page that came through the proxy then
     *     connects to `/ws` at its own address, and not to the port.
     */
    public record WebSocket(int port, boolean tls, boolean proxied) {}

    private final Map<String, Response> files = new ConcurrentHashMap<>();
    private final @Nullable WebSocket game;

    /** The port is null if it is not open. */
    public Pages(@Nullable WebSocket game) {
        this.game = game;
    }

    public void addTo(Router router) {
        for (String entrance : List.of("/", "/play", "/play/")) {
            String file = entrance.equals("/") ? "console/index.html" : "play/index.html";
            router.addEntrance(entrance, request -> page(file, request));
        }
        router.add("GET", "/web/{*file}", Workload.LIGHT, request -> file(WEB, request.parameter("file")))
                .add("GET", "/vendor/three/{*file}", Workload.LIGHT, request -> file(THREE, request.parameter("file")))
                // Browsers ask for this by themselves, and log an error if it is missing.
                .add("GET", "/favicon.ico", Workload.LIGHT, request -> Response.noContent());
    }

    private Response page(String name, Request request) {
        return file(WEB, name).with("content-security-policy", POLICY + socketSource(request));
    }

    /** What a page may connect to besides {@code 'self'}, which includes a WebSocket at the page's own address. */
    private String socketSource(Request request) {
        // A page that is opened on the server's own machine, or through a tunnel, has not come through the proxy.
        if (game == null || (game.proxied() && !LOOPBACK.matcher(request.host()).matches())) {
            return "";
        }
        // A content security policy cannot name an IPv6 address, so any host is allowed then.
        Matcher host = NAMED_HOST.matcher(request.host());
        return (game.tls() ? " wss://" : " ws://") + (host.matches() ? host.group(1) : "*") + ":" + game.port();
    }

    private Response file(String folder, String name) {
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        Response file = type != null && Stream.of(name.split("/", -1)).allMatch(PLAIN_NAME.asMatchPredicate())
                ? files.computeIfAbsent(folder + name, resource -> read(resource, type))
                : null;
        if (file == null) {
            throw new HttpError(404, "no such file");
        }
        return file;
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** A file of the jar, with its ETag, or null if there is none. */
    static @Nullable Response read(String resource, String contentType) {
        try (InputStream in = Pages.class.getResourceAsStream(resource)) {
            return in == null
                    ? null
                    : Response.of(200, contentType, in.readAllBytes()).tagged();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
