package citadel.cook.select;

import citadel.io.Messages;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts names, and keeps the first few distinct ones for a message. Not thread-safe. */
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

    /** For a name that is slow to build. Once the list overflows only the count matters, so it is not built. */
    void add(Supplier<String> name) {
        add(hasMore ? "" : name.get());
    }

    /** Joins the first items, and adds "and more" if there are more than the limit. */
    public static String join(Stream<String> items, int limit, String separator) {
        List<String> first = items.limit(limit + 1L).toList();
        return first.size() > limit
                ? String.join(separator, first.subList(0, limit)) + " and more"
                : String.join(separator, first);
    }

    /** How many were added, repeats included. */
    public int count() {
        return count;
    }

    @Override
    public String toString() {
        return shown.stream().map(Messages::quote).collect(Collectors.joining(", ", "", hasMore ? " and more" : ""));
    }
}
