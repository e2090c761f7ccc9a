package citadel.console.tools;

import static citadel.console.api.JsonAnswers.vector;

import citadel.console.inspect.ReportFormat;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.explain.Barrier;
import citadel.spatial.explain.Cause;
import citadel.spatial.explain.Explainer;
import citadel.spatial.explain.Explanation;
import citadel.spatial.explain.Segment;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;

/** The answer to {@code explain}. */
final class ExplanationJson {
    private final GameMap map;
    private final ObjectNode json = JsonNodeFactory.instance.objectNode();
    private final ArrayNode causes = JsonNodeFactory.instance.arrayNode();

    private ExplanationJson(GameMap map) {
        this.map = map;
    }

    /** @param agent one of the level's */
    static ObjectNode of(Level level, String agent, Vec3 start, Vec3 goal) {
        ExplanationJson answer = new ExplanationJson(level.map().forAgent(agent));
        if (level.navmesh(agent) == null) {
            answer.json.put("reason", "no_navmesh").put("summary", "The map has no navmesh for this agent.");
        } else {
            answer.describe(new Explainer(level, agent), start, goal);
        }
        return answer.json.set("causes", answer.causes);
    }

    private void describe(Explainer explainer, Vec3 start, Vec3 goal) {
        Explanation explanation = explainer.explain(start, goal);
        if (explanation instanceof Explanation.OffMesh off) {
            json.put("reason", off.isStart() ? "start_off_mesh" : "goal_off_mesh");
            json.put(
                    "summary",
                    "The " + (off.isStart() ? "start" : "goal") + " is off the navmesh. The nearest walkable point is "
                            + Advice.length(off.point().distanceTo(off.nearest()), map) + " away, at "
                            + ReportFormat.point(off.nearest()) + ".");
            json.set("nearest", vector(off.nearest()));
            addCause(off.cause(), Advice.on(off.cause(), map).forPoint(), new Segment(off.point(), off.nearest()));
        } else if (explanation instanceof Explanation.Apart apart) {
            json.put("reason", "unreachable").put("summary", summary(apart));
            ArrayNode islands = json.putArray("islands");
            for (int island : List.of(apart.startIsland(), apart.goalIsland())) {
                islands.addObject()
                        .put("island", island)
                        .put("area", explainer.area().islandArea(island));
            }
            Vec3 up = map.requireFrame().up().direction();
            Segment closest = apart.closest();
            withEnds(json.putObject("closest"), closest)
                    .put("gap", closest.run(up))
                    .put("rise", closest.rise(up))
                    .put("kind", kind(apart.atClosest()))
                    .put("text", Advice.on(apart.atClosest(), map).text());
            List<Advice> chain = apart.barriers().stream()
                    .flatMap(barrier -> barrier.causes().stream())
                    .map(cause -> Advice.on(cause, map))
                    .toList();
            for (Barrier barrier : apart.barriers()) {
                for (Cause cause : barrier.causes()) {
                    addCause(cause, Advice.on(cause, map).within(chain, map.agentOrDefault()), barrier.span())
                            .putArray("islands")
                            .add(barrier.fromIsland())
                            .add(barrier.toIsland());
                }
            }
            json.put("exhaustive", apart.exhaustive());
        } else {
            json.putNull("reason").put("summary", "There is a path.");
        }
    }

    private String summary(Explanation.Apart apart) {
        Vec3 up = map.requireFrame().up().direction();
        double rise = apart.closest().rise(up);
        double run = apart.closest().run(up);
        double hair = map.agentOrDefault().height() / 100;
        String opening = "The start is on island " + apart.startIsland() + " and the goal on island "
                + apart.goalIsland() + ". Where they come closest";
        if (Math.abs(rise) < hair) {
            return opening + " they are " + Advice.length(run, map) + " apart and level.";
        }
        String height = "the goal's island is " + Advice.length(Math.abs(rise), map);
        return run < hair
                ? opening + ", " + height + (rise > 0 ? " directly overhead." : " directly below.")
                : opening + " they are " + Advice.length(run, map) + " apart, and " + height
                        + (rise > 0 ? " higher." : " lower.");
    }

    private ObjectNode addCause(Cause cause, Advice advice, Segment place) {
        ObjectNode entry = causes.addObject()
                .put("kind", kind(cause))
                .put("measure", cause.measure())
                .put("text", advice.text())
                .put("remedy", advice.remedy());
        advice.tryAgent().forEach(entry.putObject("try_agent")::put);
        return withEnds(entry, place);
    }

    private static String kind(Cause cause) {
        return cause.kind().name().toLowerCase(Locale.ROOT);
    }

    private static ObjectNode withEnds(ObjectNode entry, Segment span) {
        entry.set("from", vector(span.from()));
        return entry.set("to", vector(span.to()));
    }
}
