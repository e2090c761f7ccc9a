package citadel.console.tools;

import static citadel.server.http.Endpoint.Field.optional;
import static citadel.server.http.Endpoint.Field.required;

import citadel.console.api.JsonFields;
import citadel.console.api.ServedMaps;
import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.ReportFormat;
import citadel.console.tools.ExplanationJson.CauseJson;
import citadel.console.tools.ExplanationJson.IslandArea;
import citadel.console.tools.ExplanationJson.IslandGap;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.server.http.Endpoint;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import citadel.spatial.Level;
import citadel.spatial.WalkableArea;
import citadel.spatial.explain.Barrier;
import citadel.spatial.explain.Cause;
import citadel.spatial.explain.Explainer;
import citadel.spatial.explain.Explanation;
import citadel.spatial.explain.Segment;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The route that says why there is no path. Safe on any thread. */
public final class ExplainRoute {
    private static final Endpoint.Shape QUESTION = new Endpoint.Shape(
            "ExplainQuery",
            required("start", Vec3.class, "Where the path should start."),
            required("goal", Vec3.class, "Where it should end."),
            optional("agent", String.class, "One of the map's agent sizes."),
            optional("surf", Boolean.class, "On a layered grid, lets the walker cross water.")
                    .with("nullable", true));
    private static final Endpoint EXPLAIN = Endpoint.of(
                    "POST /v1/maps/{map}/explain", "explain", "Says why there is no path.", ServedMaps.MAP)
            .takes(QUESTION)
            .answers(200, ExplanationJson.class, "The causes.");

    private ExplainRoute() {}

    public static void addTo(Router router, ServedMaps maps) {
        router.add(
                EXPLAIN,
                Workload.HEAVY,
                request -> Response.json(200, explain(maps.of(request).level(), JsonFields.of(request, QUESTION))));
    }

    private static ExplanationJson explain(Level level, JsonFields fields) {
        String agent = ServedMaps.agentOf(level, fields.text("agent"));
        Vec3 start = fields.vector("start");
        Vec3 goal = fields.vector("goal");
        boolean surf = fields.flag("surf");
        LayeredNavigator grid = level.layered();
        return grid == null ? onNavmesh(level, agent, start, goal) : onGrid(grid.surfing(surf), start, goal);
    }

    private static ExplanationJson onNavmesh(Level level, String agent, Vec3 start, Vec3 goal) {
        if (level.navmesh(agent) == null) {
            return new ExplanationJson(
                    PathResult.Failure.NO_NAVMESH, "The map has no navmesh for this agent.", null, List.of());
        }
        GameMap map = level.map().forAgent(agent);
        Explainer explainer = new Explainer(level, agent);
        Explanation explanation = explainer.explain(start, goal);
        if (explanation instanceof Explanation.OffMesh off) {
            return offMesh(off, map);
        }
        return explanation instanceof Explanation.Apart apart
                ? apart(apart, explainer.area(), map)
                : ExplanationJson.PATH_EXISTS;
    }

    private static ExplanationJson offMesh(Explanation.OffMesh off, GameMap map) {
        String summary =
                "The " + (off.isStart() ? "start" : "goal") + " is off the navmesh. The nearest walkable point is "
                        + Advice.length(off.point().distanceTo(off.nearest()), map) + " away, at "
                        + ReportFormat.point(off.nearest()) + ".";
        Advice advice = Advice.on(off.cause(), map).forPoint();
        CauseJson cause = cause(off.cause(), advice, new Segment(off.point(), off.nearest()), List.of());
        PathResult.Failure reason =
                off.isStart() ? PathResult.Failure.START_OFF_MESH : PathResult.Failure.GOAL_OFF_MESH;
        return new ExplanationJson(reason, summary, off.nearest(), List.of(), null, null, List.of(cause));
    }

    private static ExplanationJson apart(Explanation.Apart apart, WalkableArea area, GameMap map) {
        List<IslandArea> islands = Stream.of(apart.startIsland(), apart.goalIsland())
                .map(island -> new IslandArea(island, area.islandArea(island)))
                .toList();
        Vec3 up = map.requireFrame().up().direction();
        Segment span = apart.closest();
        Cause closest = apart.atClosest();
        String text = Advice.on(closest, map).text();
        IslandGap gap = new IslandGap(span, span.run(up), span.rise(up), closest.kind(), text);
        List<Advice> chain = apart.barriers().stream()
                .flatMap(barrier -> barrier.causes().stream())
                .map(cause -> Advice.on(cause, map))
                .toList();
        List<CauseJson> causes = new ArrayList<>();
        for (Barrier barrier : apart.barriers()) {
            for (Cause cause : barrier.causes()) {
                Advice advice = Advice.on(cause, map).within(chain, map.agentOrDefault());
                causes.add(cause(cause, advice, barrier.span(), List.of(barrier.fromIsland(), barrier.toIsland())));
            }
        }
        return new ExplanationJson(
                PathResult.Failure.UNREACHABLE,
                summary(apart, gap, map),
                null,
                islands,
                gap,
                apart.exhaustive(),
                causes);
    }

    private static String summary(Explanation.Apart apart, IslandGap gap, GameMap map) {
        double rise = gap.rise();
        double run = gap.gap();
        double negligible = map.agentOrDefault().height() / 100;
        String opening = "The start is on island " + apart.startIsland() + " and the goal on island "
                + apart.goalIsland() + ". Where they come closest";
        if (Math.abs(rise) < negligible) {
            return opening + " they are " + Advice.length(run, map) + " apart and level.";
        }
        String height = "the goal's island is " + Advice.length(Math.abs(rise), map);
        return run < negligible
                ? opening + ", " + height + (rise > 0 ? " directly overhead." : " directly below.")
                : opening + " they are " + Advice.length(run, map) + " apart, and " + height
                        + (rise > 0 ? " higher." : " lower.");
    }

    private static CauseJson cause(Cause cause, Advice advice, Segment place, List<Integer> islands) {
        return new CauseJson(cause.kind(), cause.measure(), advice, place, islands);
    }

    private static ExplanationJson onGrid(LayeredNavigator walker, Vec3 start, Vec3 goal) {
        if (!(walker.findPath(start, goal, false) instanceof PathResult.Failure failure)) {
            return ExplanationJson.PATH_EXISTS;
        }
        List<GridBlocker> blockers = GridBlockerSearch.of(walker, start, goal, failure);
        return new ExplanationJson(
                failure,
                summary(failure, blockers),
                !blockers.isEmpty(),
                blockers.stream().map(ExplainRoute::cause).toList());
    }

    private static CauseJson cause(GridBlocker blocker) {
        String sentence =
                Character.toUpperCase(blocker.text().charAt(0)) + blocker.text().substring(1) + ".";
        Advice advice = new Advice(sentence, blocker.remedy());
        return new CauseJson(blocker.kind(), 0, advice, new Segment(blocker.from(), blocker.to()), List.of());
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
