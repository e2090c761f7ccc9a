package citadel.server.cluster.registry;

import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapWriter;
import citadel.server.catalog.LoadedMap;
import citadel.server.catalog.MapCatalog;
import citadel.server.catalog.MapSource;
import citadel.spatial.Level;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/** The hashes of this node's maps, following reloads. It belongs to the registry's thread, but hashes on another. */
final class MapHashes {
    private static final int HASH_BYTES = 8;

    private final MapSource source;
    /** Used by one hashing at a time. A reload leaves the levels of the other maps as they are. */
    private final Map<Level, String> known = new WeakHashMap<>();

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

    /** The latest that are ready. */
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

    /** Of the map as it would be cooked, with its settings applied. Navmeshes follow from that, and are left out. */
    static String hash(GameMap map) {
        try {
            byte[] cooked = CmapWriter.write(map.withNavmeshes(List.of()));
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(cooked), 0, HASH_BYTES);
        } catch (MapException tooLargeToCook) {
            return "unknown";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    private Map<String, String> hashAll(MapCatalog catalog) {
        Map<String, String> all = new HashMap<>();
        for (String name : catalog.names()) {
            LoadedMap map = Objects.requireNonNull(catalog.find(name));
            all.put(name, known.computeIfAbsent(map.level(), level -> hash(level.map())));
        }
        return Map.copyOf(all);
    }
}
