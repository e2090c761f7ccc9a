package citadel.cook.format;

import java.util.Locale;

/**
 * The two families of games whose Porymap and JiggleMap maps are read. They number their blocks and some behaviours
 * differently.
 */
public enum GameFamily {
    /** Ruby, Sapphire and Emerald. */
    RSE(512, Short.BYTES, 0xFF),

    /** FireRed and LeafGreen. */
    FRLG(640, Integer.BYTES, 0x1FF);

    /** The first block of the secondary tileset. */
    public final int split;

    /** The size of one block's entry in {@code metatile_attributes.bin}. */
    public final int attributeBytes;

    /** The bits of that entry that hold the behaviour. */
    public final int behaviorMask;

    GameFamily(int split, int attributeBytes, int behaviorMask) {
        this.split = split;
        this.attributeBytes = attributeBytes;
        this.behaviorMask = behaviorMask;
    }

    /** The name in lower case, as in a settings file. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The log line for a family that was not stated. */
    public String assumed(String evidence) {
        return "assumed the " + this + " family " + evidence + "; if that is wrong, add --family "
                + (this == RSE ? FRLG : RSE).label();
    }
}
