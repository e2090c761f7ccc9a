package citadel.cook.floptle;

import citadel.cook.mesh.NameList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what was not cooked as it stands, into one note for each reason. Not thread-safe. */
final class LeftOut {
    private static final int MAX_LISTED_NAMES = 8;

    private final Map<String, NameList> byReason = new LinkedHashMap<>();

    void add(String reason, String name) {
        byReason.computeIfAbsent(reason, unused -> new NameList(MAX_LISTED_NAMES))
                .add(name);
    }

    List<String> notes() {
        return byReason.entrySet().stream()
                .map(each -> each.getKey() + ": " + each.getValue().count() + " (" + each.getValue() + ")")
                .toList();
    }
}
