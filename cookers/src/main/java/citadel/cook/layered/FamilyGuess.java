package citadel.cook.layered;

import citadel.cook.format.GameFamily;
import citadel.cook.format.Notes;
import citadel.map.MapException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells the family of a Porymap project that does not state it, by reading its attributes in both ways. */
final class FamilyGuess {
    /** Which layouts have a {@code border_width}, as those of FRLG do. */
    enum Borders {
        THIS_LAYOUT,
        OTHER_LAYOUTS,
        NONE
    }

    private static final int RSE_FIELDS = 0xF0FF;
    private static final int FRLG_FIELDS = 0x6700_3FFF;
    private static final int PAST_THE_END = -1;

    /** In a tileset made by hand, so few behaviours may all be on even blocks by chance. */
    private static final int FEW_BEHAVIORS = 3;

    private final Map<TilesetRole, byte[]> files;
    private final int[] usedBlocks;
    private final Map<GameFamily, Integer> splits;

    /** @param files the attributes of the tilesets that were found */
    FamilyGuess(Map<TilesetRole, byte[]> files, int[] usedBlocks, Map<GameFamily, Integer> splits) {
        this.files = files;
        this.usedBlocks = usedBlocks;
        this.splits = splits;
    }

    GameFamily choose(Borders borders, Notes notes) throws MapException {
        GameFamily hinted = borders == Borders.NONE ? GameFamily.RSE : GameFamily.FRLG;
        if (files.isEmpty()) {
            return hinted;
        }
        List<GameFamily> possible =
                Arrays.stream(GameFamily.values()).filter(this::fitsTheFiles).toList();
        if (possible.isEmpty()) {
            throw undecided("the size or the bits of the tilesets' attributes fit neither family");
        }
        if (possible.size() > 1 && borders != Borders.THIS_LAYOUT) {
            List<GameFamily> complete =
                    possible.stream().filter(this::listsEveryBlock).toList();
            possible = complete.isEmpty() ? possible : complete;
        }
        if (possible.size() == 1) {
            GameFamily only = possible.get(0);
            if (only == GameFamily.RSE && borders == Borders.THIS_LAYOUT) {
                throw undecided("the layout has a border_width, as in FRLG, but the attributes fit only RSE");
            }
            notes.info(only.assumed("since the tilesets' attributes fit no other"));
            return only;
        }
        if (borders == Borders.NONE
                && looksWide()
                && !Arrays.equals(behaviors(GameFamily.RSE), behaviors(GameFamily.FRLG))) {
            throw undecided("the attributes look like FRLG's but fit RSE too, and no layout has a border_width");
        }
        notes.info(hinted.assumed("since " + (borders == Borders.NONE ? "no" : "a") + " layout has a border_width"));
        return hinted;
    }

    private boolean fitsTheFiles(GameFamily family) {
        int fields = family == GameFamily.RSE ? RSE_FIELDS : FRLG_FIELDS;
        return entries(TilesetRole.PRIMARY, family).length <= split(family)
                && files.values().stream().allMatch(file -> file.length % family.attributeBytes == 0)
                && allEntries(family).allMatch(entry -> (entry & ~fields) == 0);
    }

    private boolean listsEveryBlock(GameFamily family) {
        return Arrays.stream(behaviors(family)).noneMatch(behavior -> behavior == PAST_THE_END);
    }

    /**
     * Whether the attributes look like FRLG's. If they fit both families, then read as RSE no odd block has a
     * behaviour, which is unlikely to be chance if there are several.
     */
    private boolean looksWide() {
        return allEntries(GameFamily.FRLG).anyMatch(entry -> entry >>> Short.SIZE != 0)
                || allEntries(GameFamily.FRLG).filter(entry -> entry != 0).count() > FEW_BEHAVIORS;
    }

    /** The behaviours of the blocks that the map uses, if the attributes are read as this family's. */
    private int[] behaviors(GameFamily family) {
        int split = split(family);
        int[] primary = entries(TilesetRole.PRIMARY, family);
        int[] secondary = entries(TilesetRole.SECONDARY, family);
        return Arrays.stream(usedBlocks)
                .map(block -> {
                    int[] entries = block < split ? primary : secondary;
                    int index = block < split ? block : block - split;
                    return index < entries.length ? entries[index] & family.behaviorMask : PAST_THE_END;
                })
                .toArray();
    }

    private int split(GameFamily family) {
        return splits.getOrDefault(family, family.split);
    }

    private IntStream allEntries(GameFamily family) {
        return files.keySet().stream().flatMapToInt(role -> Arrays.stream(entries(role, family)));
    }

    private int[] entries(TilesetRole role, GameFamily family) {
        return PorymapProject.entries(files.getOrDefault(role, new byte[0]), family.attributeBytes);
    }

    private static MapException undecided(String why) {
        return new MapException("cannot tell the game's family: " + why + "; add --family rse or --family frlg");
    }
}
