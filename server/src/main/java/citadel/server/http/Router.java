package citadel.server.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Which handler answers which method and path. Fill it before the listener starts.
 *
 * <p>In a path, {@code {name}} stands for one segment, and a last {@code {*name}} for all the rest. Handlers run several
 * at a time, and may throw {@link HttpError}. One for GET answers HEAD too.
 */
public final class Router {
    /** Where a link on another site may lead. */
    public static final Set<String> ENTRANCES = Set.of("/", "/play", "/play/");

    /** Unless a route says otherwise. */
    public static final int MAX_BODY_BYTES = 64 * 1024;

    record Match(Route route, Map<String, String> parameters) {}

    private final List<Route> routes = new ArrayList<>();

    /** A route in {@link Lane#QUERY}. */
    public Router add(String method, String path, Function<Request, Response> handler) {
        return add(method, path, Lane.QUERY, handler);
    }

    public Router add(String method, String path, Lane lane, Function<Request, Response> handler) {
        return add(method, path, lane, MAX_BODY_BYTES, handler);
    }

    public Router add(String method, String path, Lane lane, int maxBodyBytes, Function<Request, Response> handler) {
        routes.add(new Route(method, Route.split(path), lane, maxBodyBytes, handler));
        return this;
    }

    /** Each route as in {@code GET /v1/maps/{map}}. */
    public List<String> list() {
        return routes.stream()
                .map(route -> route.method() + " " + String.join("/", route.pattern()))
                .toList();
    }

    /** Where no route fits, the match is one whose handler says so. */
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
        String methods = String.join(", ", allowed);
        Response refusal = allowed.isEmpty()
                ? Response.error(404, "no such path; try /health, or /v1/openapi.json for a list")
                : Response.error(405, rawPath + " takes only " + methods).with("allow", methods);
        return new Match(new Route(method, path, Lane.LIGHT, MAX_BODY_BYTES, request -> refusal), Map.of());
    }
}
