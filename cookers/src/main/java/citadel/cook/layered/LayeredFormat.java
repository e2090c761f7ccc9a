package citadel.cook.layered;

import citadel.cook.format.LevelFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A layered grid. Its editors keep each map as a {@code map.json} in a folder of the map's name. */
abstract class LayeredFormat extends LevelFormat {
    LayeredFormat(String name) {
        super(name, List.of("json"), Option.LAYERED);
    }

    @Override
    public String mapName(Path file) {
        return folderName(file).orElse(super.mapName(file));
    }

    @Override
    public Optional<Path> settingsFallback(Path file) {
        return folderName(file).map(name -> file.resolveSibling(name + ".json"));
    }

    private static Optional<String> folderName(Path file) {
        return Optional.ofNullable(file.toAbsolutePath().normalize().getParent())
                .filter(folder -> String.valueOf(file.getFileName()).equalsIgnoreCase("map.json"))
                .map(Path::getFileName)
                .map(Path::toString);
    }
}
