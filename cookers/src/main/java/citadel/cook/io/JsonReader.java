package citadel.cook.io;

import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON files of one format into {@link Value}s. A repeated key or a second root, as a bad merge leaves, is
 * refused, since half of the file would be lost in silence. Thread-safe: keep one in a constant.
 */
public final class JsonReader {
    private static final int MAX_DEPTH = 1000;

    private final long maxBytes;
    private final String pastLimit;
    private final Value.Source source;
    private final ObjectMapper mapper;

    /**
     * @param maxTokens limits the memory of the tree; each key, single value and bracket counts as one
     * @param remedy ends the messages about bad syntax and wrong types, such as "export the level again"
     */
    public JsonReader(long maxBytes, long maxTokens, String remedy) {
        this(
                new JsonFactoryBuilder(),
                maxBytes,
                maxTokens,
                MAX_DEPTH,
                remedy,
                "the JSON is past the limit of " + maxTokens + " tokens, or is nested more than " + MAX_DEPTH
                        + " deep; simplify the level or split it");
    }

    private JsonReader(
            JsonFactoryBuilder factory, long maxBytes, long maxTokens, int maxDepth, String remedy, String pastLimit) {
        this.maxBytes = maxBytes;
        this.pastLimit = pastLimit;
        this.source = new Value.Source("", remedy, false);
        // A whole layer or buffer may be one string, so only the file's size limits those.
        mapper = new ObjectMapper(factory.streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxTokenCount(maxTokens)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build());
    }

    /** For the bodies of requests, which the caller limits in size. A client's keys are not kept in a shared table. */
    public static JsonReader forRequests(int maxDepth) {
        return new JsonReader(
                new JsonFactoryBuilder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES),
                0,
                Long.MAX_VALUE,
                maxDepth,
                "",
                "the JSON is nested more than " + maxDepth + " deep");
    }

    public Value read(Path file) throws IOException, MapException {
        return read(LevelFiles.open(file, maxBytes));
    }

    /** Reads a file that the level needs. All of its errors, now and later, start with {@code shownAs}. */
    public Value readLinked(Path file, String shownAs) throws MapException {
        Value root = ReadErrors.within(shownAs, () -> read(file));
        return Value.of(root.content(), new Value.Source(shownAs, source.remedy(), false));
    }

    /** Reads and closes a stream whose size the caller has checked. Blank text gives an absent value. */
    public Value read(InputStream in) throws IOException, MapException {
        try (in;
                JsonParser parser = mapper.createParser(in)) {
            return Value.of(tree(parser), source);
        } catch (JsonProcessingException e) {
            throw ReadErrors.json(e, "the JSON cannot be read", source.remedy());
        }
    }

    private @Nullable Object tree(JsonParser parser) throws IOException, MapException {
        try {
            Object tree = parser.nextToken() == null ? null : mapper.readValue(parser, Object.class);
            if (parser.nextToken() != null) {
                throw MismatchedInputException.from(parser, Object.class, "a second root");
            }
            return tree;
        } catch (StreamConstraintsException e) {
            StreamReadConstraints limits = parser.streamReadConstraints();
            if (parser.currentTokenCount() <= limits.getMaxTokenCount()
                    && parser.getParsingContext().getNestingDepth() <= limits.getMaxNestingDepth()) {
                throw e;
            }
            throw new MapException(pastLimit, e);
        }
    }
}
