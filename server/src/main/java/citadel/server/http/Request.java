package citadel.server.http;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a handler is given of a request that the guard has let through.
 *
 * @param parameters the decoded parts of the path that stand where the route has a name in braces
 * @param host the Host header, or "" if there is none
 * @param body backed by an array that is the handler's to keep
 */
public record Request(Map<String, String> parameters, Map<String, List<String>> query, String host, ByteBuffer body) {
    public String parameter(String name) {
        return Objects.requireNonNull(parameters.get(name), name);
    }

    /** The value of a key of the query string, which may be given at most once. */
    public @Nullable String option(String key) {
        List<String> values = query.getOrDefault(key, List.of());
        if (values.size() > 1) {
            throw new HttpError(400, key + " is given more than once");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    /** The value of a whole-number parameter, which must lie between its {@code minimum} and {@code maximum}. */
    public long number(Endpoint.Field field) {
        String text = parameters.containsKey(field.name()) ? parameter(field.name()) : option(field.name());
        if (text == null) {
            return keyword(field, "default", 0);
        }
        long least = keyword(field, "minimum", 0);
        long most = keyword(field, "maximum", Long.MAX_VALUE);
        long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
        if (value < least || value > most) {
            String range = "from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most);
            throw new HttpError(
                    400, field.name() + " must be a whole number " + range + ", not " + HttpError.quote(text));
        }
        return value;
    }

    private static long keyword(Endpoint.Field field, String keyword, long unset) {
        return ((Number) field.keywords().getOrDefault(keyword, unset)).longValue();
    }
}
