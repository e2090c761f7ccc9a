package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One method and path that the HTTP port answers.
 *
 * @param pattern the path, split at its slashes
 * @param entrance whether a link on another site may open it
 */
record Route(
        String method,
        List<String> pattern,
        Workload workload,
        int maxBodyBytes,
        boolean entrance,
        Function<Request, Response> handler) {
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
