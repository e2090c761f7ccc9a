package citadel.server.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;

/**
 * What a key accepts.
 *
 * @param expected completes the sentence "It must be ..."
 * @param convert from the TOML parser's value to ours, or to null if the value breaks the rule
 */
record Rule<T>(String expected, Function<Object, @Nullable T> convert) {
    static final Rule<Long> MEMORY = new Rule<>(
            "a whole number from 1048576 up",
            raw -> raw instanceof Long bytes && bytes >= 1 << 20 ? Math.min(bytes, 1L << 50) : null);

    static final Rule<Boolean> BOOLEAN = new Rule<>("true or false", raw -> raw instanceof Boolean flag ? flag : null);
    static final Rule<String> TEXT = text("text that is not blank", text -> text);
    static final Rule<Path> PATH = text("a path", Path::of);
    static final Rule<Path> PEM_PATH =
            text("the path of a PEM file", text -> text.contains("-----") ? null : Path.of(text));
    static final Rule<List<String>> NAMES = new Rule<>("a list of names", Rule::names);

    /** A string that is not blank and that {@code parse} makes something of. */
    static <T> Rule<T> text(String expected, Function<String, @Nullable T> parse) {
        return new Rule<>(expected, raw -> raw instanceof String text && !text.isBlank() ? parse.apply(text) : null);
    }

    /** One of some lower-case words, in any letter case. */
    static Rule<String> oneOf(String... words) {
        List<String> quoted = Arrays.stream(words).map(word -> '"' + word + '"').toList();
        return text(String.join(" or ", quoted), text -> {
            String word = text.toLowerCase(Locale.ROOT);
            return Arrays.asList(words).contains(word) ? word : null;
        });
    }

    static <E extends Enum<E>> Rule<E> oneOf(Class<E> type) {
        String[] words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return oneOf(words).map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)));
    }

    static Rule<Integer> integer(int min, int max) {
        return new Rule<>(
                "a whole number from " + min + " to " + max,
                raw -> raw instanceof Long number && number >= min && number <= max ? number.intValue() : null);
    }

    static Rule<Set<Integer>> integers(int min, int max) {
        Function<Object, @Nullable Integer> item = integer(min, max).convert();
        return new Rule<>(
                "a list of whole numbers from " + min + " to " + max,
                raw -> raw instanceof TomlArray array
                                && array.toList().stream().allMatch(each -> item.apply(each) != null)
                        ? array.toList().stream()
                                .map(each -> ((Long) each).intValue())
                                .collect(Collectors.toUnmodifiableSet())
                        : null);
    }

    /** A value beyond an int means "in effect no limit", and so does the largest int. */
    static Rule<Integer> atLeast(int min) {
        return new Rule<>(
                "a whole number from " + min + " up",
                raw -> raw instanceof Long number && number >= min ? (int) Math.min(number, Integer.MAX_VALUE) : null);
    }

    static Rule<Duration> milliseconds(int min) {
        return atLeast(min).map(Duration::ofMillis);
    }

    /** A finite number, written with or without a decimal point. */
    static Rule<Double> number(String range, DoublePredicate inRange) {
        return new Rule<>(
                "a number " + range,
                raw -> raw instanceof Number number
                                && Double.isFinite(number.doubleValue())
                                && inRange.test(number.doubleValue())
                        ? number.doubleValue()
                        : null);
    }

    /** For a key of the Rust Citadel of which only one value can be honoured. */
    static Rule<Boolean> only(String word, String reason) {
        return text('"' + word + "\": " + reason, text -> text.equalsIgnoreCase(word) ? true : null);
    }

    <U> Rule<U> map(Function<T, U> mapping) {
        return new Rule<>(expected, raw -> {
            T value = convert.apply(raw);
            return value == null ? null : mapping.apply(value);
        });
    }

    private static @Nullable List<String> names(Object raw) {
        if (!(raw instanceof TomlArray array)) {
            return null;
        }
        List<Object> items = array.toList();
        boolean allNames = items.stream().allMatch(item -> item instanceof String name && !name.isEmpty());
        return allNames ? items.stream().map(String.class::cast).toList() : null;
    }
}
