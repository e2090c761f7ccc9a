package citadel.server.catalog;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.SkippedFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of loading the files that share one stem.
 *
 * @param version null if none of them has ever loaded
 */
record MapEntry(@Nullable Version version, List<SkippedFile> skipped) {
    static final MapEntry NONE = new MapEntry(null, List.of());

    /** @param fingerprints of its navmeshes, whose entries in the cache are to stay */
    record Version(LoadedMap map, Path file, List<String> flaws, List<String> fingerprints) {}
}
