package citadel.console.tools;

import static citadel.console.api.JsonAnswers.vector;

import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.ReportFormat;
import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;

/** The answer to {@code explain} on a layered grid. */
final class GridExplanationJson {
    private GridExplanationJson() {}

    static ObjectNode of(LayeredNavigator walker, Vec3 start, Vec3 goal) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode causes = json.arrayNode();
        if (!(walker.findPath(start, goal, false) instanceof PathResult.Failure failure)) {
            return json.putNull("reason").put("summary", "There is a path.").set("causes", causes);
        }
        List<GridBlocker> hindrances = GridBlockerSearch.of(walker, start, goal, failure);
        for (GridBlocker hindrance : hindrances) {
            String text = hindrance.text();
            ObjectNode cause = causes.addObject()
                    .put("kind", hindrance.kind().code())
                    .put("measure", 0)
                    .put("text", Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".")
                    .put("remedy", hindrance.remedy());
            cause.putObject("try_agent");
            cause.set("from", vector(hindrance.from()));
            cause.set("to", vector(hindrance.to()));
        }
        return json.put("reason", failure.name().toLowerCase(Locale.ROOT))
                .put("summary", summary(failure, hindrances))
                .put("exhaustive", !hindrances.isEmpty())
                .set("causes", causes);
    }

    private static String summary(PathResult.Failure failure, List<GridBlocker> hindrances) {
        if (failure != PathResult.Failure.UNREACHABLE) {
            return "No walker can stand at the " + (failure == PathResult.Failure.START_OFF_MESH ? "start." : "goal.");
        }
        if (hindrances.isEmpty()) {
            return "The grid is too large to search for the cause; try two points that are closer together.";
        }
        return hindrances.stream().allMatch(hindrance -> hindrance.kind() == GridBlocker.Kind.WATER)
                ? "Only a surfer can get there."
                : "Even a surfer cannot get there. The way that needs the least change has "
                        + ReportFormat.count(hindrances.size(), "hindrance") + ".";
    }
}
