package citadel.cook.layered;

import citadel.cook.io.JsonErrors;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a JSON file, which may be missing.
 *
 * @param file names a linked file in messages; empty for the level itself
 * @param path the keys that lead to the value
 */
record Json(JsonNode node, String file, String path) {
    static final long MAX_FILE_BYTES = 64L << 20;

    // A second root or a repeated key, as a bad merge leaves, must not be lost in silence.
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private static final Pattern QUOTED_NUMBER = Pattern.compile("-?\\d{1,10}|0[xX](\\p{XDigit}{1,8})");

    static Json read(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, MAX_FILE_BYTES)) {
            return new Json(MAPPER.readTree(in), "", "");
        } catch (JsonProcessingException e) {
            throw syntaxError(e);
        }
    }

    /** Reads a file that the level needs, which errors call {@code shownAs}. */
    static Json readLinked(Path file, String shownAs) throws MapException {
        return new Json(LevelFiles.within(shownAs, () -> read(file)).node, shownAs, "");
    }

    /** For a look at the start of a file. Closing the parser closes the stream. */
    static JsonParser parser(InputStream in) throws IOException {
        return MAPPER.createParser(in);
    }

    /** The value that a parser has come to, with more of the file after it. */
    static JsonNode valueAt(JsonParser parser) throws IOException {
        return MAPPER.reader()
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(parser);
    }

    static MapException syntaxError(JsonProcessingException e) {
        return JsonErrors.describe(e, "the JSON cannot be read", "correct it, or save the file again from its editor");
    }

    /** A whole number, which may be in quotes and then also hexadecimal. Null for anything else. */
    static @Nullable Long wholeNumber(JsonNode value) {
        if (value.canConvertToExactIntegral() && value.canConvertToLong()) {
            return value.longValue();
        }
        Matcher quoted =
                QUOTED_NUMBER.matcher(value.isTextual() ? value.asText().strip() : "");
        if (!quoted.matches()) {
            return null;
        }
        return quoted.group(1) == null ? Long.parseLong(quoted.group()) : Long.parseLong(quoted.group(1), 16);
    }

    Json get(String key) {
        return new Json(node.path(key), file, path.isEmpty() ? key : path + "." + key);
    }

    boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** Empty if the list is missing or null. */
    List<Json> items() throws MapException {
        if (isPresent() && !node.isArray()) {
            throw expected("a list");
        }
        return IntStream.range(0, node.size()).mapToObj(this::item).toList();
    }

    private Json item(int index) {
        return new Json(node.path(index), file, path + "[" + index + "]");
    }

    String text() throws MapException {
        if (!node.isTextual() && !node.isNumber()) {
            throw expected("text");
        }
        return node.asText();
    }

    /** Empty unless the value is text or a number. */
    String textOrEmpty() {
        return isPresent() ? node.asText() : "";
    }

    int integer(int min, int max) throws MapException {
        Long value = wholeNumber(node);
        if (value == null || value < min || value > max) {
            throw expected("a whole number from " + min + " to " + max);
        }
        return value.intValue();
    }

    /** A list with a number from 0 to {@code max} for each cell. */
    int[] layer(int cells, int max) throws MapException {
        if (!node.isArray()) {
            throw expected("a list");
        }
        if (node.size() != cells) {
            throw error("has " + node.size() + " values, but the width and height make " + cells
                    + " cells; give one for each");
        }
        int[] values = new int[cells];
        for (int i = 0; i < cells; i++) {
            values[i] = item(i).integer(0, max);
        }
        return values;
    }

    MapException expected(String what) {
        String found = node.isValueNode() ? Messages.quote(node.asText()) : node.isArray() ? "a list" : "an object";
        return error("is " + (isPresent() ? found : "missing") + "; it must be " + what);
    }

    MapException error(String problem) {
        return new MapException((file.isEmpty() ? "" : file + ": ") + path + " " + problem);
    }
}
