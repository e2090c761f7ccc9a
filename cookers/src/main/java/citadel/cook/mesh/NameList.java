package citadel.cook.mesh;

import citadel.io.Messages;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The first few distinct names of any number, for a message. Not thread-safe. */
public final class NameList {
    private final int limit;
    private final Set<String> shown = new LinkedHashSet<>();
    private boolean hasMore;
    private int count;

    public NameList(int limit) {
        this.limit = limit;
    }

    public void add(String name) {
        count++;
        if (shown.size() < limit) {
            shown.add(name);
        } else if (!shown.contains(name)) {
            hasMore = true;
        }
    }

    /** How many were added, repeats included. */
    public int count() {
        return count;
    }

    boolean hasMore() {
        return hasMore;
    }

    @Override
    public String toString() {
        return shown.stream().map(Messages::quote).collect(Collectors.joining(", ", "", hasMore ? " and more" : ""));
    }
}
