package citadel.server.logging;

import ch.qos.logback.classic.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which events are logged: a level, or a list such as {@code warn,citadel=trace} in the manner of Rust's tracing.
 *
 * @param text as the user wrote it
 * @param fallback for the loggers that no target covers
 * @param targets levels by logger name or package
 */
public record LogFilter(String text, Level fallback, Map<String, Level> targets) {
    public static final LogFilter DEFAULT = new LogFilter("info", Level.INFO, Map.of());

    private static final Pattern TARGET = Pattern.compile("[\\w.:-]+");

    public LogFilter {
        targets = Map.copyOf(targets);
    }

    /** Null if the text is not a filter. A bare word must be a level, so that a misspelt one is caught. */
    public static @Nullable LogFilter parse(String text) {
        Level fallback = Level.INFO;
        Map<String, Level> targets = new HashMap<>();
        for (String directive : text.split(",", -1)) {
            if (directive.isBlank()) {
                continue;
            }
            int equals = directive.indexOf('=');
            String word = directive.substring(equals + 1).strip();
            Level level = word.equalsIgnoreCase("warning") ? Level.WARN : Level.toLevel(word, null);
            if (level == null) {
                return null;
            }
            if (equals < 0) {
                fallback = level;
                continue;
            }
            String target = directive.substring(0, equals).strip();
            if (!TARGET.matcher(target).matches()) {
                return null;
            }
            targets.put(target.replace("::", "."), level);
        }
        return new LogFilter(text.strip(), fallback, targets);
    }
}
