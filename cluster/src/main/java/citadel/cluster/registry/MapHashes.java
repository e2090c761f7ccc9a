package citadel.cluster.registry;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.server.catalog.MapHash;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The hashes of this node's maps. Used on the registry's thread; after a reload they are computed on another. */
final class MapHashes {

    private final MapSource source;
    private MapCatalog hashed;
    private Map<String, String> hashes;
    private CompletableFuture<Map<String, String>> hashing;

    /** Hashes the present maps on the calling thread. */
    MapHashes(MapSource source) {
        this.source = source;
        hashed = source.current();
        hashes = hashAll(hashed);
        hashing = CompletableFuture.completedFuture(hashes);
    }

    /** The latest hashes that are ready. */
    Map<String, String> current() {
        if (hashing.isDone()) {
            hashes = hashing.exceptionally(outOfMemory -> hashes).join();
            MapCatalog catalog = source.current();
            if (!catalog.equals(hashed)) {
                hashed = catalog;
                hashing = CompletableFuture.supplyAsync(() -> hashAll(catalog));
            }
        }
        return hashes;
    }

    private static Map<String, String> hashAll(MapCatalog catalog) {
        Map<String, String> all = new HashMap<>();
        for (String name : catalog.names()) {
            LoadedMap map = Objects.requireNonNull(catalog.find(name));
            all.put(name, MapHash.of(map.level()));
        }
        return Map.copyOf(all);
    }
}
