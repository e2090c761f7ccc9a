package citadel.cluster.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Writes this node's copy of the store back to a Redis that has lost data, one page at a time. */
final class StoreRestore {
    private static final int PAGE_FIELDS = 1000;
    private static final int PAGE_BYTES = 1 << 20;

    final long turn;

    private final List<String> fields;
    private final Function<String, byte[]> values;
    private int pageStart;
    private int pageEnd;

    /** The fields are those of the copy and those that Redis has. */
    StoreRestore(long turn, Collection<String> fields, Function<String, byte[]> values) {
        this.turn = turn;
        this.fields = List.copyOf(fields);
        this.values = values;
    }

    /** The same page until {@link #advance}, as a job for {@code store.lua}. */
    List<Object> page() {
        List<Object> job = new ArrayList<>(List.of("restore", turn));
        long bytes = 0;
        int end = Math.min(fields.size(), pageStart + PAGE_FIELDS);
        for (pageEnd = pageStart; pageEnd < end && bytes < PAGE_BYTES; pageEnd++) {
            String field = fields.get(pageEnd);
            byte[] value = values.apply(field);
            job.add(StoreFields.name(field));
            job.add(value);
            bytes += field.length() + value.length;
        }
        if (pageEnd == fields.size()) {
            job.set(0, "restore-last");
        }
        return job;
    }

    void advance() {
        pageStart = pageEnd;
    }
}
