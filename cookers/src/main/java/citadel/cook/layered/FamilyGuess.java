package citadel.cook.layered;

import citadel.cook.format.Family;
import citadel.cook.io.Notes;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

    private final Map<Role, byte[]> files;
    private final int[] usedBlocks;
    private final Map<Family, Integer> splits;

    /** @param files the attributes of the tilesets that were found */
    FamilyGuess(Map<Role, byte[]> files, int[] usedBlocks, Map<Family, Integer> splits) {
        this.files = files;
        this.usedBlocks = usedBlocks;
        this.splits = splits;
    }

    Family choose(Borders borders, Notes notes) throws MapException {
        Family hinted = borders == Borders.NONE ? Family.RSE : Family.FRLG;
        if (files.isEmpty()) {
            return hinted;
        }
        List<Family> possible =
                Arrays.stream(Family.values()).filter(this::fitsTheFiles).toList();
        if (possible.isEmpty()) {
            throw undecided("the size or the bits of the tilesets' attributes fit neither family");
        }
        if (possible.size() > 1 && borders != Borders.THIS_LAYOUT) {
            List<Family> complete =
                    possible.stream().filter(this::listsEveryBlock).toList();
            possible = complete.isEmpty() ? possible : complete;
        }
        if (possible.size() == 1) {
            Family only = possible.get(0);
            if (only == Family.RSE && borders == Borders.THIS_LAYOUT) {
                throw undecided("the layout has a border_width, as in FRLG, but the attributes fit only RSE");
            }
            notes.info(only.assumed("since the tilesets' attributes fit no other"));
            return only;
        }
        if (borders == Borders.NONE && looksWide() && !Arrays.equals(behaviors(Family.RSE), behaviors(Family.FRLG))) {
            throw undecided("the attributes look like FRLG's but fit RSE too, and no layout has a border_width");
        }
        notes.info(hinted.assumed("since " + (borders == Borders.NONE ? "no" : "a") + " layout has a border_width"));
        return hinted;
    }

    private boolean fitsTheFiles(Family family) {
        int fields = family == Family.RSE ? RSE_FIELDS : FRLG_FIELDS;
        return entries(Role.PRIMARY, family).length <= split(family)
                && files.values().stream().allMatch(file -> file.length % family.attributeBytes == 0)
                && allEntries(family).allMatch(entry -> (entry & ~fields) == 0);
    }

    private boolean listsEveryBlock(Family family) {
        return Arrays.stream(behaviors(family)).noneMatch(behavior -> behavior == PAST_THE_END);
    }

    /** Attributes that fit both families have, read as RSE, no behaviour on any odd block. Is that more than chance? */
    private boolean looksWide() {
        return allEntries(Family.FRLG).anyMatch(entry -> entry >>> Short.SIZE != 0)
                || allEntries(Family.FRLG).filter(entry -> entry != 0).count() > FEW_BEHAVIORS;
    }

    /** Of the blocks that the map uses. */
    private int[] behaviors(Family family) {
        int split = split(family);
        int[] primary = entries(Role.PRIMARY, family);
        int[] secondary = entries(Role.SECONDARY, family);
        return Arrays.stream(usedBlocks)
                .map(block -> {
                    int[] entries = block < split ? primary : secondary;
                    int index = block < split ? block : block - split;
                    return index < entries.length ? entries[index] & family.behaviorMask : PAST_THE_END;
                })
                .toArray();
    }

    private int split(Family family) {
        return splits.getOrDefault(family, family.split);
    }

    private IntStream allEntries(Family family) {
        return files.keySet().stream().flatMapToInt(role -> Arrays.stream(entries(role, family)));
    }

    private int[] entries(Role role, Family family) {
        ByteBuffer data = ByteBuffer.wrap(files.getOrDefault(role, new byte[0])).order(ByteOrder.LITTLE_ENDIAN);
        int width = family.attributeBytes;
        return IntStream.range(0, data.limit() / width)
                .map(i -> width == Integer.BYTES ? data.getInt(i * width) : data.getChar(i * width))
                .toArray();
    }

    private static MapException undecided(String why) {
        return new MapException("cannot tell the game's family: " + why + "; add --family rse or --family frlg");
    }
}
