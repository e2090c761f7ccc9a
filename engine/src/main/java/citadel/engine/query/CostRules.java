package citadel.engine.query;

import citadel.map.GameMap;
import citadel.map.WalkRules;
import citadel.spatial.nav.Costs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the {@code costs} option may hold. */
public final class CostRules {
    private static final int MAX_LISTED = 20;

    private CostRules() {}

    /** What is wrong with one entry, or null. */
    public static @Nullable String problem(GameMap map, String surface, double cost) {
        if (map.layers() != null) {
            return "costs: a layered grid has no surfaces, and every step on it costs the same";
        }
        if (!map.surfaces().names().contains(surface)) {
            return "costs: the map has no surface '" + surface + "'; "
                    + listOf(map.surfaces().names());
        }
        return cost == Costs.FORBIDDEN || WalkRules.isValidCost(cost)
                ? null
                : "costs: " + surface + " must be a number from 0.0001 to 10000, or false";
    }

    private static String listOf(List<String> names) {
        String some = String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED)));
        return names.isEmpty() ? "it has none" : "it has " + some + (names.size() > MAX_LISTED ? " and more" : "");
    }
}
