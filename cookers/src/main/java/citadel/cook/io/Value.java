package citadel.cook.io;

import citadel.io.Messages;
import citadel.map.MapException;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value in a parsed file, which may be absent. Its type is checked when it is read, and an error gives its place.
 *
 * <p>It is a view of a tree of plain objects: {@code String}, {@code Number}, {@code Boolean}, {@code List},
 * {@code Map} with string keys, arrays of primitives, and null, which counts as absent. A parser wraps any of them in
 * a {@link Node} to give it a line or a tag. An absent value reads as an empty list or an empty map.
 */
public final class Value {
    private static final int MAX_NAME_CHARS = 1000;
    private static final int MAX_STEPS_SHOWN = 8;
    private static final Pattern PLAIN_KEY = Pattern.compile("[\\w/:-]{1,60}");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    /**
     * What the values of one file share.
     *
     * @param file starts each message; empty for the level itself, or if the caller adds the name
     * @param remedy ends the message about a value of the wrong type, such as "export the level again"
     * @param untyped whether text may spell a number or a Boolean, as in XML and YAML
     */
    public record Source(String file, String remedy, boolean untyped) {}

    /**
     * A parsed value with its tag and position.
     *
     * @param tag a YAML tag, a RON variant or a Godot type; empty if it has none
     * @param line from 1; with 0, messages give the line of the value that holds it
     * @param column from 1, or 0 if it is not known
     */
    public record Node(@Nullable Object content, String tag, int line, int column) {}

    private record Label(String text) {}

    private final Source source;
    private final @Nullable Value parent;

    /** How the parent leads here: a key, an index or a {@link Label}. */
    private final Object step;

    private final @Nullable Node node;
    private final @Nullable Object content;

    private Value(Source source, @Nullable Value parent, Object step, @Nullable Object tree) {
        this.source = source;
        this.parent = parent;
        this.step = step;
        this.node = tree instanceof Node wrapped ? wrapped : null;
        this.content = node == null ? tree : node.content;
    }

    /** The root of a tree, which is not copied. */
    public static Value of(@Nullable Object tree, Source source) {
        return new Value(source, null, new Label(""), tree);
    }

    /** The same value, which messages call {@code label} in place of its path. The caller quotes a user's text. */
    public Value called(String label) {
        return new Value(source, parent, new Label(label), node == null ? content : node);
    }

    /** The same value with a name after its path, as in {@code nodes[3] "Wall"}, unless the name is empty. */
    public Value named(String name) {
        return name.isEmpty() ? this : called(path() + " " + Messages.quote(name));
    }

    public boolean isPresent() {
        return content != null;
    }

    /** Empty if it has none. */
    public String tag() {
        return node == null ? "" : node.tag;
    }

    /** Its own line or that of the nearest value that holds it; 0 if the parser gave none. */
    public int line() {
        Node located = located();
        return located == null ? 0 : located.line;
    }

    /** As the parser gave it, for a caller that takes several types. Members may be {@link Node}s. */
    public @Nullable Object content() {
        return content;
    }

    public boolean isMap() {
        return content instanceof Map;
    }

    public boolean isList() {
        return content instanceof List || (content != null && content.getClass().isArray());
    }

    /** This value, which must be present. */
    public Value required() throws MapException {
        if (content == null) {
            throw invalid("is missing");
        }
        return this;
    }

    /** Whether this is a map in which the key has a value. */
    public boolean has(String key) {
        return content instanceof Map<?, ?> map && new Value(source, this, key, map.get(key)).isPresent();
    }

    public Value get(String key) throws MapException {
        return new Value(source, this, key, map().get(key));
    }

    /** In the order of the map. */
    public List<String> keys() throws MapException {
        return map().keySet().stream().map(String::valueOf).toList();
    }

    /** The length of a list. */
    public int size() throws MapException {
        if (content != null && !isList()) {
            throw expected("a list");
        }
        return length();
    }

    /** Absent if the list has no such index. */
    public Value get(int index) throws MapException {
        return size() > index && index >= 0 ? item(index) : new Value(source, this, index, null);
    }

