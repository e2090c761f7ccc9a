package citadel.console.preview;

import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.MapReport;
import citadel.console.inspect.PlacedMarker;
import citadel.console.inspect.ReportFormat;
import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The path that a plan shows.
 *
 * @param points from the start to the goal; empty if there is no path
 * @param outcome the length, or the reason that there is no path
 * @param hindrances on a layered grid with no path, the places that are in the way
 */
public record PlanPath(End start, End goal, List<Vec3> points, String outcome, List<GridBlocker> hindrances) {
    private static final String NUMBER = "\\s*([-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*";
    private static final Pattern POINT = Pattern.compile(String.join(",", NUMBER, NUMBER, NUMBER));
    private static final double MAX_COORDINATE = 1e18;

    public record End(String label, Vec3 point) {}

    private PlanPath(End start, End goal, List<Vec3> points, String outcome) {
        this(start, goal, points, outcome, List.of());
    }

    /** Each end is {@code x,y,z} or a marker's name. Only a layered grid has water to surf on. */
    public static PlanPath between(MapReport report, String from, String to, boolean surf) throws PreviewException {
        End start = end(report, from);
        End goal = end(report, to);
        LayeredNavigator layered = report.level().layered();
        if (layered != null) {
            return overCells(layered.surfing(surf), start, goal);
        }
        Navigator navigator = report.level().navigator(report.agent());
        if (navigator == null) {
            return new PlanPath(start, goal, List.of(), "none, as the level has no navmesh");
        }
        PathResult result = navigator.findPath(start.point, goal.point, false);
        if (!(result instanceof PathResult.Route route)) {
            return new PlanPath(
                    start, goal, List.of(), "none, as " + reason((PathResult.Failure) result, navigator, start, goal));
        }
        List<Vec3> points = new ArrayList<>(List.of(start.point));
        double length = 0;
        for (Vec3 corner : route.points()) {
            length += corner.distanceTo(points.get(points.size() - 1));
            points.add(corner);
        }
        double meter = report.map().requireFrame().unitsPerMeter();
        String inUnits = meter == 1 ? "" : " (" + ReportFormat.number(length) + " units)";
        return new PlanPath(start, goal, points, ReportFormat.number(length / meter) + " m" + inUnits);
    }

    private static PlanPath overCells(LayeredNavigator walker, End start, End goal) {
        PathResult result = walker.findPath(start.point, goal.point, false);
        if (!(result instanceof PathResult.Route route)) {
            List<GridBlocker> found =
                    GridBlockerSearch.of(walker, start.point, goal.point, (PathResult.Failure) result);
            String reason =
                    found.isEmpty() ? "the goal is unreachable" : found.get(0).text();
            String advice = !found.isEmpty() && found.get(0).kind() == GridBlocker.Kind.WATER ? " (--surf)" : "";
            String more = found.size() > 1 ? ", and " + (found.size() - 1) + " more in the way" : "";
            return new PlanPath(start, goal, List.of(), "none, as " + reason + advice + more, found);
        }
        List<Vec3> points = new ArrayList<>(route.points());
        points.add(0, Objects.requireNonNull(walker.positionAt(start.point)).point());
        int jumps = route.linkEnds().size();
        String outcome = ReportFormat.count(route.points().size(), "step")
                + (jumps == 0 ? "" : ", with " + ReportFormat.count(jumps, "jump"));
        return new PlanPath(start, goal, points, outcome);
    }

    private static String reason(PathResult.Failure failure, Navigator navigator, End start, End goal) {
        return switch (failure) {
            case NO_NAVMESH -> "there is no navmesh";
            case START_OFF_MESH -> "the start is off the navmesh" + nearestGround(navigator, start);
            case GOAL_OFF_MESH -> "the goal is off the navmesh" + nearestGround(navigator, goal);
            case UNREACHABLE -> "the goal is unreachable, on another island";
        };
    }

    /** A plan cannot show that an end is at the wrong height. */
    private static String nearestGround(Navigator navigator, End end) {
        return "; the nearest ground is "
                + ReportFormat.point(Objects.requireNonNull(navigator.nearestPoint(end.point)));
    }

    private static End end(MapReport report, String text) throws PreviewException {
        Matcher numbers = POINT.matcher(text);
        if (numbers.matches()) {
            Vec3 point = new Vec3(
                    Double.parseDouble(numbers.group(1)),
                    Double.parseDouble(numbers.group(2)),
                    Double.parseDouble(numbers.group(3)));
            if (point.length() > MAX_COORDINATE) {
                throw new PreviewException("--path: " + text + " is beyond 1e18; give a point in the level");
            }
            return new End(ReportFormat.point(point), point);
        }
        List<PlacedMarker> found = named(report, text::equals);
        if (found.isEmpty()) {
            found = named(report, text::equalsIgnoreCase);
        }
        if (found.size() > 1) {
            throw new PreviewException(
                    "--path: " + found.size() + " markers are named '" + text + "'; give one as x,y,z: "
                            + ReportFormat.some(found, ", ", placed -> ReportFormat.point(placed.standpoint())));
        }
        if (found.isEmpty()) {
            throw new PreviewException("--path: '" + text + "' is neither x,y,z nor a marker's name; "
                    + (report.markers().isEmpty()
                            ? "the level has no markers"
                            : "the markers are "
                                    + ReportFormat.some(
                                            report.markers(), ", ", placed -> ReportFormat.label(placed.marker()))));
        }
        return new End(ReportFormat.label(found.get(0).marker()), found.get(0).standpoint());
    }

    /** A marker with no name goes by its type, as on the plan. */
    private static List<PlacedMarker> named(MapReport report, Predicate<String> matches) {
        return report.markers().stream()
                .filter(placed -> matches.test(
                        placed.marker().name().isEmpty()
                                ? placed.marker().type()
                                : placed.marker().name()))
                .toList();
    }
}
