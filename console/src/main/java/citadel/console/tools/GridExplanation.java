package citadel.console.tools;

import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.ReportFormat;
import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Map;

/** Says why a layered grid has no path. */
final class GridExplanation {
    private GridExplanation() {}

    static ExplanationJson of(LayeredNavigator walker, Vec3 start, Vec3 goal) {
        if (!(walker.findPath(start, goal, false) instanceof PathResult.Failure failure)) {
            return ExplanationJson.PATH_EXISTS;
        }
        List<GridBlocker> blockers = GridBlockerSearch.of(walker, start, goal, failure);
        return new ExplanationJson(
                failure,
                summary(failure, blockers),
                !blockers.isEmpty(),
                blockers.stream().map(GridExplanation::cause).toList());
    }

    private static ExplanationJson.CauseJson cause(GridBlocker blocker) {
        String sentence =
                Character.toUpperCase(blocker.text().charAt(0)) + blocker.text().substring(1) + ".";
        var noChanges = new ExplanationJson.AgentChanges(Map.of());
        return new ExplanationJson.CauseJson(
                blocker.kind(), 0, sentence, blocker.remedy(), noChanges, blocker.from(), blocker.to(), List.of());
    }

    private static String summary(PathResult.Failure failure, List<GridBlocker> blockers) {
        if (failure != PathResult.Failure.UNREACHABLE) {
            return "No walker can stand at the " + (failure == PathResult.Failure.START_OFF_MESH ? "start." : "goal.");
        }
        if (blockers.isEmpty()) {
            return "The grid is too large to search for the cause; try two points that are closer together.";
        }
        return blockers.stream().allMatch(blocker -> blocker.kind() == GridBlocker.Kind.WATER)
                ? "Only a surfer can get there."
                : "Even a surfer cannot get there. The way that needs the least change has "
                        + ReportFormat.count(blockers.size(), "hindrance") + ".";
    }
}
