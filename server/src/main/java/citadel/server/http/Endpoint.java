package citadel.server.http;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of an HTTP route. OpenAPI and the HTTP reference are generated from it.
 *
 * <p>A <em>schema</em> is a class, a {@link Shape}, or a map of JSON Schema keywords that may hold further schemas. A
 * record class is described by its components and their Javadoc.
 *
 * @param id the name that generated clients give to the operation
 * @param summary one sentence, in Markdown
 * @param parameters those that the path names in braces, and those of the query string
 * @param isStrict true to refuse a query string with any other key, since a typo would silently give the default
 * @param needsToken true if the route is closed while the server has no token, even on loopback
 */
public record Endpoint(
        String method,
        String path,
        String id,
        String summary,
        List<Field> parameters,
        boolean isStrict,
        boolean needsToken,
        @Nullable Content body,
        Map<Integer, Outcome> outcomes) {

    /**
     * A parameter, or a member of a JSON object.
     *
     * @param keywords further JSON Schema keywords, such as {@code minimum}. {@code nullable} also allows null.
     */
    public record Field(
            String name, Object schema, boolean required, String description, Map<String, Object> keywords) {
        public static Field required(String name, Object schema, String description) {
            return new Field(name, schema, true, description, Map.of());
        }

        public static Field optional(String name, Object schema, String description) {
            return new Field(name, schema, false, description, Map.of());
        }

        public Field with(String keyword, Object value) {
            return new Field(name, schema, required, description, plus(keywords, keyword, value));
        }
    }

    /** A JSON object that has these fields and no others. */
    public record Shape(String name, List<Field> fields) {
        public Shape(String name, Field... fields) {
            this(name, List.of(fields));
        }
    }

    /** The body of a request or an answer. The schema is null for a file. */
    public record Content(String mediaType, @Nullable Object schema) {}

    /** What one status means. The content is null if the answer has no body. */
    public record Outcome(String description, @Nullable Content content) {}

    /** The route is written as in {@code GET /v1/maps/{map}}. */
    public static Endpoint of(String route, String id, String summary, Field... parameters) {
        String[] parts = route.split(" ", 2);
        return new Endpoint(parts[0], parts[1], id, summary, List.of(parameters), false, false, null, Map.of());
    }

    public Endpoint strict() {
        return new Endpoint(method, path, id, summary, parameters, true, needsToken, body, outcomes);
    }

    Endpoint withToken() {
        return new Endpoint(method, path, id, summary, parameters, isStrict, true, body, outcomes);
    }

    public Endpoint takesAnyJson() {
        return takes(Response.JSON, Map.of());
    }

    public Endpoint takes(Shape json) {
        return takes(Response.JSON, json);
    }

    public Endpoint takes(String mediaType, Object schema) {
        return new Endpoint(
                method, path, id, summary, parameters, isStrict, needsToken, new Content(mediaType, schema), outcomes);
    }

    /** Declares an answer in JSON. */
    public Endpoint answers(int status, Object schema, String description) {
        return with(status, description, new Content(Response.JSON, schema));
    }

    /** Declares a 200 that is not JSON. */
    public Endpoint sends(String mediaType, String description) {
        return with(200, description, new Content(mediaType, null));
    }

    /** Declares that the answer is {@linkplain Response#tagged tagged}. */
    public Endpoint tagged() {
        return with(304, "The `ETag` in `If-None-Match` is still current.", null);
    }

    /** Declares an {@link HttpError} that is particular to this route. */
    public Endpoint fails(int status, String cause) {
        return answers(status, Response.ErrorJson.class, cause);
    }

    public Endpoint with(int status, String description, @Nullable Content content) {
        Map<Integer, Outcome> more = plus(outcomes, status, new Outcome(description, content));
        return new Endpoint(method, path, id, summary, parameters, isStrict, needsToken, body, more);
    }

    /** Applies {@link #isStrict}. */
    Request check(Request request) {
        List<String> keys = parameters.stream()
                .map(Field::name)
                .filter(name -> !request.parameters().containsKey(name))
                .toList();
        for (String key : request.query().keySet()) {
            if (isStrict && !keys.contains(key)) {
                throw new HttpError(
                        400,
                        "unknown parameter " + HttpError.quote(key) + "; this path takes "
                                + (keys.isEmpty() ? "none" : String.join(", ", keys)));
            }
        }
        return request;
    }

    private static <K, V> Map<K, V> plus(Map<K, V> map, K key, V value) {
        Map<K, V> more = new TreeMap<>(map);
        more.put(key, value);
        return Collections.unmodifiableMap(more);
    }
}
