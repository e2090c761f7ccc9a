package citadel.cook.tiled;

/**
 * The size of a map and the shape of its cells.
 *
 * @param columns the width in tiles, which does not bound an infinite map
 * @param staggersColumns whether a staggered or hexagonal map shifts every other column, not every other row
 * @param staggersEven whether it shifts the even ones
 * @param hexSide the length of a hexagon's two straight sides; 0 on any other map
 * @param skewX how far an oblique map shifts each row
 * @param skewY how far it shifts each column
 */
record Layout(
        Orientation orientation,
        boolean infinite,
        int columns,
        int rows,
        int tileWidth,
        int tileHeight,
        boolean staggersColumns,
        boolean staggersEven,
        int hexSide,
        int skewX,
        int skewY) {

    enum Orientation {
        ORTHOGONAL,
        ISOMETRIC,
        STAGGERED,
        HEXAGONAL,
        OBLIQUE
    }
}
