package citadel.cook.floptle;

import citadel.cook.io.Notes;
import citadel.cook.mesh.NameList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Gathers what was not cooked as it stands, into one note for each reason. Not thread-safe. */
final class LeftOut {
    private static final int MAX_LISTED_NAMES = 8;

    private final Map<String, NameList> byReason = new LinkedHashMap<>();
    private final Set<String> unintended = new HashSet<>();

    void add(String reason, String name) {
        byReason.computeIfAbsent(reason, unused -> new NameList(MAX_LISTED_NAMES))
                .add(name);
    }

    /** For what the level's author may not have chosen. */
    void warn(String reason, String name) {
        unintended.add(reason);
        add(reason, name);
    }

    void tell(Notes notes) {
        byReason.forEach((reason, names) -> {
            Consumer<String> level = unintended.contains(reason) ? notes::warn : notes;
            level.accept(reason + ": " + names.count() + " (" + names + ")");
        });
    }
}
