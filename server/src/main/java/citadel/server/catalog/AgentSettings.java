package citadel.server.catalog;

import static java.util.Objects.requireNonNullElse;

import citadel.engine.settings.Rule;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.WalkRules;
import citadel.server.config.ConfigException;
import citadel.server.config.TomlFile;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;

/** The {@code [agents.NAME]} tables of a map's settings. */
final class AgentSettings {
    private static final String TABLE = "agents";
    private static final int MAX_NAME_CHARS = 64;
    private static final Rule<Double> POSITIVE = Rule.number("above 0", value -> value > 0);
    private static final Rule<Double> CLIMB = Rule.number("from 0 up", value -> value >= 0);
    private static final Rule<Double> SLOPE =
            Rule.number("of degrees from 0 to below 90", value -> value >= 0 && value < 90);

    private record Table(
            String place,
            @Nullable Double radius,
            @Nullable Double height,
            @Nullable Double climb,
            @Nullable Double slope,
            @Nullable Double cellSize) {}

    private final Map<String, Table> tables = new TreeMap<>();
    private final String place;

    AgentSettings(TomlFile file) {
        place = file.place(TABLE);
        for (String table : file.children(TABLE)) {
            String name = Toml.parseDottedKey(table).get(1);
            if (name.isBlank() || name.length() > MAX_NAME_CHARS) {
                file.report(table, "an agent's name must have from 1 to " + MAX_NAME_CHARS + " characters");
            } else if (name.equalsIgnoreCase(Agent.DEFAULT_NAME) && !name.equals(Agent.DEFAULT_NAME)) {
                file.report(table, table + " would be a second agent; write agents.default, in lower case");
            }
            tables.put(name, read(file, table));
        }
        // One agent is always declared, so that its keys can be suggested for a stray key.
        read(file.checkedIf(false), TABLE + "." + Agent.DEFAULT_NAME);
    }

    private static Table read(TomlFile in, String table) {
        return new Table(
                in.place(table),
                in.find(table + ".radius", POSITIVE, "How far paths keep from walls."),
                in.find(table + ".height", POSITIVE, "The headroom that paths need."),
                in.find(table + ".climb", CLIMB, "The highest step. It must be less than `height`."),
                in.find(table + ".slope", SLOPE, "The steepest walkable ground."),
                in.find(
                        table + ".cell_size",
                        POSITIVE,
                        "The width of a voxel in a 3D bake. A smaller one finds narrower gaps and takes longer."));
    }

    GameMap applyTo(GameMap original) throws ConfigException {
        Table first = tables.get(Agent.DEFAULT_NAME);
        GameMap map = first == null ? original : original.withAgent(over(original.agentOrDefault(), first));
        Map<String, Agent> others = new HashMap<>(map.rules().agents());
        for (Map.Entry<String, Table> table : tables.entrySet()) {
            if (!table.getKey().equals(Agent.DEFAULT_NAME)) {
                Agent stored = others.get(table.getKey());
                Agent base = stored != null ? stored : fitted(map.agentOrDefault(), table.getValue());
                others.put(table.getKey(), over(base, table.getValue()));
            }
        }
        if (others.size() > WalkRules.MAX_AGENTS) {
            throw new ConfigException(place + ": the map has " + others.size() + " agents beside the default one,"
                    + " above the limit of " + WalkRules.MAX_AGENTS + "; let those of nearly one size share an agent");
        }
        return map.withRules(map.rules().withAgents(others));
    }

    /** The default agent at the table's size. The voxel size, and a climb that would be too high, are scaled with it. */
    private static Agent fitted(Agent agent, Table table) {
        double height = requireNonNullElse(table.height, agent.height());
        double radius = requireNonNullElse(table.radius, agent.radius());
        return new Agent(
                radius,
                height,
                agent.climb() < height ? agent.climb() : agent.climb() / agent.height() * height,
                agent.slope(),
                agent.cellSize() / agent.radius() * radius);
    }

    private static Agent over(Agent base, Table table) throws ConfigException {
        double height = requireNonNullElse(table.height, base.height());
        double climb = requireNonNullElse(table.climb, base.climb());
        if (climb >= height) {
            throw new ConfigException(table.place + ": the agent's climb (" + (float) climb
                    + ") must be less than its height (" + (float) height + "); set both, in the map's units");
        }
        return new Agent(
                requireNonNullElse(table.radius, base.radius()),
                height,
                climb,
                requireNonNullElse(table.slope, base.slope()),
                requireNonNullElse(table.cellSize, base.cellSize()));
    }
}
