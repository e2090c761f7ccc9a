package citadel.engine.settings;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the value of each key of a settings file. A call of {@link #get} or {@link #find} is the one declaration of a
 * key: the list of known keys and the reference pages are made from those calls. So a reader must ask for all its keys
 * every time, whatever their values are.
 */
public interface SettingsSource {
    /**
     * One key.
     *
     * @param name dotted, from the top of the file
     * @param fallback the default, as it would be written in the file; null if there is none
     * @param help Markdown, with links that start from docs/reference
     */
    record Key<T>(String name, @Nullable Object fallback, Rule<T> rule, String help) {}

    /** The value that was given, or null if there is no valid one. */
    <T> @Nullable T lookUp(Key<T> key);

    /** Declares a key with a default. */
    default <T> T get(String name, Object fallback, Rule<T> rule, String help) {
        T value = lookUp(new Key<>(name, fallback, rule, help));
        return value != null ? value : Objects.requireNonNull(rule.convert().apply(fallback), name);
    }

    /** Declares a key with no default. */
    default <T> @Nullable T find(String name, Rule<T> rule, String help) {
        return lookUp(new Key<>(name, null, rule, help));
    }

    /** Declares a key with no default that could be written in the file. The help should say what unset means. */
    default <T> T findOr(String name, T unset, Rule<T> rule, String help) {
        return Objects.requireNonNullElse(find(name, rule, help), unset);
    }
}
