package citadel.console.preview;

import citadel.map.Agent;
import citadel.map.IntList;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.collision.Visibility;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The lowest floor at each place, which follows hills in a way that a horizontal cut cannot. Polygons claim cells of a
 * grid over the page, lowest first, and one that lies over claimed cells is hidden. The islands that the level is
 * played on go before the rest, so that a backdrop under the level does not hide it.
 */
final class LowestFloors implements FloorSelection {
    /** In pixels. */
    private static final int CELL = 2;

    private final Viewport view;
    private final Agent agent;
    private final int columns;
    private final int rows;
    /** NaN until claimed. */
    private final float[] floors;

    private final BitSet shown = new BitSet();

    LowestFloors(Viewport view, Agent agent, WalkableArea area) {
        this.view = view;
        this.agent = agent;
        columns = (Viewport.LEFT + view.width) / CELL + 1;
        rows = (Viewport.TOP + view.height) / CELL + 1;
        floors = new float[columns * rows];
        Arrays.fill(floors, Float.NaN);
        double[] elevations = IntStream.range(0, area.polygonCount())
                .mapToDouble(polygon -> view.elevation(FloorSelection.centre(area.corners(polygon))))
                .toArray();
        List<Integer> order = IntStream.range(0, area.polygonCount())
                .boxed()
                .sorted(Comparator.comparing((Integer polygon) -> !area.isHome(area.islandOf(polygon)))
                        .thenComparingDouble(polygon -> elevations[polygon]))
                .toList();
        Map<Integer, List<Integer>> islands =
                order.stream().collect(Collectors.groupingBy(area::islandOf, LinkedHashMap::new, Collectors.toList()));
        islands.forEach((island, polygons) -> {
            if (area.isHome(island) || !isMostlyStacked(area, island, polygons)) {
                showUnstacked(area, polygons);
            }
        });
        spread();
    }

    /** A roof is hidden as a whole. Otherwise its eaves and the parts above walls would clutter the plan. */
    private boolean isMostlyStacked(WalkableArea area, int island, List<Integer> polygons) {
        double stacked = polygons.stream()
                .filter(polygon -> isStacked(area, polygon))
                .mapToDouble(area::polygonArea)
                .sum();
        return 2 * stacked > area.islandArea(island);
    }

    private void showUnstacked(WalkableArea area, List<Integer> polygons) {
        for (int polygon : polygons) {
            if (!isStacked(area, polygon)) {
                shown.set(polygon);
                claim(area, polygon);
            }
        }
    }

    private boolean isStacked(WalkableArea area, int polygon) {
        List<Vec3> corners = area.corners(polygon);
        Vec3 centre = FloorSelection.centre(corners);
        int stacked = 0;
        for (Vec3 corner : corners) {
            stacked += isStacked(area.groundAt(polygon, centre.plus(corner).times(0.5))) ? 1 : 0;
        }
        return 2 * stacked >= corners.size();
    }

    /** A cell with another floor on both sides counts too, because that floor leaves a gap wherever it has a wall. */
    private boolean isStacked(Vec3 point) {
        return meetsOtherFloor(point, 0, 0)
                || (meetsOtherFloor(point, 1, 0) && meetsOtherFloor(point, -1, 0))
                || (meetsOtherFloor(point, 0, 1) && meetsOtherFloor(point, 0, -1));
    }

    private boolean meetsOtherFloor(Vec3 point, int right, int down) {
        for (int radii = 0; radii <= 4; radii++) {
            double pixels = radii * agent.radius() * view.scale;
            float floor = floors[cell(view.x(point) + right * pixels, view.y(point) + down * pixels)];
            if (!Float.isNaN(floor)) {
                return Math.abs(floor - view.elevation(point)) > 0.9 * agent.height();
            }
        }
        return false;
    }

    private void claim(WalkableArea area, int polygon) {
        List<Vec3> corners = area.corners(polygon);
        Path2D shape = Outlines.path(List.of(view.outline(corners)));
        Rectangle2D box = shape.getBounds2D();
        for (int row = (int) (box.getMinY() / CELL); row <= box.getMaxY() / CELL; row++) {
            for (int column = (int) (box.getMinX() / CELL); column <= box.getMaxX() / CELL; column++) {
                double x = (column + 0.5) * CELL;
                double y = (row + 0.5) * CELL;
                if (shape.contains(x, y)) {
                    claim(area.groundAt(polygon, view.toMap(x, y)));
                }
            }
        }
        claim(area.groundAt(polygon, FloorSelection.centre(corners)));
    }

    private void claim(Vec3 ground) {
        int cell = cell(view.x(ground), view.y(ground));
        if (Float.isNaN(floors[cell])) {
            floors[cell] = (float) view.elevation(ground);
        }
    }

    /** Gives each unclaimed cell the floor of the nearest claimed one, breadth first. */
    private void spread() {
        IntList queue = new IntList();
        IntStream.range(0, floors.length)
                .filter(cell -> !Float.isNaN(floors[cell]))
                .forEach(queue::add);
        int[] steps = {-1, 1, -columns, columns};
        for (int next = 0; next < queue.size(); next++) {
            int cell = queue.get(next);
            for (int step : steps) {
                int beside = cell + step;
                if (beside >= 0 && beside < floors.length && Float.isNaN(floors[beside])) {
                    floors[beside] = floors[cell];
                    queue.add(beside);
                }
            }
        }
    }

    private int cell(double x, double y) {
        int column = Math.max(0, Math.min(columns - 1, (int) (x / CELL)));
        return Math.max(0, Math.min(rows - 1, (int) (y / CELL))) * columns + column;
    }

    @Override
    public Visibility visibility(int polygon) {
        return shown.get(polygon) ? Visibility.SHOWN : Visibility.HIDDEN;
    }

    @Override
    public double floorAt(Vec3 point) {
        return floors[cell(view.x(point), view.y(point))];
    }

    @Override
    public String description() {
        return "lowest floors";
    }
}
