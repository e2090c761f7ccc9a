package citadel.cook.godot.file;

import citadel.cook.godot.file.Variants.Reference;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of a project, as a list of sections. A binary file has the sections that it would have as text. */
public final class Document implements FileLocation {
    static final String REPAIR = "correct it, or save the file again in Godot 4";

    /** The limits on the total content of one level's files. Not thread-safe. */
    static final class ParseLimits {
        static final int MAX_BYTES = 512 << 20;

        private static final int MAX_NESTING = 1000;

        final LimitedCount bytes = LimitedCount.of(MAX_BYTES, "bytes in the level's files, after decompression");
        final LimitedCount entries = LimitedCount.of(5_000_000, "headings, fields and properties");
        final LimitedCount items = LimitedCount.of(20_000_000, "items in arrays and dictionaries");

        static void checkNesting(int depth, FileLocation place) throws MapException {
            if (depth > MAX_NESTING) {
                throw place.error("a value is nested past the limit of " + MAX_NESTING + " levels; simplify it");
            }
        }
    }

    /** Decides whether a file that Godot 3 saved may be read. */
    interface VersionCheck {
        /** Throws if it may not. {@code version} is how the file states its age. */
        void checkOld(FileLocation file, String version) throws MapException;
    }

    private final Path path;
    private final Value.Source source;
    private final ParseLimits limits;
    private final List<FileSection> sections = new ArrayList<>();
    private final Map<String, FileSection> resources = new HashMap<>();
    private final Map<String, String> quotedKeys = new HashMap<>();

    /** The label names the file in messages. It is empty for the level itself, which the caller names. */
    Document(Path path, String label, ParseLimits limits) {
        this.path = path;
        this.source = new Value.Source(Messages.oneLine(label), REPAIR, false);
        this.limits = limits;
    }

    public Path path() {
        return path;
    }

    public List<FileSection> sections() {
        return sections;
    }

    /** The first section with this tag. */
    public FileSection section(String tag) throws MapException {
        for (FileSection section : sections) {
            if (section.tag().equals(tag)) {
                return section;
            }
        }
        FileLocation start = sections.isEmpty() ? this : sections.get(0);
        throw start.damaged("the file has no [" + tag + "]");
    }

    @Override
    public MapException error(String message) {
        return error(0, message);
    }

    MapException error(int line, String message) {
        return Value.of(new Value.Node(null, "", line, 0), source).problem(message);
    }

    ParseLimits limits() {
        return limits;
    }

    /** Adds a section of a text file. */
    FileSection add(String tag, int line) throws MapException {
        return add(new FileSection(this, source, line, tag));
    }

    /** Adds a section of a binary file. Messages name it by {@code place}, if that is not empty. */
    FileSection add(String tag, String place) throws MapException {
        String both = source.file() + (source.file().isEmpty() || place.isEmpty() ? "" : ": ") + place;
        return add(new FileSection(this, new Value.Source(both, REPAIR, false), 0, tag));
    }

    /** Adds an {@code [ext_resource]} that has no id of its own, and returns a reference to it. */
    Value.Node addExternal(String externalPath, String uid, int line) throws MapException {
        String id = "#" + sections.size();
        FileSection section = add("ext_resource", line);
        section.putField("path", externalPath);
        section.putField("uid", uid);
        register(section, id);
        return Reference.to(this, true, id);
    }

    /** Lets a {@link Reference} find the section. */
    void register(FileSection resource, String id) {
        resources.put(resource.tag() + ' ' + id, resource);
    }

    @Nullable
    FileSection resource(String tag, String id) {
        return resources.get(tag + ' ' + id);
    }

    /** Caches the quoted form, since the same few keys occur many times. */
    String quoted(String key) {
        return quotedKeys.computeIfAbsent(key, Messages::quote);
    }

    private FileSection add(FileSection section) throws MapException {
        limits.entries.spend(1, section);
        sections.add(section);
        return section;
    }
}
