package citadel.cook.layered;

import citadel.cook.format.GameFamily;
import citadel.cook.format.Notes;
import citadel.cook.io.Cache;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The project around a {@code data/maps/NAME/map.json}, with the settings that Porymap keeps for it. */
final class PorymapProject {
    private static final String CONFIG = "porymap.project.cfg";
    private static final long MAX_FILE_BYTES = 16L << 20;
    private static final List<Map.Entry<String, Long>> USUAL_BEHAVIORS = List.of(
            Map.entry("MB_POND_WATER", 0x10L),
            Map.entry("MB_JUMP_EAST", 0x38L),
            Map.entry("MB_EASTWARD_CURRENT", 0x50L));

    private final Path mapFile;
    private final Properties config = new Properties();
    private final Cache<String, SourceFile> sources = new Cache<>();
    private final Set<String> unreadDefines = new HashSet<>();
    private final Notes notes;

    PorymapProject(Path mapFile, Notes notes) throws MapException {
        this.mapFile = mapFile;
        this.notes = notes;
        for (String line : textOrEmpty(CONFIG).lines().toList()) {
            int equals = line.indexOf('=');
            if (equals > 0) {
                config.setProperty(
                        line.substring(0, equals).strip(),
                        line.substring(equals + 1).replaceFirst("#.*", "").strip());
            }
        }
    }

    /** The file at a path from the project's root. */
    Path file(String path) throws MapException {
        return ReadErrors.within(Messages.quote(path), () -> LevelFiles.linked(mapFile, "../../../" + path));
    }

    /** The path that the settings give for one of Porymap's files or folders, if it exists, or else the usual one. */
    String path(String key, String usual) throws MapException {
        String moved = config.getProperty("path/" + key, "");
        return !moved.isEmpty() && Files.exists(file(moved)) ? moved : usual;
    }

    /** Empty if the project does not have it. */
    SourceFile source(String key, String usualPath) throws MapException {
        return sources.get(key, () -> new SourceFile(textOrEmpty(path(key, usualPath))));
    }

    /**
     * A file in the subfolder of that name, or null. Projects disagree on where the underscores go, as in ss_anne and
     * building_1, so only the rest is compared.
     */
    static @Nullable Path inFolderNamed(Path parent, String name, String file) throws MapException {
        for (Path folder : LevelFiles.list(parent)) {
            if (String.valueOf(folder.getFileName()).replace("_", "").equalsIgnoreCase(name.replace("_", ""))
                    && Files.exists(LevelFiles.watch(folder.resolve(file)))) {
                return folder.resolve(file);
            }
        }
        return null;
    }

    /** The file at a path from the map's folder. */
    Path besideMap(String path) throws MapException {
        return ReadErrors.within(Messages.quote(path), () -> LevelFiles.linked(mapFile, path));
    }

    static byte[] bytes(Path file, String shownAs) throws MapException {
        return ReadErrors.within(shownAs, () -> LevelFiles.bytes(file, MAX_FILE_BYTES));
    }

    /** A table of unsigned little-endian numbers, each of 1, 2 or 4 bytes. Spare bytes at the end are ignored. */
    static int[] entries(byte[] bytes, int width) {
        int[] entries = new int[bytes.length / width];
        for (int i = 0; i < entries.length * width; i++) {
            entries[i / width] |= Byte.toUnsignedInt(bytes[i]) << (Byte.SIZE * (i % width));
        }
        return entries;
    }

    /** The text of a file that a project need not have. */
    private String textOrEmpty(String path) throws MapException {
        Path file = file(path);
        boolean hasText = ReadErrors.within(path, () -> Files.exists(file) && Files.size(file) > 0);
        return hasText ? ReadErrors.within(path, () -> LevelFiles.text(file, MAX_FILE_BYTES)) : "";
    }

    /** The family that the settings state. */
    @Nullable
    GameFamily family() {
        return switch (config.getProperty("base_game_version", "")) {
            case "pokeruby", "pokeemerald" -> GameFamily.RSE;
            case "pokefirered" -> GameFamily.FRLG;
            default -> null;
        };
    }

    /** The first block of a secondary tileset. A project with both families defines one for each. */
    int split(GameFamily family) throws MapException {
        SourceFile header = source("constants_fieldmap", "include/fieldmap.h");
        String name = "NUM_METATILES_IN_PRIMARY";
        Long split = number(header, header.define(name + "_" + family) == null ? name : name + "_" + family);
        return split != null && split >= 0 && split <= Character.MAX_VALUE + 1 ? split.intValue() : family.split;
    }

    /** Behaviours are known by the games' numbers, which a new one in the middle of the enum shifts. */
    void checkBehaviorNumbers() throws MapException {
        SourceFile header = source("constants_metatile_behaviors", "include/constants/metatile_behaviors.h");
        for (Map.Entry<String, Long> usual : USUAL_BEHAVIORS) {
            Long number = header.constant(usual.getKey());
            if (number != null && !number.equals(usual.getValue())) {
                notes.warn("the project gives " + usual.getKey() + " the number " + number + ", not " + usual.getValue()
                        + ", so ledges, water and one-sided walls may be wrong; keep the game's numbers, and give new"
                        + " behaviours unused ones");
                return;
            }
        }
    }

    /** Null if it is not defined, and with a warning if it is not defined as a number. */
    private @Nullable Long number(SourceFile header, String name) {
        String text = header.define(name);
        Long value =
                text == null ? null : LayeredJson.wholeNumber(text.replaceFirst("(?<=\\p{XDigit})[uUlL]{1,3}$", ""));
        if (text != null && value == null && unreadDefines.add(name)) {
            notes.warn(name + " is defined as " + Messages.quote(text) + ", which is not read, so cells may be read"
                    + " wrongly; write it as a number");
        }
        return value;
    }

    /** A number from the settings, from 0 to {@code max}. */
    int setting(String key, int fallback, long max) throws MapException {
        String text = config.getProperty(key);
        Long value = text == null ? Long.valueOf(fallback) : LayeredJson.wholeNumber(text);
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

    /** As in Porymap, the game's own define comes before the settings. Those are often left out of a repository. */
    int definedMask(String define, int fallback, int maxBits) throws MapException {
        Long mask = number(source("global_fieldmap", "include/global.fieldmap.h"), define);
        if (mask != null && Long.bitCount(mask) > maxBits) {
            throw new MapException(
                    "global.fieldmap.h: " + define + " has more than the limit of " + maxBits + " bits; use fewer");
        }
        return mask != null ? mask.intValue() : fallback;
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
