package citadel.cook.blocks;

/** A box of cells, from the first corner up to but not including the second. Y is up. */
record CellBox(int x0, int y0, int z0, int x1, int y1, int z1) {
    /** The largest absolute value of a cell coordinate. */
    static final int REACH = 10_000;

    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;

    long count() {
        return (long) (x1 - x0) * (y1 - y0) * (z1 - z0);
    }

    int from(int axis) {
        return axis == X ? x0 : axis == Y ? y0 : z0;
    }

    int length(int axis) {
        return (axis == X ? x1 : axis == Y ? y1 : z1) - from(axis);
    }

    CellBox withoutFirstLayer(int axis) {
        return new CellBox(axis == X ? x0 + 1 : x0, axis == Y ? y0 + 1 : y0, axis == Z ? z0 + 1 : z0, x1, y1, z1);
    }
}
