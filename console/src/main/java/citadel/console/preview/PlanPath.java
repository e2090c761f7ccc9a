package citadel.console.preview;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.PlacedMarker;
import citadel.console.inspect.ReportFormat;
import citadel.map.Vec3;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The path that a plan shows.
 *
 * @param points from the start to the goal; empty if there is no path
 * @param outcome the length, or the reason that there is no path
 * @param blockers the places that are in the way, if there is no path and they are known
 */
public record PlanPath(Place start, Place goal, List<Vec3> points, String outcome, List<Place> blockers) {
    private static final String NUMBER = "\\s*([-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*";
    private static final Pattern POINT = Pattern.compile(String.join(",", NUMBER, NUMBER, NUMBER));
    private static final double MAX_COORDINATE = 1e18;

    public record Place(String label, Vec3 point) {}

    PlanPath(Place start, Place goal, List<Vec3> points, String outcome) {
        this(start, goal, points, outcome, List.of());
    }

    /** Reads one end of a path, which is {@code x,y,z} or a marker's name. */
    static Place end(MapReport report, String text) throws PreviewException {
        Matcher numbers = POINT.matcher(text);
        if (numbers.matches()) {
            Vec3 point = new Vec3(
                    Double.parseDouble(numbers.group(1)),
                    Double.parseDouble(numbers.group(2)),
                    Double.parseDouble(numbers.group(3)));
            if (point.length() > MAX_COORDINATE) {
                throw new PreviewException("--path: " + text + " is beyond 1e18; give a point in the level");
            }
            return new Place(ReportFormat.point(point), point);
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
        return new Place(ReportFormat.label(found.get(0).marker()), found.get(0).standpoint());
    }

    /** A marker with no name is found by its type, which is also its label on the plan. */
    private static List<PlacedMarker> named(MapReport report, Predicate<String> matches) {
        return report.markers().stream()
                .filter(placed -> matches.test(
                        placed.marker().name().isEmpty()
                                ? placed.marker().type()
                                : placed.marker().name()))
                .toList();
    }
}
