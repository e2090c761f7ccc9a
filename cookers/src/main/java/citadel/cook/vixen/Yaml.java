package citadel.cook.vixen;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.cook.io.Value.Node;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds {@link Value}s from a YAML file. The library's own tree has no limit on depth, and is several times as large. */
final class Yaml {
    private static final int MAX_DEPTH = 256;
    private static final int MAX_VALUES = 4_000_000;
    private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");
    private static final Pattern NUMBERS = Pattern.compile("[-+.]*+\\d[-+.\\deE\\s]*+");

    private static final Value.Source SOURCE = new Value.Source(
            "",
            "check its indentation and colons, start each entry of a list with \"- \", and write a vector as in 1 0 2",
            true);

    private final Iterator<Event> events;
    private int values;

    private Yaml(String text) {
        // With a smaller buffer, a long scalar is copied again for each refill.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        events = new Parse(settings).parseString(text).iterator();
    }

    static Value read(Path file, long maxBytes) throws IOException, MapException {
        StringWriter text = new StringWriter();
        try (Reader in = new YamlUnicodeReader(LevelFiles.open(file, maxBytes))) {
            in.transferTo(text);
        }
        try {
            return new Yaml(text.toString()).document();
        } catch (MarkedYamlEngineException e) {
            Mark mark = e.getProblemMark().orElseThrow();
            throw new MapException(
                    "line " + (mark.getLine() + 1) + ", column " + (mark.getColumn() + 1) + ": the YAML cannot be read;"
                            + " look for a tab, wrong indentation, or a quote or a bracket that is not closed",
                    e);
        } catch (ReaderException e) {
            String before =
                    text.toString().substring(0, Math.max(0, text.toString().indexOf(e.getCodePoint())));
            throw new MapException(
                    String.format(
                            Locale.ROOT,
                            "line %d: YAML does not allow the character U+%04X; remove it, or save the file as UTF-8",
                            (before + ".").lines().count(),
                            e.getCodePoint()),
                    e);
        } catch (YamlEngineException | NumberFormatException e) {
            throw new MapException("the file is not valid YAML; save it again in the editor", e);
        }
    }

    private Value document() throws MapException {
        events.next();
        if (events.next().getEventId() != Event.ID.DocumentStart) {
            throw new MapException("the file holds only comments or blank lines; save it again in the editor");
        }
        Node root = value(events.next(), 0);
        events.next();
        Event after = events.next();
        if (after.getEventId() != Event.ID.StreamEnd) {
            throw error(after, "a second YAML document starts here; keep one in a file");
        }
        return Value.of(root, SOURCE);
    }

    private Node value(Event event, int depth) throws MapException {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            throw error(event, "past the limit of 4 million values, nested 256 deep; simplify the scene or split it");
        }
        if (event instanceof ScalarEvent scalar) {
            boolean isNull = scalar.getValue().isEmpty() || (scalar.isPlain() && NULLS.contains(scalar.getValue()));
            return new Node(isNull ? null : scalar.getValue(), scalar.getTag().orElse(""), line(event), 0);
        }
        if (!(event instanceof CollectionStartEvent start)) {
            throw error(event, "a YAML alias is not read; write the value out");
        }
        Object content = event.getEventId() == Event.ID.SequenceStart ? items(depth) : fields(start.isFlow(), depth);
        return new Node(content, start.getTag().orElse(""), line(event), 0);
    }

    private List<Node> items(int depth) throws MapException {
        List<Node> items = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
            items.add(value(next, depth + 1));
        }
        return List.copyOf(items);
    }

    /** Vixen matches keys in any letter case. */
    private Map<String, Node> fields(boolean isFlow, int depth) throws MapException {
        Map<String, Node> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        String previous = null;
        for (Event next = events.next(); next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
            String key =
                    Value.of(value(next, depth + 1), SOURCE).called("a key").text("");
            Node value = value(events.next(), depth + 1);
            if (isFlow
                    && previous != null
                    && value.content() == null
                    && NUMBERS.matcher(key).matches()) {
                throw error(
                        next,
                        "inside { }, a comma ends the value of " + Messages.quote(previous)
                                + ", so " + Messages.quote(key)
                                + " is read as a key; put spaces between the numbers, as in 4 3 1,"
                                + " or quotes round them, and write decimals with a point");
            }
            previous = key;
            if (fields.put(key, new Node(value.content(), value.tag(), line(next), 0)) != null) {
                throw error(next, "the key " + Messages.quote(key) + " is given twice; remove one");
            }
        }
        return fields;
    }

    private static int line(Event event) {
        return event.getStartMark().orElseThrow().getLine() + 1;
    }

    private static MapException error(Event event, String message) {
        return new MapException("line " + line(event) + ": " + message);
    }
}
