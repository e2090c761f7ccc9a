package citadel.cli.loadtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.settings.LimitSettings;
import citadel.server.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.tomlj.Toml;

/** The game that the load test plays on a server of its own. */
public final class BuiltInGame {
    private BuiltInGame() {}

    public static String script() throws IOException {
        try (InputStream source = Objects.requireNonNull(BuiltInGame.class.getResourceAsStream("main.lua"))) {
            return new String(source.readAllBytes(), UTF_8);
        }
    }

    /** Starts a server with the operator's maps and cache. Its other settings are defaults, with limits raised to fit. */
    public static ChildServer start(LoadProfile load, Settings.GameRuntime runtime, List<String> javaOptions)
            throws IOException {
        LimitSettings defaults = Settings.defaults().limits();
        String settings = """
                runtime.maps_dir = "%s"
                runtime.cache_dir = "%s"
                runtime.tick_hz = %d
                transport.transform_sync.send_rate_hz = %<d
                limits.rooms = %d
                limits.connections = %d
                """.formatted(
                        escaped(runtime.mapsDir()),
                        escaped(runtime.cacheDir()),
                        load.hz,
                        Math.max(defaults.rooms(), 2L * load.rooms + 100),
                        Math.max(defaults.connections(), 2L * load.rooms * load.clients + load.guests + 100));
        return new ChildServer(javaOptions, script(), settings);
    }

    private static CharSequence escaped(Path path) {
        return Toml.tomlEscape(path.toString());
    }
}
