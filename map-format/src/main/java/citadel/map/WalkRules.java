package citadel.map;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The navigation settings of a map: agents, surface costs and links. Names are kept sorted.
 *
 * @param agents the agents in addition to the default one
 * @param costs the cost of a unit of length on each named surface; other ground costs 1
 * @param unwalkable the surfaces that are in no agent's navmesh
 */
public record WalkRules(
        Map<String, Agent> agents, Map<String, Double> costs, Set<String> unwalkable, List<OffMeshLink> links) {
    /** The most agents in addition to the default one. Each costs a bake and the memory of a navmesh. */
    public static final int MAX_AGENTS = 15;

    public static final int MAX_LINKS = 10_000;
    public static final double MIN_COST = 1 / OffMeshLink.MAX_COST;
    public static final WalkRules NONE = new WalkRules(Map.of(), Map.of(), Set.of(), List.of());

    public WalkRules {
        if (agents.size() > MAX_AGENTS || links.size() > MAX_LINKS) {
            throw new IllegalArgumentException(
                    "more than " + MAX_AGENTS + " further agents or " + MAX_LINKS + " links");
        }
        if (agents.containsKey(Agent.DEFAULT_NAME)) {
            throw new IllegalArgumentException("a second agent is named " + Agent.DEFAULT_NAME);
        }
        if (!costs.values().stream().allMatch(WalkRules::isValidCost)) {
            throw new IllegalArgumentException("a surface's cost is out of range");
        }
        agents = Collections.unmodifiableMap(new TreeMap<>(agents));
        costs = Collections.unmodifiableMap(new TreeMap<>(costs));
        unwalkable = Collections.unmodifiableSet(new TreeSet<>(unwalkable));
        links = List.copyOf(links);
    }

    public static boolean isValidCost(double cost) {
        return cost >= MIN_COST && cost <= OffMeshLink.MAX_COST;
    }

    public WalkRules withAgents(Map<String, Agent> agents) {
        return new WalkRules(agents, costs, unwalkable, links);
    }

    public WalkRules withSurfaces(Map<String, Double> costs, Set<String> unwalkable) {
        return new WalkRules(agents, costs, unwalkable, links);
    }

    public WalkRules withLinks(List<OffMeshLink> links) {
        return new WalkRules(agents, costs, unwalkable, links);
    }
}
