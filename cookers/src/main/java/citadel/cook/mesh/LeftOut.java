package citadel.cook.mesh;

import citadel.cook.io.Notes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The parts of a level that are not in the map, by reason. Not thread-safe. */
public final class LeftOut {
    private final int maxListedNames;
    private final Set<String> unintended;
    private final Map<String, NameList> byReason = new LinkedHashMap<>();

    /** @param unintended the reasons that the level's author may not have chosen, which are warnings */
    public LeftOut(int maxListedNames, Set<String> unintended) {
        this.maxListedNames = maxListedNames;
        this.unintended = unintended;
    }

    public void add(Supplier<String> name, String reason) {
        NameList names = byReason.computeIfAbsent(reason, unused -> new NameList(maxListedNames));
        // A name can take long to spell, and once the list overflows only the count matters.
        names.add(names.hasMore() ? "" : name.get());
    }

    public void tell(Notes notes) {
        byReason.forEach((reason, names) -> {
            String line = "left out " + names.count() + " (" + reason + "): " + names;
            if (unintended.contains(reason)) {
                notes.warn(line);
            } else {
                notes.accept(line);
            }
        });
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        tell(lines::add);
        return lines;
    }
}
