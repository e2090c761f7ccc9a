package citadel.console.preview;

import citadel.console.inspect.ReportFormat;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.collision.Visibility;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The storey at one elevation. */
final class FloorAtHeight implements FloorSelection {
    private final Agent agent;
    private final double[] elevations;
    private final double floor;
    private final String description;

    /**
     * Users give the height of either a floor or a walker on it, so this picks the largest floor within an agent's
     * height.
     */
    FloorAtHeight(GameMap map, Viewport view, @Nullable WalkableArea area, double asked) {
        agent = map.agentOrDefault();
        elevations = new double[area == null ? 0 : area.polygonCount()];
        Map<Long, Double> areaByStep = new TreeMap<>();
        double step = agent.height() / 32;
        for (int polygon = 0; area != null && polygon < elevations.length; polygon++) {
            elevations[polygon] = view.elevation(area.groundAt(polygon, FloorSelection.centre(area.corners(polygon))));
            double rise = elevations[polygon] - asked;
            if (rise > -agent.height() && rise < agent.height() / 4) {
                areaByStep.merge(Math.round(rise / step), area.polygonArea(polygon), Double::sum);
            }
        }
        long widest = areaByStep.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0L);
        floor = asked + step * (double) widest;
        description = map.grid() != null
                ? "2D map"
                : (area != null && areaByStep.isEmpty() ? "no floor at " : "storey at ")
                        + map.requireFrame().up().label() + " = " + ReportFormat.number(asked);
    }

    @Override
    public Visibility visibility(int polygon) {
        double rise = elevations[polygon] - floor;
        if (rise > agent.height()) {
            return Visibility.HIDDEN;
        }
        return rise < -agent.height() ? Visibility.BELOW : Visibility.SHOWN;
    }

    @Override
    public double floorAt(Vec3 point) {
        return floor;
    }

    @Override
    public String description() {
        return description;
    }
}
