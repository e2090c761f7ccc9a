package citadel.server.catalog;

import citadel.engine.limits.RepeatedLine;
import citadel.io.AtomicFiles;
import citadel.io.FileErrors;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Navmeshes on disk, one file for each fingerprint: a length, a checksum and the baker's bytes. At worst, a failure here
 * costs one more bake. Several processes may share the folder. Safe on any thread.
 */
final class BakeCache {
    private static final Logger LOG = LoggerFactory.getLogger(BakeCache.class);

    /** Limits on the entries that no current map uses. They are kept for an undone edit or another maps folder. */
    static final int MAX_SPARE_ENTRIES = 64;

    static final long MAX_SPARE_BYTES = 256L << 20;

    private static final String SUFFIX = ".navmesh";
    private static final Pattern ENTRY_NAME = Pattern.compile("[0-9a-f]{16,}\\" + SUFFIX);
    private static final int HEADER_BYTES = 8;

    private record Spare(Path path, FileTime lastUsed, long bytes) {}

    final LongAdder bakes = new LongAdder();
    final LongAdder bakeNanos = new LongAdder();

    private final @Nullable Path directory;

    private final Path mapsDirectory;
    private final AtomicBoolean stored = new AtomicBoolean();
    private final RepeatedLine cannotStore = RepeatedLine.oncePerCause(LOG, Level.WARN, 1);

    /** @param directory null to cache nothing */
    BakeCache(@Nullable Path directory, Path mapsDirectory) {
        this.directory = directory;
        this.mapsDirectory = mapsDirectory;
    }

    static BakeCache none() {
        return new BakeCache(null, Path.of(""));
    }

    /** Bakes a navmesh that was not found, and counts it. Store the result once it has been opened. */
    BakedNavigation bake(GameMap map, BakeProgress progress) throws MapException {
        long start = System.nanoTime();
        try {
            return Baker.bake(map, progress);
        } finally {
            bakeNanos.add(System.nanoTime() - start);
            bakes.increment();
        }
    }

    /** Returns null if the entry is missing or damaged. */
    @Nullable
    BakedNavigation find(String fingerprint) {
        if (directory == null) {
            return null;
        }
        Path file = directory.resolve(fingerprint + SUFFIX);
        if (!Files.isRegularFile(file)) {
            return null;
        }
        BakedNavigation navigation;
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            int length = in.readInt();
            int checksum = in.readInt();
            if (length < 0 || Files.size(file) != HEADER_BYTES + (long) length) {
                return unusable(file, "its length is wrong");
            }
            byte[] data = new byte[length];
            in.readFully(data);
            navigation = new BakedNavigation(fingerprint, data);
            if (checksum(navigation) != checksum) {
                return unusable(file, "its checksum is wrong");
            }
        } catch (EOFException e) {
            return unusable(file, "it is cut short");
        } catch (IOException e) {
            return unusable(file, FileErrors.reason(e));
        }
        try {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException e) {
            debug("cannot mark a cached navigation mesh as used", e);
        }
        return navigation;
    }

    private static @Nullable BakedNavigation unusable(Path file, String reason) {
        LOG.atWarn()
                .addKeyValue("path", file)
                .addKeyValue("error", reason)
                .log("cannot use a cached navigation mesh, so it is baked again");
        return null;
    }

    void store(BakedNavigation navigation) {
        if (directory == null) {
            return;
        }
        Path file = directory.resolve(navigation.fingerprint() + SUFFIX);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES)
                .putInt(navigation.data().length)
                .putInt(checksum(navigation));
        try {
            if (isInsideMaps(directory)) {
                warnOnce("it is inside maps_dir, which the server never writes into");
                return;
            }
            Files.createDirectories(directory);
            AtomicFiles.write(file, header.array(), navigation.data());
            stored.set(true);
        } catch (IOException e) {
            warnOnce(FileErrors.reason(e));
        }
    }

    /** Deletes the temporary files of killed writers. If the cache has grown, it also deletes the oldest spare entries. */
    void prune(List<MapEntry> maps) {
        boolean grown = stored.getAndSet(false);
        Set<String> inUse = maps.stream()
                .map(MapEntry::version)
                .filter(Objects::nonNull)
                .flatMap(version -> version.fingerprints().stream())
                .map(fingerprint -> fingerprint + SUFFIX)
                .collect(Collectors.toSet());
        if (directory == null || !Files.isDirectory(directory)) {
            return;
        }
        try (Stream<Path> files = Files.list(directory)) {
            if (isInsideMaps(directory)) {
                return;
            }
            AtomicFiles.removeLeftovers(directory);
            List<Spare> spares = new ArrayList<>();
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (grown && ENTRY_NAME.matcher(name).matches() && !inUse.contains(name) && Files.isRegularFile(file)) {
                    spares.add(new Spare(file, Files.getLastModifiedTime(file), Files.size(file)));
                }
            }
            spares.sort(Comparator.comparing(Spare::lastUsed).reversed());
            long bytes = 0;
            for (int i = 0; i < spares.size(); i++) {
                bytes += spares.get(i).bytes();
                if (i >= MAX_SPARE_ENTRIES || bytes > MAX_SPARE_BYTES) {
                    Files.deleteIfExists(spares.get(i).path());
                }
            }
        } catch (IOException | UncheckedIOException e) {
            debug("cannot prune the cache", e);
        }
    }

    private boolean isInsideMaps(Path cache) throws IOException {
        return resolved(cache).startsWith(resolved(mapsDirectory));
    }

    /** The path with its links followed, though its last parts may not exist yet. */
    private static Path resolved(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute)
                ? absolute.toRealPath()
                : resolved(parent).resolve(absolute.getFileName()).normalize();
    }

    /** The checksum covers the fingerprint too, so a file that was renamed does not count as a hit. */
    private static int checksum(BakedNavigation navigation) {
        CRC32C crc = new CRC32C();
        crc.update(navigation.fingerprint().getBytes(StandardCharsets.UTF_8));
        crc.update(navigation.data());
        return (int) crc.getValue();
    }

    private void warnOnce(String reason) {
        cannotStore
                .next()
                .addKeyValue("cache_dir", directory)
                .addKeyValue("error", reason)
                .log("cannot cache navigation meshes, so each start bakes again; set runtime.cache_dir");
    }

    private void debug(String message, Exception failure) {
        LOG.atDebug()
                .addKeyValue("cache_dir", directory)
                .addKeyValue("error", failure)
                .log(message);
    }
}
