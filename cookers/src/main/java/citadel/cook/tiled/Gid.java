package citadel.cook.tiled;

/** A global tile id: 28 bits of tile number, of which 0 is no tile, under four bits of flags. */
final class Gid {
    static final int FLIP_X = 0x8000_0000;
    static final int FLIP_Y = 0x4000_0000;

    /** Exchanges x and y, before the other two flips. */
    static final int FLIP_DIAGONAL = 0x2000_0000;

    /** On a hexagonal map, turns the tile clockwise after the flips. It is the bit of the diagonal flip. */
    static final int TURN_60 = 0x2000_0000;

    static final int TURN_120 = 0x1000_0000;

    private Gid() {}

    static int number(int gid) {
        return gid & 0x0FFF_FFFF;
    }
}
