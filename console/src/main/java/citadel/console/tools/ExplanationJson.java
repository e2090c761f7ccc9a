package citadel.console.tools;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.console.inspect.GridBlocker;
import citadel.map.Vec3;
import citadel.server.http.Json;
import citadel.spatial.explain.Cause;
import citadel.spatial.explain.Segment;
import citadel.spatial.nav.PathResult;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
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
    record IslandGap(@JsonUnwrapped Segment span, double gap, double rise, Cause.Kind kind, String text) {}

    /**
     * One thing that is in the way.
     *
     * @param measure the width, height or angle that is at fault, or 0
     * @param islands the two islands that it separates
     */
    record CauseJson(
            @Json.OneOf({Cause.Kind.class, GridBlocker.Kind.class})
            Enum<?> kind,

            Number measure,
            @JsonUnwrapped Advice advice,
            @JsonUnwrapped Segment place,
            @JsonInclude(NON_EMPTY) List<Integer> islands) {}

    ExplanationJson(
            PathResult.@Nullable Failure reason, String summary, @Nullable Boolean exhaustive, List<CauseJson> causes) {
        this(reason, summary, null, List.of(), null, exhaustive, causes);
    }
}
