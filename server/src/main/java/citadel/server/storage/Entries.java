package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Database;
import citadel.engine.db.DatabaseBackend.Row;
import citadel.engine.db.DatabaseBackend.Rows;
import citadel.engine.db.KeyRange;
import citadel.engine.db.StoredValues;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for the table of entries, over one connection. Keys are kept as bytes, so that no collation, letter case or
 * wildcard comes into it. A number also has its {@linkplain StoredValues#rank rank}, and its key up to the last
 * separator as {@code prefix}, so that the index has each leaderboard in order.
 *
 * @param timeoutSeconds for each query; 0 for no limit
 */
record Entries(SqlEngine engine, Connection connection, int timeoutSeconds) {
    static final String RANGE_QUERY =
            "SELECT key, value FROM citadel_entries WHERE key >= ? AND key < ? ORDER BY key LIMIT ?";

    private static final String INSERT =
            "INSERT INTO citadel_entries (key, prefix, rank, value) VALUES (?, ?, ?, ?) ON CONFLICT (key) DO ";

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The values of those of the keys that exist. */
    Map<String, byte[]> read(Collection<String> keys) throws SQLException {
        Map<String, byte[]> values = new HashMap<>();
        if (!keys.isEmpty()) {
            // Rounded up with repeats, so that there are few distinct statements to prepare.
            int count = Integer.highestOneBit(2 * keys.size() - 1);
            Object[] arguments =
                    Arrays.copyOf(keys.stream().map(key -> key.getBytes(UTF_8)).toArray(), count);
            Arrays.fill(arguments, keys.size(), count, arguments[0]);
            String sql = "SELECT key, value FROM citadel_entries WHERE key IN (?" + ", ?".repeat(count - 1) + ")";
            select(sql, count, Long.MAX_VALUE, arguments).rows().forEach(row -> values.put(row.key(), row.value()));
        }
        return values;
    }

    Rows page(KeyRange range, int limit) throws SQLException {
        return select(engine.pageQuery(), limit, Database.MAX_PAGE_BYTES, range.from(), range.to(), limit + 1);
    }

    List<Row> top(String prefix, int count) throws SQLException {
        KeyRange range = KeyRange.of(prefix, null);
        if (!prefixOf(prefix).equals(prefix)) {
            return select(highest("key >= ? AND key < ?"), count, Long.MAX_VALUE, range.from(), range.to(), count)
                    .rows();
        }
        // The first part reads only the rows that it gives. The second is for keys that have further separators.
        String sql = "SELECT key, value FROM (SELECT * FROM (" + highest("prefix = ?") + ") AS direct"
                + " UNION ALL SELECT * FROM (" + highest("prefix > ? AND prefix < ?") + ") AS deeper) AS best"
                + " ORDER BY rank, key LIMIT ?";
        return select(sql, count, Long.MAX_VALUE, range.from(), count, range.from(), range.to(), count, count)
                .rows();
    }

    private static String highest(String condition) {
        return "SELECT key, value, rank FROM citadel_entries WHERE " + condition
                + " AND rank IS NOT NULL ORDER BY rank, key LIMIT ?";
    }

    /** Sets each row, or deletes it if its value is {@link StoredValues#MISSING}. */
    void write(List<Row> rows) throws SQLException {
        List<Row> deleted = rows.stream().filter(row -> row.value().length == 0).toList();
        if (!deleted.isEmpty()) {
            try (PreparedStatement delete = connection.prepareStatement("DELETE FROM citadel_entries WHERE key = ?")) {
                for (Row row : deleted) {
                    delete.setBytes(1, row.key().getBytes(UTF_8));
                    delete.addBatch();
                }
                delete.executeBatch();
            }
        }
        insert(
                "UPDATE SET prefix = excluded.prefix, rank = excluded.rank, value = excluded.value",
                rows.stream().filter(row -> row.value().length > 0).toList());
    }

    /** Adds rows. Returns the first key that was there already, or null. */
    @Nullable
    String insertNew(List<Row> rows) throws SQLException {
        int[] counts = insert("NOTHING", rows);
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] == 0)
                .mapToObj(i -> rows.get(i).key())
                .findFirst()
                .orElse(null);
    }

    private int[] insert(String onConflict, List<Row> rows) throws SQLException {
        if (rows.isEmpty()) {
            return new int[0];
        }
        try (PreparedStatement insert = connection.prepareStatement(INSERT + onConflict)) {
            for (Row row : rows) {
                byte[] rank = StoredValues.rank(row.value());
                insert.setBytes(1, row.key().getBytes(UTF_8));
                insert.setBytes(2, rank == null ? null : prefixOf(row.key()).getBytes(UTF_8));
                insert.setBytes(3, rank);
                insert.setBytes(4, row.value());
                insert.addBatch();
            }
            return insert.executeBatch();
        }
    }

    private static String prefixOf(String key) {
        return key.substring(0, Math.max(key.lastIndexOf(':'), key.lastIndexOf('/')) + 1);
    }

    private Rows select(String sql, int maxRows, long maxBytes, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setQueryTimeout(timeoutSeconds);
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            try (ResultSet found = statement.executeQuery()) {
                List<Row> rows = new ArrayList<>();
                long bytes = 0;
                while (found.next()) {
                    if (rows.size() == maxRows || bytes >= maxBytes) {
                        return new Rows(rows, true);
                    }
                    Row row = new Row(new String(found.getBytes(1), UTF_8), found.getBytes(2));
                    rows.add(row);
                    bytes += row.value().length;
                }
                return new Rows(rows, false);
            }
        }
    }
}