    /** A view of a list, which takes no memory for each item. */
    public List<Value> items() throws MapException {
        int size = size();
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                return item(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    public String text() throws MapException {
        return as(String.class, "text");
    }

    /** The text, or the fallback if the value is absent. A value of the wrong type is still an error. */
    public String text(String fallback) throws MapException {
        return content == null ? fallback : text();
    }

    /** Text that names something, and so is repeated in maps and messages. */
    public String name() throws MapException {
        if (text().length() > MAX_NAME_CHARS) {
            throw error("is longer than the limit of " + MAX_NAME_CHARS + " characters; shorten it");
        }
        return text();
    }

    /** A list of texts. */
    public List<String> texts() throws MapException {
        List<String> texts = new ArrayList<>();
        for (Value item : items()) {
            texts.add(item.text());
        }
        return texts;
    }

    /** As a marker's property: a Boolean, a finite Double or text with no tag. Null for anything else. */
    public @Nullable Object plain() {
        if (content instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
        }
        return tag().isEmpty() && (content instanceof String || content instanceof Boolean) ? content : null;
    }

    /** Text, a number or a Boolean as text. Empty for anything else. */
    public String asText() {
        return content instanceof String || content instanceof Number || content instanceof Boolean
                ? content.toString()
                : "";
    }

    /** An untyped file may also write 1 and 0. */
    public boolean flag() throws MapException {
        String word = source.untyped ? asText().strip() : "";
        if (word.equalsIgnoreCase("true") || word.equals("1")) {
            return true;
        }
        return !word.equalsIgnoreCase("false") && !word.equals("0") && as(Boolean.class, "true or false");
    }

    public boolean flag(boolean fallback) throws MapException {
        return content == null ? fallback : flag();
    }

    /** Always finite. */
    public double number() throws MapException {
        double number = numberOrNaN();
        if (!Double.isFinite(number)) {
            throw expected("a finite number");
        }
        return number;
    }

    public double number(double fallback) throws MapException {
        return content == null ? fallback : number();
    }

    /** Both limits are allowed. A number such as 2.0 is whole. */
    public long whole(long min, long max) throws MapException {
        double number = numberOrNaN();
        // Text with more digits than a double holds would be rounded.
        double limit = content instanceof String ? 0x1p53 : 0x1p63;
        boolean isWhole = content instanceof Long || (number == Math.rint(number) && Math.abs(number) < limit);
        long whole = content instanceof Long exact ? exact : (long) number;
        if (!isWhole || whole < min || whole > max) {
            throw expected("a whole number from " + min + " to " + max);
        }
        return whole;
    }

    public int integer(int min, int max) throws MapException {
        return (int) whole(min, max);
    }

    public int integer(int min, int max, int fallback) throws MapException {
        return content == null ? fallback : integer(min, max);
    }

    /** A list of whole numbers. A packed array is returned itself, and must not be changed. */
    public int[] integers(int min, int max) throws MapException {
        int[] values = content instanceof int[] packed ? packed : new int[size()];
        for (int i = 0; i < values.length; i++) {
            if (!(content instanceof int[]) || values[i] < min || values[i] > max) {
                values[i] = item(i).integer(min, max);
            }
        }
        return values;
    }

    /** A list of finite numbers. */
    public double[] numbers() throws MapException {
        double[] values = new double[size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = item(i).number();
        }
        return values;
    }

    /** A list of exactly {@code count} finite numbers. */
    public double[] numbers(int count) throws MapException {
        if (length() != count) {
            throw expected("a list of " + count + " numbers");
        }
        return numbers();
    }

    /** A list of as many finite numbers as its fallback has. */
    public double[] vector(double... fallback) throws MapException {
        return content == null ? fallback : numbers(fallback.length);
    }

    /**
     * A list of finite numbers in groups of {@code width}, such as 3 for points. A packed array is returned itself, and
     * must not be changed.
     */
    public float[] floats(int width) throws MapException {
        float[] values = content instanceof float[] packed ? packed : new float[size()];
        if (values.length % width != 0) {
            throw invalid("has " + values.length + " numbers, not a multiple of " + width);
        }
        for (int i = 0; i < values.length; i++) {
            if (!(content instanceof float[])) {
                values[i] = (float) item(i).numberOrNaN();
            }
            if (!Float.isFinite(values[i])) {
                throw item(i).expected("a finite number of 32 bits");
            }
        }
        return values;
    }

    /** Content of any class, such as {@code byte[]} or one of the parser's own. {@code what} names it in an error. */
    public <T> T as(Class<T> type, String what) throws MapException {
        if (!type.isInstance(content)) {
            throw expected(what);
        }
        return type.cast(content);
    }

    /** This value, which must have the tag. */
    public Value tagged(String tag) throws MapException {
        if (!tag().equals(tag)) {
            throw expected("of the type " + tag);
        }
        return this;
    }

    /** Says what the value is, what it must be, and the file's remedy. */
    public MapException expected(String what) {
        return invalid("is " + found() + ", but must be " + what);
    }

    /** An error that continues from the value's path, as in "is negative". The file's remedy is added. */
    public MapException invalid(String predicate) {
        return error(source.remedy.isEmpty() ? predicate : predicate + "; " + source.remedy);
    }

    /** An error that continues from the value's path and has its own remedy, as in "is negative; make it 0 or more". */
    public MapException error(String predicate) {
        String path = path();
        return new MapException(join(position(), path.isEmpty() ? "the file" : path) + " " + predicate);
    }

    /** Puts the place and a colon before a whole sentence. */
    public MapException problem(String sentence) {
        return new MapException(join(place(), sentence));
    }

    /** The file, the line and the path, as far as they are known. */
    public String place() {
        return join(position(), path());
    }

    /** Such as {@code layers[2].width}. A long one loses its start. Empty for the root. */
    public String path() {
        List<Object> steps = new ArrayList<>();
        for (Value at = this; at != null; at = at.step instanceof Label ? null : at.parent) {
            steps.add(at.step);
        }
        int shown = steps.size() > MAX_STEPS_SHOWN + 1 ? MAX_STEPS_SHOWN : steps.size();
        StringBuilder path = new StringBuilder(shown < steps.size() ? ".." : "");
        for (int i = shown - 1; i >= 0; i--) {
            if (steps.get(i) instanceof Label label) {
                path.append(label.text);
            } else if (steps.get(i) instanceof String key) {
                path.append(path.isEmpty() ? "" : ".");
                path.append(PLAIN_KEY.matcher(key).matches() ? key : Messages.quote(key));
            } else {
                path.append('[').append(steps.get(i)).append(']');
            }
        }
        return path.toString();
    }

    private Map<?, ?> map() throws MapException {
        return content == null ? Map.of() : as(Map.class, "keys with values");
    }

    private int length() {
        return content instanceof List<?> list ? list.size() : isList() ? Array.getLength(content) : 0;
    }

    private Value item(int index) {
        return new Value(
                source, this, index, content instanceof List<?> list ? list.get(index) : Array.get(content, index));
    }

    private double numberOrNaN() {
        if (content instanceof Number number) {
            return number.doubleValue();
        }
        String text = source.untyped ? asText().strip() : "";
        return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    private String found() {
        String kind = isList() ? "a list of " + length() : isMap() ? "keys with values" : asText();
        if (content instanceof String text) {
            kind = (source.untyped ? "" : "the text ") + Messages.quote(text);
        }
        if (!tag().isEmpty()) {
            return Messages.quote(tag()) + (isMap() || kind.isEmpty() ? "" : " with " + kind);
        }
        return content == null ? "missing" : kind.isEmpty() ? "of another type" : kind;
    }

    private @Nullable Node located() {
        Value at = this;
        while (at != null && (at.node == null || at.node.line == 0)) {
            at = at.parent;
        }
        return at == null ? null : at.node;
    }

    private String position() {
        Node at = located();
        return join(source.file, at == null ? "" : "line " + at.line + (at.column == 0 ? "" : ", column " + at.column));
    }

    private static String join(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + ": " + second;
    }
}
