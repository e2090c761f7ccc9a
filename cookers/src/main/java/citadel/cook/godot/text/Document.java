package citadel.cook.godot.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cook.io.Bom;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One {@code .tscn}, {@code .tres} or {@code .import} file, as a list of sections. */
public final class Document {
    static final String REPAIR = "correct it, or save the file again in Godot 4";

    private static final int FIRST_FORMAT = 3;
    private static final int LAST_FORMAT = 4;

    private final Path path;
    private final String label;
    private final byte[] bytes;
    private final List<Section> sections = new ArrayList<>();
    private final Map<String, Section> resources = new HashMap<>();

    /** The label names the file in messages. It is empty for the level itself, which the caller names. */
    Document(Path path, String label, byte[] bytes) {
        this.path = path;
        this.label = label;
        this.bytes = bytes;
    }

    /** Reads a file that must start with the heading {@code firstTag}. */
    void parse(String firstTag, Budget entries) throws MapException {
        String head = slice(0, Math.min(bytes.length, 4));
        if (head.equals("RSRC") || head.equals("RSCC")) {
            throw error(1, "the file is in Godot's binary format; save it as text, or " + Project.USE_PLUGIN);
        }
        Cursor cursor = cursor(Bom.lengthIn(bytes, bytes.length), 1);
        if (!cursor.take('[') || !cursor.word().equals(firstTag)) {
            throw error(cursor.line(), "the file does not start with [" + firstTag + "] in UTF-8; " + REPAIR);
        }
        checkFormat(readSection(cursor, firstTag, entries));
        while (cursor.take('[')) {
            Section section = readSection(cursor, cursor.word(), entries);
            Value id = section.fields().get("id");
            if (id != null) {
                resources.put(section.tag() + ' ' + id.id(), section);
            }
        }
    }

    public Path path() {
        return path;
    }

    public List<Section> sections() {
        return sections;
    }

    /** The first section with this tag. */
    public Section section(String tag) throws MapException {
        return sections.stream()
                .filter(section -> section.tag().equals(tag))
                .findFirst()
                .orElseThrow(() -> error(1, "the file has no [" + tag + "]; " + REPAIR));
    }

    @Nullable
    Section resource(String tag, String id) {
        return resources.get(tag + ' ' + id);
    }

    Cursor cursor(int at, int line) {
        return new Cursor(this, bytes, at, line);
    }

    String slice(int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    MapException error(int line, String message) {
        return new MapException(
                (label.isEmpty() ? "" : Messages.oneLine(label) + ", ") + "line " + line + ": " + message);
    }

    private Section readSection(Cursor cursor, String tag, Budget entries) throws MapException {
        Section section = new Section(this, cursor.line(), tag, new HashMap<>(), new LinkedHashMap<>());
        entries.spend(1, section);
        while (!cursor.take(']')) {
            String key = cursor.word();
            cursor.expect(key.isEmpty() ? ']' : '=');
            section.fields().put(key, cursor.value(key));
            entries.spend(1, section);
        }
        while (cursor.peek() != '[' && cursor.peek() != Cursor.END) {
            String key = cursor.key();
            section.properties().put(key, cursor.value(key));
            entries.spend(1, section);
        }
        sections.add(section);
        return section;
    }

    private static void checkFormat(Section header) throws MapException {
        Value format = header.fields().get("format");
        if (format != null && format.number() < FIRST_FORMAT) {
            throw header.error("this file is from Godot 3 or older (format=" + format.source()
                    + "); open the project in Godot 4 and save the file again");
        }
        if (format != null && format.number() > LAST_FORMAT) {
            throw header.error("format=" + format.source() + " is newer than the formats 3 and 4 that are read; "
                    + Project.USE_PLUGIN);
        }
    }
}
