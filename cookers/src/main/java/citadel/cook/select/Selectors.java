package citadel.cook.select;

import citadel.cook.format.CookOptions;
import citadel.io.Messages;
import citadel.map.MapException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code solid} and {@code passable} settings of one cook. A selector is {@code name}, {@code name=value} or a
 * class, or several of those joined by {@code &&}. Not thread-safe, as it remembers which selectors have matched.
 */
public final class Selectors {
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "0");

    /** A tile or an object. The names that it is asked for are {@link #fold folded}. */
    public interface Target {
        /** The values that it has under the name of a property; empty if it has none. */
        List<String> values(String name);

        boolean hasClass(String name);
    }

    /** A target whose properties have one value each, or null if they are not set. */
    public record Fields(Predicate<String> isClass, Function<String, @Nullable String> property) implements Target {
        @Override
        public List<String> values(String name) {
            return Stream.ofNullable(property.apply(name)).toList();
        }

        @Override
        public boolean hasClass(String name) {
            return isClass.test(name);
        }
    }

    /** A term with no value matches a class, or a property that is not false. */
    private record Term(String name, @Nullable String value) {
        boolean matches(Target target) {
            return value == null
                    ? target.hasClass(name)
                            || target.values(name).stream()
                                    .anyMatch(text -> truth(text).orElse(true))
                    : target.values(name).stream().anyMatch(text -> fold(text).equals(value));
        }
    }

    private record Selector(boolean solid, String text, List<Term> terms) {}

    private final List<Selector> selectors = new ArrayList<>();
    private final Set<Selector> matched = new HashSet<>();
    private final Set<String> names = new HashSet<>();

    public Selectors(CookOptions options) throws MapException {
        for (String text : options.solid()) {
            add(true, text);
        }
        for (String text : options.passable()) {
            add(false, text);
        }
    }

    /** The form in which text is compared: letter case, spaces around it and the encoding of accents do not count. */
    public static String fold(String text) {
        return Normalizer.normalize(text.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** The Boolean that a value spells, if it spells one. */
    public static Optional<Boolean> truth(String text) {
        String word = fold(text);
        return TRUE.contains(word) || FALSE.contains(word) ? Optional.of(TRUE.contains(word)) : Optional.empty();
    }

    /** A line for the {@code [cook]} table that a user can copy, such as {@code solid = ["wall"]}. */
    public static String setting(String key, List<String> values) {
        return values.stream()
                .map(value -> Messages.quote(value.replace("\\", "\\\\").replace("\"", "\\\"")))
                .collect(Collectors.joining(", ", key + " = [", "]"));
    }

    /** The keys of {@code [cook]} that are still unset. TOML allows a key once, so advice on any other is an addition. */
    public static Set<String> unsetKeys(CookOptions options) {
        Map<String, List<String>> lists = new HashMap<>(
                Map.of("solid", options.solid(), "passable", options.passable(), "layers", options.layers()));
        lists.values().removeIf(list -> !list.isEmpty());
        return lists.keySet();
    }

    /** True for solid, false for passable, which wins, and nothing if neither setting selects it. */
    public Optional<Boolean> select(Target target) {
        Optional<Boolean> solid = Optional.empty();
        for (Selector selector : selectors) {
            if (selector.terms.stream().allMatch(term -> term.matches(target))) {
                matched.add(selector);
                solid = Optional.of(selector.solid);
            }
        }
        return solid;
    }

    /** Whether any selector asks about this property. */
    public boolean mentions(String name) {
        return names.contains(fold(name));
    }

    /** A warning for each selector that has matched nothing. It is no error, as a game's maps may share one list. */
    public List<String> unmatched() {
        return selectors.stream()
                .filter(selector -> !matched.contains(selector))
                .map(selector -> setting(key(selector.solid), List.of(selector.text))
                        + " selects nothing in this map; correct it or remove it")
                .distinct()
                .toList();
    }

    private void add(boolean solid, String text) throws MapException {
        List<Term> terms = new ArrayList<>();
        for (String term : text.split("&&", -1)) {
            int equals = term.indexOf('=');
            String name = fold(equals < 0 ? term : term.substring(0, equals));
            if (name.isEmpty()) {
                throw new MapException(
                        setting(key(solid), List.of(text)) + " lacks a name; write it as name, name=value or a class");
            }
            names.add(name);
            terms.add(new Term(name, equals < 0 ? null : fold(term.substring(equals + 1))));
        }
        selectors.add(new Selector(solid, text, terms));
    }

    private static String key(boolean solid) {
        return solid ? "solid" : "passable";
    }
}
