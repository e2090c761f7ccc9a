package citadel.cook.godot.file;

import citadel.cook.godot.file.Document.VersionCheck;
import citadel.cook.io.Value;
import citadel.map.MapException;

/** Parses a text file into the sections of a document. */
final class TextFile {
    private static final int FIRST_FORMAT = 3;
    private static final int LAST_FORMAT = 4;

    private final Document file;
    private final TextScanner scanner;
    private final TextValues values;

    private TextFile(Document file, byte[] bytes) {
        this.file = file;
        this.scanner = new TextScanner(file, bytes);
        this.values = new TextValues(file, scanner);
    }

    /** Reads a {@code .tscn} or a {@code .tres}. */
    static void readResource(Document file, byte[] bytes, VersionCheck versions) throws MapException {
        new TextFile(file, bytes).resource(versions);
    }

    /** Reads {@code project.godot} or an {@code .import} file. The properties before any heading have an empty tag. */
    static void readSettings(Document file, byte[] bytes) throws MapException {
        TextFile text = new TextFile(file, bytes);
        text.properties(file.add("", 1));
        while (text.scanner.take('[')) {
            text.properties(file.add(text.scanner.upTo(']', "a heading"), text.scanner.line()));
        }
    }

    private void resource(VersionCheck versions) throws MapException {
        String tag = scanner.take('[') ? scanner.word() : "";
        if (!tag.equals("gd_scene") && !tag.equals("gd_resource")) {
            throw scanner.damaged(
                    "the file is not binary, and does not start with [gd_scene] or [gd_resource] in UTF-8");
        }
        FileSection header = header(tag);
        Value given = header.fields().get("format");
        int format = given == null ? FIRST_FORMAT : given.integer(0, Integer.MAX_VALUE);
        if (format < FIRST_FORMAT) {
            versions.checkOld(header, "format=" + format);
        } else if (format > LAST_FORMAT) {
            throw header.error("format=" + format + " is newer than the formats 3 and 4 that are read; "
                    + ProjectLoader.USE_PLUGIN);
        }
        properties(header);
        while (scanner.take('[')) {
            FileSection section = header(scanner.word());
            Value id = section.fields().get("id");
            if (id != null) {
                file.register(section, TextValues.id(id.content()));
            }
            properties(section);
        }
    }

    private FileSection header(String tag) throws MapException {
        FileSection section = file.add(tag, scanner.line());
        while (!scanner.take(']')) {
            String key = scanner.word();
            scanner.expect(key.isEmpty() ? ']' : '=');
            section.putField(key, values.read(key));
        }
        return section;
    }

    private void properties(FileSection section) throws MapException {
        while (scanner.peek() != '[' && scanner.peek() != TextScanner.END) {
            int line = scanner.line();
            String key = scanner.key();
            section.putProperty(key, values.read(key), line);
        }
    }
}
