package citadel.cook.select;

import citadel.cook.format.Notes;
import citadel.map.Note;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Collects the parts of a level that were left out of the map or may be wrong in it, and gives one note for each
 * reason. Not thread-safe.
 */
public final class LeftOut {
    private static final int MAX_NAMES_IN_WARNING = 20;

    private final int maxListedNames;
    private final Map<Note, NameList> leftOut = new LinkedHashMap<>();
    private final Map<String, NameList> warnings = new LinkedHashMap<>();
    private final Set<List<Object>> recorded = new HashSet<>();

    public LeftOut(int maxListedNames) {
        this.maxListedNames = maxListedNames;
    }

    /** Records a part that is not in the map. The reason is a warning if the level's author may not have meant that. */
    public void add(Supplier<String> name, Note reason) {
        leftOut.computeIfAbsent(reason, unused -> new NameList(maxListedNames)).add(name);
    }

    /** As {@link #add}, for a part that is visited many times but is to be counted once for each reason. */
    public void addOnce(Object part, Supplier<String> name, Note reason) {
        if (recorded.add(List.of(part, reason))) {
            add(name, reason);
        }
    }

    /** Records a part whose collision may differ from the game's. Each part is listed once for each cause. */
    public void warn(Object part, Supplier<String> name, String cause) {
        if (recorded.add(List.of(part, cause))) {
            warnings.computeIfAbsent(cause, unused -> new NameList(MAX_NAMES_IN_WARNING))
                    .add(name);
        }
    }

    public void report(Notes notes) {
        leftOut.forEach((reason, names) -> notes.add(
                new Note(reason.level(), "left out " + names.count() + " (" + reason.text() + "): " + names)));
        warnings.forEach((cause, names) -> notes.warn(cause + ": " + names));
    }

    /** The same lines, each after a semicolon, for an error that says that nothing is left. */
    public String summary() {
        StringBuilder text = new StringBuilder();
        report(note -> text.append("; ").append(note.text()));
        return text.toString();
    }
}
