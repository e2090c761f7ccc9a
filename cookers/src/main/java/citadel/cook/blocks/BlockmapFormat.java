package citadel.cook.blocks;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.io.LevelFiles;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Levels of blocks, written by hand as text. The format is in docs/formats/blockmap.md. */
public final class BlockmapFormat extends LevelFormat {
    private static final long MAX_FILE_BYTES = 32L << 20;

    /** In metres. */
    private static final double LEAST_CELL = 0.1;

    private static final double LARGEST_CELL = 8;

    public BlockmapFormat() {
        super("Blockmap", List.of("blockmap"));
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        String text = LevelFiles.text(file, MAX_FILE_BYTES);
        Reader reader = new Reader();
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            LineScanner line = new LineScanner(++number, lines.next());
            if (!line.isDone()) {
                reader.readLine(line);
                line.finish();
            }
        }
        return reader.maps.build(name, reader.width, reader.height, notes);
    }

    /** What the lines so far have set. Each line takes effect in turn. */
    private static final class Reader {
        private final BlockPalette palette = new BlockPalette();
        private final BlockMaps maps = new BlockMaps();
        private @Nullable StoreyDrawing storey;
        private double width = 1;
        private double height = 1;

        /** The line that gave the cells' size, or 0. */
        private int cellLine;

        private void readLine(LineScanner line) throws MapException {
            if (line.take(BlockPalette.ROW)) {
                if (storey == null) {
                    throw line.error("this row belongs to no picture; put a line such as \"storey 0\" before it");
                }
                storey.readRow(line, palette, maps);
                return;
            }
            StoreyDrawing interrupted = storey;
            storey = null;
            if (line.isDefinition()) {
                palette.define(line);
                return;
            }
            String keyword = line.keyword("a statement");
            switch (keyword) {
                case "cell" -> readCell(line);
                case "variant" -> palette.defineVariant(line);
                case "map" -> maps.choose(line.word("the block map's name"), line);
                case "storey", "story" -> storey = new StoreyDrawing(line);
                case "fill" -> readFill(line);
                case "clear" -> maps.clear(cells(line));
                default ->
                    throw line.error(Messages.quote(keyword) + " is not a statement; "
                            + advice(keyword, interrupted != null, line));
            }
        }

        private static String advice(String keyword, boolean inPicture, LineScanner line) {
            if (line.take('=')) {
                return "the palette defines one character at a time, as in \"# = block Stone\"";
            }
            if (inPicture || keyword.startsWith("#")) {
                return "start a picture's row with | and a comment with //";
            }
            return "use cell, variant, map, storey, fill or clear, or define a character, as in \"# = block Stone\"";
        }

        private void readCell(LineScanner line) throws MapException {
            if (cellLine != 0) {
                throw line.error(
                        "line " + cellLine + " has already given the size of every cell; remove one of the two");
            }
            cellLine = line.number();
            width = length(line);
            height = line.isDone() ? width : length(line);
        }

        private static double length(LineScanner line) throws MapException {
            String what =
                    "a length in metres, from " + Messages.number(LEAST_CELL) + " to " + Messages.number(LARGEST_CELL);
            if (line.value(what) instanceof Double length && length >= LEAST_CELL && length <= LARGEST_CELL) {
                return length;
            }
            throw line.error("expected " + what + ", with a point before any decimals");
        }

        private void readFill(LineScanner line) throws MapException {
            BlockPalette.Entry entry = palette.find(line.symbol("a character of the palette"), line);
            int column = line.column();
            maps.put(cells(line), maps.source(entry, line, x -> column));
        }

        /** One cell, or the box between two opposite corners, with both in it. */
        private static CellBox cells(LineScanner line) throws MapException {
            int[] a = cell(line);
            int[] b = line.take("to") ? cell(line) : a;
            if (!line.isDone()) {
                line.word("the end of the line");
                throw line.error("write one cell or two corners, as in \"0,0,0 to 9,2,9\"");
            }
            return new CellBox(
                    Math.min(a[0], b[0]),
                    Math.min(a[1], b[1]),
                    Math.min(a[2], b[2]),
                    Math.max(a[0], b[0]) + 1,
                    Math.max(a[1], b[1]) + 1,
                    Math.max(a[2], b[2]) + 1);
        }

        private static int[] cell(LineScanner line) throws MapException {
            return new int[] {
                line.whole("x", CellBox.REACH), line.whole("y", CellBox.REACH), line.whole("z", CellBox.REACH)
            };
        }
    }

    /** A picture that is being read, a row at a time from north to south. */
    private static final class StoreyDrawing {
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
}
