package citadel.cook.mesh;

import citadel.cook.format.Notes;
import citadel.map.Note;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The parts of a level that are not in the map, gathered into one note for each reason. Not thread-safe. */
public final class LeftOut {
    private final int maxListedNames;
    private final Map<Note, NameList> byReason = new LinkedHashMap<>();

    public LeftOut(int maxListedNames) {
        this.maxListedNames = maxListedNames;
    }

    /** The reason is a warning if the level's author may not have chosen it. */
    public void add(Supplier<String> name, Note reason) {
        NameList names = byReason.computeIfAbsent(reason, unused -> new NameList(maxListedNames));
        // A name can take long to spell, and once the list overflows only the count matters.
        names.add(names.hasMore() ? "" : name.get());
    }

    public void tell(Notes notes) {
        byReason.forEach((reason, names) -> notes.add(
                new Note(reason.level(), "left out " + names.count() + " (" + reason.text() + "): " + names)));
    }

    /** The same lines, each after a semicolon, for an error that says that nothing is left. */
    public String summary() {
        StringBuilder text = new StringBuilder();
        tell(note -> text.append("; ").append(note.text()));
        return text.toString();
    }
}
