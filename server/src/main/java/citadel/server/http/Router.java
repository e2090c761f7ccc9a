package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the handler for a method and a path. Fill it before the listener is given it.
 *
 * <p>In a path, {@code {name}} stands for one segment, and a last {@code {*name}} for all the rest. Handlers run several
 * at a time, and may throw {@link HttpError}. A handler for GET answers HEAD too.
 */
public final class Router {
    /** The limit on a request's body, unless its route states another. */
    public static final int MAX_BODY_BYTES = 64 * 1024;

    /** The console serves this, so a server without one does not. */
    private static final String OPENAPI = "/v1/openapi.json";

    /**
     * One method and path that the HTTP port answers.
     *
     * @param pattern the path, split at its slashes
     * @param entrance whether a link on another site may open it
     * @param needsToken as {@link Endpoint#needsToken}
     */
    record Route(
            String method,
            List<String> pattern,
            Workload workload,
            int maxBodyBytes,
            boolean entrance,
            boolean needsToken,
            Function<Request, ? extends Reply> handler) {
        static List<String> split(String path) {
            return List.of(path.split("/", -1));
        }

        /**
         * The path's parameters, or null if it is not this route's.
         *
         * @throws IllegalArgumentException if one has a bad percent escape
         */
        @Nullable
        Map<String, String> match(List<String> path) {
            int last = pattern.size() - 1;
            boolean takesTheRest = pattern.get(last).startsWith("{*");
            if (takesTheRest ? path.size() < pattern.size() : path.size() != pattern.size()) {
                return null;
            }
            Map<String, String> parameters = new HashMap<>();
            for (int i = 0; i <= last; i++) {
                String part = pattern.get(i);
                if (part.startsWith("{")) {
                    String raw = i == last ? String.join("/", path.subList(i, path.size())) : path.get(i);
                    // A plus stands for a space only in a query string.
                    parameters.put(part.replaceAll("[{*}]", ""), URLDecoder.decode(raw.replace("+", "%2B"), UTF_8));
                } else if (!part.equals(path.get(i))) {
                    return null;
                }
            }
            return parameters;
        }
    }

    record Match(Route route, Map<String, String> parameters) {}

    private final List<Route> routes = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final boolean starting;

    public Router() {
        this(false);
    }

    private Router(boolean starting) {
        this.starting = starting;
    }

    /** A router for a server that is starting. It answers 503 to a path that it does not know, since that may come. */
    public static Router whileStarting() {
        return new Router(true);
    }

    /** Adds a route that OpenAPI describes. */
    public Router add(Endpoint endpoint, Workload workload, Function<Request, Response> handler) {
        return add(endpoint, workload, MAX_BODY_BYTES, handler);
    }

    public Router add(Endpoint endpoint, Workload workload, int maxBodyBytes, Function<Request, Response> handler) {
        endpoints.add(endpoint);
        return add(endpoint.method(), endpoint.path(), workload, maxBodyBytes, handler.compose(endpoint::check));
    }

    /** Adds a route that changes the game or shows players' data. It is closed unless the server has a token. */
    public Router addAdmin(Endpoint endpoint, int maxBodyBytes, Function<Request, Reply> handler) {
        endpoints.add(endpoint.withToken());
        List<String> pattern = Route.split(endpoint.path());
        routes.add(new Route(
                endpoint.method(),
                pattern,
                Workload.ADMIN,
                maxBodyBytes,
                false,
                true,
                handler.compose(endpoint::check)));
        return this;
    }

    /** Adds a route of {@link Workload#QUERY} that has no description, such as one of a host's own. */
    public Router add(String method, String path, Function<Request, Response> handler) {
        return add(method, path, Workload.QUERY, handler);
    }

    public Router add(String method, String path, Workload workload, Function<Request, Response> handler) {
        return add(method, path, workload, MAX_BODY_BYTES, handler);
    }

    public Router add(
            String method, String path, Workload workload, int maxBodyBytes, Function<Request, Response> handler) {
        routes.add(new Route(method, Route.split(path), workload, maxBodyBytes, false, false, handler));
        return this;
    }

    /**
     * Adds a page that a link on another site may open. Every other route refuses requests that come from another site.
     * The path has no parameters.
     */
    public Router addEntrance(String path, Function<Request, Response> handler) {
        routes.add(new Route("GET", Route.split(path), Workload.LIGHT, MAX_BODY_BYTES, true, false, handler));
        return this;
    }

    /** The routes that have a description, in the order in which they were added. */
    public List<Endpoint> endpoints() {
        return List.copyOf(endpoints);
    }

    /** Each route as in {@code GET /v1/maps/{map}}. */
    public List<String> list() {
        return routes.stream()
                .map(route -> route.method() + " " + String.join("/", route.pattern()))
                .toList();
    }

    boolean isEntrance(String rawPath) {
        List<String> path = Route.split(rawPath);
        return routes.stream()
                .anyMatch(route -> route.entrance() && route.pattern().equals(path));
    }

    /**
     * Where no route fits, the match is one whose handler answers 404 or 405.
     *
     * @throws HttpError with status 503, if the server is starting and no route has the path
     */
    Match find(String method, String rawPath) {
        List<String> path = Route.split(rawPath);
        List<String> allowed = new ArrayList<>();
        for (Route route : routes) {
            Map<String, String> parameters = route.match(path);
            if (parameters != null) {
                if (route.method().equals(method.equals("HEAD") ? "GET" : method)) {
                    return new Match(route, parameters);
                }
                allowed.add(route.method().equals("GET") ? "GET, HEAD" : route.method());
            }
        }
        if (starting && allowed.isEmpty()) {
            throw new HttpError(503, "the server is still starting, or its maps are still loading; try again");
        }
        String methods = String.join(", ", allowed);
        Response refusal = allowed.isEmpty()
                ? Response.error(
                        404,
                        "no such path; try /health"
                                + (list().contains("GET " + OPENAPI) ? ", or " + OPENAPI + " for a list" : ""))
                : Response.error(405, rawPath + " takes only " + methods).with("allow", methods);
        return new Match(
                new Route(method, path, Workload.LIGHT, MAX_BODY_BYTES, false, false, request -> refusal), Map.of());
    }
}
