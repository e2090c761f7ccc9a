package citadel.console.tools;

import citadel.cook.Cooked;
import citadel.map.Agent;
import citadel.map.GameMap;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.tomlj.Toml;

/** A map with one of its agents at another size. In the preview, that is the default agent and the only one. */
record ResizedAgent(GameMap map, String agentName, Agent size, String settingsFile) implements Preview.Source {
    @Override
    public Cooked cook() {
        return new Cooked(map.withAgent(size).withRules(map.rules().withAgents(Map.of())), List.of());
    }

    @Override
    public String settingsFile(String name) {
        return settingsFile;
    }

    /** The table of the settings file that gives the same navmesh. It has every key, so nothing is inherited. */
    String toml() {
        String key = agentName.matches("[A-Za-z0-9_-]+") ? agentName : "\"" + Toml.tomlEscape(agentName) + "\"";
        return "[agents." + key + "]\n"
                + line("radius", size.radius())
                + line("height", size.height())
                + line("climb", size.climb())
                + line("slope", size.slope())
                + (size.cellSize() == 0 ? "" : line("cell_size", size.cellSize()));
    }

    private static String line(String key, double value) {
        return key + " = " + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + "\n";
    }
}
