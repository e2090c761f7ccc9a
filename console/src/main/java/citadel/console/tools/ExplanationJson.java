package citadel.console.tools;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.console.inspect.GridBlocker;
import citadel.map.Vec3;
import citadel.server.http.Json;
import citadel.spatial.explain.Cause;
import citadel.spatial.nav.PathResult;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why there is no path.
 *
 * @param reason null if there is a path
 * @param nearest the nearest walkable point to an end that is off the navmesh
 * @param islands the islands of the start and of the goal
 * @param closest where those two islands come closest
 * @param exhaustive false if the search for causes reached its limit
 * @param causes in the order in which a walker would meet them
 */
record ExplanationJson(
        PathResult.@Nullable Failure reason,
        String summary,
        @JsonInclude(NON_NULL) @Nullable Vec3 nearest,
        @JsonInclude(NON_EMPTY) List<IslandArea> islands,
        @JsonInclude(NON_NULL) @Nullable IslandGap closest,
        @JsonInclude(NON_NULL) @Nullable Boolean exhaustive,
        List<CauseJson> causes) {
    static final ExplanationJson PATH_EXISTS = new ExplanationJson(null, "There is a path.", null, List.of());

    record IslandArea(int island, double area) {}

    /**
     * The space between two islands.
     *
     * @param gap the horizontal distance
     * @param rise how much higher the goal's island is
     */
    record IslandGap(Vec3 from, Vec3 to, double gap, double rise, Cause.Kind kind, String text) {}

    /**
     * One thing that is in the way.
     *
     * @param measure the width, height or angle that is at fault, or 0
     * @param tryAgent the changes to the agent that should overcome it, if any would
     * @param islands the two islands that it separates
     */
    record CauseJson(
            @Json.OneOf({Cause.Kind.class, GridBlocker.Kind.class})
            Enum<?> kind,

            Number measure,
            String text,
            String remedy,
            AgentChanges tryAgent,
            Vec3 from,
            Vec3 to,
            @JsonInclude(NON_EMPTY) List<Integer> islands) {}

    @JsonInclude(NON_NULL)
    record AgentChanges(
            @Nullable Double radius,
            @Nullable Double height,
            @Nullable Double climb,
            @Nullable Double slope) {
        AgentChanges(Map<String, Double> changes) {
            this(changes.get("radius"), changes.get("height"), changes.get("climb"), changes.get("slope"));
        }
    }

    ExplanationJson(
            PathResult.@Nullable Failure reason, String summary, @Nullable Boolean exhaustive, List<CauseJson> causes) {
        this(reason, summary, null, List.of(), null, exhaustive, causes);
    }
}
