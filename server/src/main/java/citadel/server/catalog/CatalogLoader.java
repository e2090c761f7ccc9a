package citadel.server.catalog;

import citadel.server.io.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pass over the whole maps folder. */
final class CatalogLoader {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogLoader.class);

    private CatalogLoader() {}

    /** @param loader loads the files with one stem */
    static MapCatalog load(Path directory, BiFunction<MapFolder, String, MapEntry> loader) {
        List<MapEntry> entries = new ArrayList<>();
        if (Files.notExists(directory, LinkOption.NOFOLLOW_LINKS)) {
            LOG.atWarn().addKeyValue("maps_dir", directory).log("maps_dir does not exist");
        } else {
            try {
                MapFolder folder = MapFolder.list(directory);
                folder.stems().forEach(stem -> entries.add(loader.apply(folder, stem)));
            } catch (IOException e) {
                LOG.atWarn()
                        .addKeyValue("maps_dir", directory)
                        .addKeyValue("error", FileErrors.reason(e))
                        .log("cannot read maps_dir");
                entries.add(new MapEntry(null, List.of(unreadable(directory, e))));
            }
        }
        MapCatalog catalog = MapCatalog.from(entries, Set.of());
        LOG.atInfo()
                .addKeyValue("maps_dir", directory)
                .addKeyValue("loaded", catalog.names().size())
                .log("map catalog loaded");
        return catalog;
    }

    static SkippedFile unreadable(Path directory, IOException cause) {
        return new SkippedFile(directory.toString(), null, "cannot read maps_dir: " + FileErrors.reason(cause));
    }
}
