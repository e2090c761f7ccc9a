package citadel.console.preview;

import citadel.console.inspect.BridgeLevels;
import citadel.map.Layers;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;

/** Draws a route over a layered grid. It is dashed under a bridge, and labelled where it reaches another level. */
final class CellRoute {
    private CellRoute() {}

    /** Returns whether any of it is under a bridge. */
    static boolean draw(
            List<Vec3> points, BridgeLevels bridges, Projection view, Drawing drawing, LabelledPoints pins) {
        List<float[]> open = new ArrayList<>();
        List<List<Vec3>> under = new ArrayList<>();
        for (int i = 1; i < points.size(); i++) {
            Vec3 from = points.get(i - 1);
            Vec3 to = points.get(i);
            Vec3 edge = from.plus(to).times(0.5);
            pins.avoid(view.outline(List.of(from, to)));
            if (!bridges.isUnder(from)) {
                open.add(view.outline(List.of(from, edge)));
            } else if (i == 1) {
                under.add(new ArrayList<>(List.of(from, edge)));
            } else {
                under.get(under.size() - 1).addAll(List.of(from, edge));
            }
            if (!bridges.isUnder(to)) {
                open.add(view.outline(List.of(edge, to)));
            } else if (bridges.isUnder(from)) {
                under.get(under.size() - 1).add(to);
            } else {
                under.add(new ArrayList<>(List.of(edge, to)));
            }
        }
        List<float[]> dashed = under.stream().map(view::outline).toList();
        drawing.stroke("halo", dashed, Palette.PAGE, 4);
        drawing.dash("path-under", dashed, Palette.PATH, 2);
        drawing.stroke("halo", open, Palette.PAGE, 6);
        drawing.stroke("path", open, Palette.PATH, 3);
        return !under.isEmpty();
    }

    /** The first level goes without, since the legend gives the start. */
    static void labelLevels(List<Vec3> points, Projection view, LabelledPoints pins) {
        double level = Layers.JOIN;
        for (Vec3 point : points) {
            if (point.y() != Layers.JOIN && point.y() != level) {
                if (level != Layers.JOIN) {
                    pins.add(
                            LabelledPoints.Style.LEVEL,
                            "height " + Math.round(point.y()),
                            view.x(point),
                            view.y(point));
                }
                level = point.y();
            }
        }
    }
}
