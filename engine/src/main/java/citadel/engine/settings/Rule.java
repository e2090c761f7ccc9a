package citadel.engine.settings;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that a key accepts.
 *
 * @param expected completes the sentence "It must be ..."
 * @param convert takes a String, Boolean, Number, List or Map, and gives null if the value breaks the rule
 * @param secret true if no message may show the value
 */
public record Rule<T>(String expected, Function<Object, @Nullable T> convert, boolean secret) {
    public static final Rule<Long> MEMORY =
            wholeNumber("from 1048576 up", 1 << 20, Long.MAX_VALUE).map(bytes -> Math.min(bytes, 1L << 50));
    public static final Rule<Boolean> BOOLEAN =
            new Rule<>("true or false", raw -> raw instanceof Boolean flag ? flag : null);
    public static final Rule<String> TEXT = text("text that is not blank", text -> text);
    public static final Rule<List<String>> NAMES =
            list("a list of names", raw -> raw instanceof String name && !name.isEmpty() ? name : null);

    public Rule(String expected, Function<Object, @Nullable T> convert) {
        this(expected, convert, false);
    }

    /** A string that is not blank, and for which {@code parse} does not give null. */
    public static <T> Rule<T> text(String expected, Function<String, @Nullable T> parse) {
        return new Rule<>(expected, raw -> raw instanceof String text && !text.isBlank() ? parse.apply(text) : null);
    }

    public static Rule<String> matching(String expected, String regex) {
        Pattern pattern = Pattern.compile(regex);
        return text(expected, text -> pattern.matcher(text).matches() ? text : null);
    }

    /** One of some lower-case words, in any letter case. */
    public static Rule<String> oneOf(String... words) {
        List<String> quoted = Arrays.stream(words).map(word -> '"' + word + '"').toList();
        return text(String.join(" or ", quoted), text -> {
            String word = text.toLowerCase(Locale.ROOT);
            return Arrays.asList(words).contains(word) ? word : null;
        });
    }

    public static <E extends Enum<E>> Rule<E> oneOf(Class<E> type) {
        String[] words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return oneOf(words).map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)));
    }

    public static Rule<Integer> integer(int min, int max) {
        return wholeNumber("from " + min + " to " + max, min, max).map(Long::intValue);
    }

    /** A value too large for an int becomes the largest int, since both mean that there is no limit in practice. */
    public static Rule<Integer> atLeast(int min) {
        return wholeNumber("from " + min + " up", min, Long.MAX_VALUE)
                .map(number -> (int) Math.min(number, Integer.MAX_VALUE));
    }

    public static Rule<Duration> milliseconds(int min) {
        return atLeast(min).map(Duration::ofMillis);
    }

    /** A finite number, written with or without a decimal point. */
    public static Rule<Double> number(String range, DoublePredicate inRange) {
        return new Rule<>(
                "a number " + range,
                raw -> raw instanceof Number number
                                && Double.isFinite(number.doubleValue())
                                && inRange.test(number.doubleValue())
                        ? number.doubleValue()
                        : null);
    }

    /** A list in which {@code item} accepts every element. */
    public static <T> Rule<List<T>> list(String expected, Function<Object, @Nullable T> item) {
        return new Rule<>(expected, raw -> {
            if (!(raw instanceof List<?> given)) {
                return null;
            }
            List<T> items = given.stream().map(item).filter(Objects::nonNull).toList();
            return items.size() == given.size() ? items : null;
        });
    }

    /** The mapping may give null to refuse a value. */
    public <U> Rule<U> map(Function<T, @Nullable U> mapping) {
        return new Rule<>(
                expected,
                raw -> {
                    T value = convert.apply(raw);
                    return value == null ? null : mapping.apply(value);
                },
                secret);
    }

    /** For a secret, and for the path of a key file, because people paste the key itself in its place. */
    public Rule<T> hidden() {
        return new Rule<>(expected, convert, true);
    }

    private static Rule<Long> wholeNumber(String range, long min, long max) {
        return new Rule<>("a whole number " + range, raw -> {
            Long number = raw instanceof Long || raw instanceof Integer ? ((Number) raw).longValue() : null;
            return number != null && number >= min && number <= max ? number : null;
        });
    }
}
