package citadel.console.preview;

import citadel.map.Vec3;
import java.util.OptionalDouble;

/** The part of a floor plan that depends on whether the level is a mesh or a layered grid. */
interface LevelPainter {
    /** The line under the plan's title. */
    String subtitle();

    /** What the legend calls a marker. */
    String markerMeaning();

    /** The side of a cell in map units, if the rulers should count cells and not map units. */
    OptionalDouble rulerCell();

    /** How many rows the legend needs beyond its usual height. */
    int extraLegendRows();

    /** Whether a point is on the floor that the plan shows, and not above or below it. */
    boolean isOnFloor(Vec3 point);

    void drawLevel(Drawing drawing, Legend legend);

    PlanPath findPath(PlanPath.Place start, PlanPath.Place goal, boolean surf);

    void drawPath(PlanPath path, Drawing drawing, Legend legend, LabelledPoints points);
}
