package citadel.bench;

import citadel.cli.logging.LogSetup;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Loads the one map of a folder as the server does when it starts, and prints the nanoseconds that this took. */
public final class LoadWorker {
    private LoadWorker() {}

    static void logWarningsOnly() {
        LogSetup.apply(new LogFilter("warn", LogFilter.Level.WARN, Map.of()), LogFormat.PRETTY);
    }

    public static void main(String[] arguments) throws IOException {
        logWarningsOnly();
        Race.sink = System.in.read();
        long start = System.nanoTime();
        MapCatalog catalog = CatalogLoader.load(Path.of(arguments[0]), Path.of(arguments[1]));
        long nanos = System.nanoTime() - start;
        LoadedMap map = catalog.find(catalog.names().get(0));
        if (map == null || map.level().navigator() == null) {
            throw new IllegalStateException("the map has no navmesh");
        }
        System.out.println(nanos);
    }
}
