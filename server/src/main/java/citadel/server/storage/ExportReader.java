package citadel.server.storage;

import citadel.engine.db.DatabaseBackend.Row;
import citadel.engine.db.StoredValues;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an export one entry at a time. It has a line of JSON for the version, one for each entry, and one with their
 * count. The parser takes any line ending, and finds the encoding from a BOM.
 */
final class ExportReader {
    static final int VERSION = 1;
    static final String HEADER = "citadel_export";
    static final String COUNT = "entries";

    private static final String CUT_SHORT = "the export is cut short; copy it again, or make a new one";

    private final String name;
    private final JsonParser parser;
    private long count;
    private int line = 1;

    /** Checks the first line. The name is for messages. */
    ExportReader(InputStream input, String name) throws IOException {
        this.name = name;
        parser = JsonMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build()
                .createParser(input);
        JsonNode version;
        try {
            version = read().path(HEADER);
        } catch (JsonProcessingException e) {
            version = MissingNode.getInstance();
        }
        if (!version.isInt() || version.intValue() < 1) {
            throw problem("this is not a file that citadel db export has written");
        }
        if (version.intValue() > VERSION) {
            throw problem("the export has version " + version + ", and this release reads only " + VERSION
                    + "; run a newer release");
        }
    }

    /** Null after the last entry, once the file is known to be whole. */
    @Nullable
    Row next() throws IOException {
        try {
            JsonNode json = read();
            if (json.isMissingNode()) {
                throw problem(CUT_SHORT);
            } else if (json.size() == 1 && json.path(COUNT).isIntegralNumber()) {
                checkEnd(json.path(COUNT).longValue());
                return null;
            } else if (json.size() != 2 || !json.path("key").isTextual() || !json.hasNonNull("value")) {
                throw problem("an entry must be {\"key\": \"...\", \"value\": ...}");
            }
            count++;
            return new Row(
                    StoredValues.checkKey(json.path("key").textValue()),
                    StoredValues.encode(ExportedValues.fromJson(json.path("value"))));
        } catch (JsonProcessingException e) {
            // A cut in the middle of a word such as "true" is reported as a bad word.
            boolean isCut =
                    e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input");
            throw problem(isCut ? CUT_SHORT : "the export is damaged or cut short: " + e.getOriginalMessage());
        } catch (IllegalArgumentException e) {
            throw problem(String.valueOf(e.getMessage()));
        }
    }

    long count() {
        return count;
    }

    private void checkEnd(long stated) throws IOException {
        if (stated != count) {
            throw problem("the export should have " + stated + " entries, but has " + count
                    + "; if you have edited it, correct this line");
        }
        if (!read().isMissingNode()) {
            throw problem("there is more after the export's last line");
        }
    }

    private JsonNode read() throws IOException {
        if (parser.nextToken() == null) {
            return MissingNode.getInstance();
        }
        line = parser.currentTokenLocation().getLineNr();
        return parser.readValueAsTree();
    }

    private IOException problem(String text) {
        return new IOException(name + ":" + line + ": " + text);
    }
}
