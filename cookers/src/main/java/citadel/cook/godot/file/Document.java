package citadel.cook.godot.file;

import citadel.cook.io.Messages;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of a project, as a list of sections. A binary file has the sections that it would have as text. */
public final class Document implements Place {
    static final String REPAIR = "correct it, or save the file again in Godot 4";

    private final Path path;
    private final Value.Source source;
    private final Limits limits;
    private final List<Section> sections = new ArrayList<>();
    private final Map<String, Section> resources = new HashMap<>();
    private final Map<String, String> quotedKeys = new HashMap<>();

    /** The label names the file in messages. It is empty for the level itself, which the caller names. */
    Document(Path path, String label, Limits limits) {
        this.path = path;
        this.source = new Value.Source(Messages.oneLine(label), REPAIR, false);
        this.limits = limits;
    }

    public Path path() {
        return path;
    }

    public List<Section> sections() {
        return sections;
    }

    /** The first section with this tag. */
    public Section section(String tag) throws MapException {
        for (Section section : sections) {
            if (section.tag().equals(tag)) {
                return section;
            }
        }
        Place start = sections.isEmpty() ? this : sections.get(0);
        throw start.damaged("the file has no [" + tag + "]");
    }

    @Override
    public MapException error(String message) {
        return error(0, message);
    }

    MapException error(int line, String message) {
        return Value.of(new Value.Node(null, "", line, 0), source).problem(message);
    }

    Limits limits() {
        return limits;
    }

    /** Adds a section of a text file. */
    Section add(String tag, int line) throws MapException {
        return add(new Section(this, source, line, tag));
    }

    /** Adds a section of a binary file. Messages name it by {@code place}, if that is not empty. */
    Section add(String tag, String place) throws MapException {
        String both = source.file() + (source.file().isEmpty() || place.isEmpty() ? "" : ": ") + place;
        return add(new Section(this, new Value.Source(both, REPAIR, false), 0, tag));
    }

    /** Adds an {@code [ext_resource]} that has no id of its own, and returns a reference to it. */
    Value.Node addExternal(String externalPath, String uid, int line) throws MapException {
        String id = "#" + sections.size();
        Section section = add("ext_resource", line);
        section.putField("path", externalPath);
        section.putField("uid", uid);
        register(section, id);
        return Reference.to(this, true, id);
    }

    /** Lets a {@link Reference} find the section. */
    void register(Section resource, String id) {
        resources.put(resource.tag() + ' ' + id, resource);
    }

    @Nullable
    Section resource(String tag, String id) {
        return resources.get(tag + ' ' + id);
    }

    /** The same few keys are set many times over. */
    String quoted(String key) {
        return quotedKeys.computeIfAbsent(key, Messages::quote);
    }

    private Section add(Section section) throws MapException {
        limits.entries.spend(1, section);
        sections.add(section);
        return section;
    }
}
