package citadel.cook;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The files that a server would watch for a level. */
public final class Links {
    private Links() {}

    /** Their paths from {@code root}. */
    public static Set<String> of(Path root, LevelFiles.Reading<?> cooking) throws MapException {
        Set<String> links = new HashSet<>();
        LevelFiles.reportingLinks(
                link -> links.add(root.relativize(link.normalize()).toString().replace('\\', '/')), cooking);
        return links;
    }
}
