package citadel.cook.layered;

import citadel.cook.format.Family;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The project round a {@code data/maps/NAME/map.json}, with the settings that Porymap keeps for it. */
final class PorymapProject {
    private static final String CONFIG = "porymap.project.cfg";
    private static final long MAX_FILE_BYTES = 16L << 20;

    private final Path mapFile;
    private final Properties config = new Properties();

    PorymapProject(Path mapFile) throws MapException {
        this.mapFile = mapFile;
        for (String line : textOrEmpty(CONFIG).lines().toList()) {
            int equals = line.indexOf('=');
            if (equals > 0) {
                config.setProperty(
                        line.substring(0, equals).strip(),
                        line.substring(equals + 1).strip());
            }
        }
    }

    /** The file at a path from the project's root. */
    Path file(String path) throws MapException {
        return LevelFiles.within(Messages.quote(path), () -> LevelFiles.linked(mapFile, "../../../" + path));
    }

    /** The file at a path from the map's folder. */
    Path besideMap(String path) throws MapException {
        return LevelFiles.within(Messages.quote(path), () -> LevelFiles.linked(mapFile, path));
    }

    static byte[] bytes(Path file, String shownAs) throws MapException {
        return LevelFiles.within(shownAs, () -> {
            LevelFiles.check(file, MAX_FILE_BYTES);
            return Files.readAllBytes(file);
        });
    }

    /** The text of a file that a project need not have. */
    String textOrEmpty(String path) throws MapException {
        Path file = file(path);
        boolean hasText = LevelFiles.within(path, () -> Files.exists(file) && Files.size(file) > 0);
        return hasText ? LevelFiles.within(path, () -> LevelFiles.text(file, MAX_FILE_BYTES)) : "";
    }

    /** The family that the settings state. */
    @Nullable
    Family family() {
        return switch (config.getProperty("base_game_version", "")) {
            case "pokeruby", "pokeemerald" -> Family.RSE;
            case "pokefirered" -> Family.FRLG;
            default -> null;
        };
    }

    /** The first block of a secondary tileset. A project with both families defines one for each. */
    int split(Family family) throws MapException {
        String header = textOrEmpty("include/fieldmap.h");
        for (String suffix : List.of("_" + family, "")) {
            Matcher define = Pattern.compile(
                            "(?m)^#define[ \\t]++NUM_METATILES_IN_PRIMARY" + suffix + "[ \\t]++(\\d{1,5})\\b")
                    .matcher(header);
            if (define.find()) {
                return Integer.parseInt(define.group(1));
            }
        }
        return family.split;
    }

    /** A number from the settings, from 0 to {@code max}. */
    int setting(String key, int fallback, long max) throws MapException {
        String text = config.getProperty(key);
        Long value = text == null ? Long.valueOf(fallback) : Json.wholeNumber(text);
        if (value == null || value < 0 || value > max) {
            throw badSetting(key);
        }
        return value.intValue();
    }

    MapException badSetting(String key) {
        return new MapException(CONFIG + ": " + key + " is " + Messages.quote(config.getProperty(key, ""))
                + ", which is not a value that can be read; correct it in Porymap's project settings");
    }

    /** The bits of a value that a mask picks, packed together. */
    static int field(int value, int mask) {
        int field = 0;
        int width = 0;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            field |= ((value & Integer.lowestOneBit(rest)) == 0 ? 0 : 1) << width++;
        }
        return field;
    }

    /** A mask from the settings, of at most {@code maxBits} bits. */
    int mask(String key, int fallback, int maxBits) throws MapException {
        int mask = setting(key, fallback, 0xFFFF_FFFFL);
        if (Integer.bitCount(mask) > maxBits) {
            throw badSetting(key);
        }
        return mask;
    }
}
