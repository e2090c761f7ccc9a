package citadel.server.logging;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events are logged: a level, or a list such as {@code warn,citadel=trace} as in Rust's tracing.
 * Only the command line applies it. A program that embeds the server configures its own SLF4J backend.
 *
 * @param text as the user wrote it
 * @param fallback for the loggers that no target covers
 * @param targets levels by logger name or package
 */
public record LogFilter(String text, Level fallback, Map<String, Level> targets) {
    public static final LogFilter DEFAULT = new LogFilter("info", Level.INFO, Map.of());

    private static final Pattern TARGET = Pattern.compile("[\\w.:-]+");

    /** SLF4J's levels, and one that logs nothing. */
    public enum Level {
        OFF,
        ERROR,
        WARN,
        INFO,
        DEBUG,
        TRACE;

        private static @Nullable Level named(String word) {
            String name = word.equalsIgnoreCase("warning") ? "warn" : word.equalsIgnoreCase("all") ? "trace" : word;
            return Stream.of(values())
                    .filter(level -> level.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(null);
        }
    }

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
            Level level = Level.named(word);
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
