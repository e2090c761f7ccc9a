package citadel.server.config;

import citadel.engine.settings.Rule;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code citadel.db} keeps its data.
 *
 * @param url null for a file in the folder
 */
public record StorageSettings(Path dataDir, @Nullable PostgresUrl url, Duration timeout) {
    static StorageSettings read(TomlFile in, Settings.GameRuntime runtime) {
        Path dataDir = in.get(
                "runtime.data_dir",
                "./storage",
                Settings.PATH,
                "The folder of [the SQLite database](../operate/database.md), which the first write makes.");
        if (dataDir.toAbsolutePath()
                .normalize()
                .equals(runtime.mapsDir().toAbsolutePath().normalize())) {
            in.complain("runtime.data_dir", "is the maps folder, which the server never writes to; choose another");
        }
        return new StorageSettings(
                dataDir,
                in.find(
                        "storage.url",
                        PostgresUrl.RULE,
                        "Keeps `citadel.db` in [PostgreSQL](../operate/database.md#use-postgresql), as a cluster must."),
                in.get(
                        "storage.timeout_ms",
                        5000,
                        Rule.integer(500, 600_000).map(Duration::ofMillis),
                        "How long the database has for one read or write, which then [fails](storage.md#errors)."));
    }
}
