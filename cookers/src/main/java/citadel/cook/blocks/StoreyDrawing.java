package citadel.cook.blocks;

import citadel.map.MapException;
import java.util.HashMap;
import java.util.Map;

/** A picture that is being read, a row at a time from north to south. */
final class StoreyDrawing {
    private final int lowest;
    private final int highest;
    private final int west;
    private int z;

    /** Reads what follows {@code storey}. */
    StoreyDrawing(LineScanner line) throws MapException {
        int first = line.whole("the storey's number", CellBox.REACH);
        int last = line.take("to") ? line.whole("the last storey's number", CellBox.REACH) : first;
        lowest = Math.min(first, last);
        highest = Math.max(first, last);
        boolean moved = line.take("at");
        west = moved ? line.whole("x", CellBox.REACH) : 0;
        z = moved ? line.whole("z", CellBox.REACH) : 0;
    }

    /** Reads what follows a row's opening bar, up to its closing bar if it has one. */
    void readRow(LineScanner line, BlockPalette palette, BlockMaps maps) throws MapException {
        int shift = line.column() + 1 - west;
        Map<Integer, Integer> sources = new HashMap<>();
        int x = west;
        int character = line.character();
        while (character != LineScanner.END && character != BlockPalette.ROW) {
            if (character == '\t') {
                throw line.error("a tab has no fixed width, so it cannot stand for cells; use dots or spaces");
            }
            boolean empty = character == BlockPalette.EMPTY || LineScanner.isBlank(character);
            Integer source = sources.get(character);
            if (source == null && !empty) {
                source = maps.source(palette.find(character, line), line, cell -> cell + shift);
                sources.put(character, source);
            }
            int from = x;
            int first = character;
            for (; character == first; character = line.character()) {
                if (!empty && Math.max(x, z) > CellBox.REACH) {
                    throw line.error("the picture goes past the limit of " + CellBox.REACH
                            + " cells from the origin; move it or make it smaller");
                }
                x++;
            }
            if (source != null) {
                maps.put(new CellBox(from, lowest, z, x, highest + 1, z + 1), source);
            }
        }
        z++;
    }
}
