package citadel.cook.blocks;

import citadel.map.MapException;

/**
 * Limits the time and memory that meshing blocks may take. A step is about one run of cells read, or four bytes kept.
 */
final class MeshingWorkLimit {
    private static final long MAX_STEPS = 100_000_000;

    private long steps;

    void spend(long more) throws MapException {
        steps += more;
        if (steps > MAX_STEPS) {
            throw new MapException(
                    "the level takes more than the limit of " + MAX_STEPS + " steps to build; simplify it or split it");
        }
    }
}
