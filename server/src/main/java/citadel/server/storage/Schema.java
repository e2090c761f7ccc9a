package citadel.server.storage;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Makes the tables of a new database, and checks those of an old one. A change to them needs a new version. */
final class Schema {
    static final int VERSION = 1;

    /** The database is not one that this release may use. The message says why, and nothing has been changed. */
    static final class Unusable extends SQLException {
        private static final long serialVersionUID = 1L;

        Unusable(String message) {
            super(message);
        }
    }

    private Schema() {}

    /** If it fails, close the connection, which may be in a transaction. */
    static void prepare(SqlEngine engine, Connection connection) throws SQLException {
        boolean exists = exists(engine, connection);
        engine.adopt(connection);
        if (exists) {
            return;
        }
        engine.beginSchemaChange(connection);
        // Another node may have made them meanwhile.
        if (!exists(engine, connection)) {
            for (String sql : List.of(
                    "CREATE TABLE citadel_schema (version integer NOT NULL)",
                    "INSERT INTO citadel_schema VALUES (" + VERSION + ")",
                    "CREATE TABLE citadel_entries (key $ NOT NULL PRIMARY KEY, prefix $, rank $, value $ NOT NULL)",
                    "CREATE INDEX citadel_ranks ON citadel_entries (prefix, rank, key) WHERE rank IS NOT NULL")) {
                Entries.execute(connection, sql.replace("$", engine.bytesType()));
            }
        }
        Entries.execute(connection, "COMMIT");
    }

    /** False for an empty database. It throws {@link Unusable} for one that is newer or not ours. */
    static boolean exists(SqlEngine engine, Connection connection) throws SQLException {
        List<String> tables = column(connection, engine.tablesQuery());
        if (tables.isEmpty()) {
            return false;
        }
        List<String> versions =
                tables.contains("citadel_schema") ? column(connection, "SELECT * FROM citadel_schema") : List.of();
        int version =
                versions.size() == 1 && versions.get(0).matches("\\d{1,9}") ? Integer.parseInt(versions.get(0)) : 0;
        if (version > VERSION) {
            throw new Unusable("the database has version " + version + " of the schema, and this release knows only "
                    + VERSION + "; run a newer release");
        }
        if (version == 0 || !tables.contains("citadel_entries")) {
            throw new Unusable("the database has tables that this server did not make; give it an empty one");
        }
        return true;
    }

    private static List<String> column(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(String.valueOf(rows.getString(1)));
            }
            return values;
        }
    }
}
