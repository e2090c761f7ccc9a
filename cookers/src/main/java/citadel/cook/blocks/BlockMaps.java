package citadel.cook.blocks;

import citadel.cook.blocks.Block.BlockShape;
import citadel.cook.blocks.BlockPalette.PaletteEntry;
import citadel.cook.format.Notes;
import citadel.cook.io.LimitedCount;
import citadel.io.Messages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4d;

/** The named block maps of one file, each with at most one object in a cell, and the level that they make together. */
final class BlockMaps {
    private static final int MAX_MAPS = 1000;
    private static final int MAX_MARKERS = 100_000;
    private static final int STEPS_PER_SOURCE = 16;

    /** In metres. It is below the default agent's climb of 0.4, to allow for rounding in the bake. */
    private static final double TALLEST_STEP = 0.35;

    /** The place in the file that put an object in some cells. In a picture, the column follows from the cell's x. */
    private record Source(BlockPalette.Entry entry, int line, IntUnaryOperator columnOfX) {
        String place(int x) {
            return LineScanner.place(line, columnOfX.applyAsInt(x));
        }
    }

    private record Marks(PaletteEntry.Mark mark, String blockMap, int line, CellBox cells) {}

    private final LimitedCount workLimit = BlockWorld.newWorkLimit();

    /** Each holds 1 + an index into {@link #sources}. */
    private final Map<String, CellVolume> maps = new LinkedHashMap<>();

    private final List<Source> sources = new ArrayList<>();
    private String current = "main";
    private long markerCount;
    private boolean hasRamps;

    /** Starts a block map, or goes on with one. */
    void choose(String name, LineScanner line) throws MapException {
        if (maps.size() >= MAX_MAPS && !maps.containsKey(name)) {
            throw line.error("there are more than the limit of " + MAX_MAPS + " block maps; join some");
        }
        current = name;
    }

    /** Registers a place in the file, and returns the number to pass to {@link #put}. */
    int source(BlockPalette.Entry entry, LineScanner line, IntUnaryOperator columnOfX) throws MapException {
        workLimit.spend(STEPS_PER_SOURCE);
        sources.add(new Source(entry, line.number(), columnOfX));
        return sources.size();
    }

    void put(CellBox cells, int source) throws MapException {
        volume().change(cells, (taken, x, y, z) -> {
            if (taken == 0) {
                return source;
            }
            Source first = sources.get(taken - 1);
            Source second = sources.get(source - 1);
            throw new MapException(second.place(x) + ": " + LineScanner.describe(second.entry.character())
                    + " is a second object in cell " + x + "," + y + "," + z + " of block map "
                    + Messages.quote(current) + ", which has " + LineScanner.describe(first.entry.character())
                    + " from "
                    + first.place(x) + "; clear the cell first, or put one of them in another block map");
        });
    }

    void clear(CellBox cells) throws MapException {
        volume().change(cells, (taken, x, y, z) -> 0);
    }

    /** A cell's width and height are in metres. */
    GameMap build(String name, double width, double height, Notes notes) throws MapException {
        BlockWorld world = new BlockWorld(Math.max(2, (int) Math.ceil(height / TALLEST_STEP)), workLimit);
        List<Marks> marks = new ArrayList<>();
        for (var map : maps.entrySet()) {
            map.getValue().forEachBox((cells, number) -> {
                Source source = sources.get(number - 1);
                if (source.entry.item() instanceof PaletteEntry.Solid solid) {
                    world.add(cells, solid.block());
                    hasRamps |= solid.block().shape() == BlockShape.RAMP
                            || solid.block().shape() == BlockShape.STAIRS;
                } else if (source.entry.item() instanceof PaletteEntry.Mark mark) {
                    markerCount += cells.count();
                    if (markerCount > MAX_MARKERS) {
                        throw new MapException(source.place(cells.x0()) + ": there are more than the limit of "
                                + MAX_MARKERS + " markers; remove some");
                    }
                    marks.add(new Marks(mark, map.getKey(), source.line, cells));
                }
            });
        }
        GameMap map = world.build(name, new Matrix4d().scaling(width, height, width));
        if (map.collision().triangleCount() == 0) {
            throw new MapException("nothing is solid; define a block, as in \"# = block Stone\", and place it with a"
                    + " storey or a fill");
        }
        if (hasRamps && height > width) {
            notes.info("the cells are taller than they are wide, so ramps and stairs rise at "
                    + Messages.number(Math.toDegrees(Math.atan2(height, width)))
                    + " degrees, and the default agent climbs 45; widen the cells, or raise the agent's slope");
        }
        marks.sort(Comparator.comparingInt(Marks::line));
        List<Marker> markers = new ArrayList<>();
        marks.forEach(some -> addMarkers(some, world, width, height, markers));
        return map.withFrame(Frame.Y_UP_METERS).withMarkers(markers);
    }

    private static void addMarkers(Marks marks, BlockWorld world, double width, double height, List<Marker> markers) {
        PaletteEntry.Mark mark = marks.mark;
        Map<String, Object> properties = new HashMap<>(mark.properties());
        properties.putIfAbsent("block_map", marks.blockMap);
        double half = mark.facing().angle() / 2;
        // Rounded, so that a half turn has a w of exactly 0.
        Marker.Rotation turn = new Marker.Rotation(
                0, (float) StrictMath.sin(half), 0, (float) (Math.rint(StrictMath.cos(half) * 1e12) / 1e12));
        Marker point = Marker.point(mark.name(), mark.type(), Vec3.ZERO);
        boolean fillsCell = point.isLadder() || point.isWater();
        Vec3 size = fillsCell ? new Vec3((float) width, (float) height, (float) width) : Vec3.ZERO;
        CellBox cells = marks.cells;
        for (int y = cells.y0(); y < cells.y1(); y++) {
            for (int z = cells.z0(); z < cells.z1(); z++) {
                for (int x = cells.x0(); x < cells.x1(); x++) {
                    double above = fillsCell ? 0.5 : world.floorHeight(x, y, z);
                    Vec3 position = new Vec3(
                            (float) ((x + 0.5) * width), (float) ((y + above) * height), (float) ((z + 0.5) * width));
                    markers.add(new Marker(mark.name(), mark.type(), position, turn, size, properties));
                }
            }
        }
    }

    private CellVolume volume() {
        return maps.computeIfAbsent(current, unused -> new CellVolume(workLimit));
    }
}
