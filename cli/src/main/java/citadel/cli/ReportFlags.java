package citadel.cli;

import citadel.console.inspect.MapReport;
import citadel.cook.Cooked;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.server.catalog.LevelOpener;
import citadel.server.catalog.OpenedLevel;
import citadel.server.config.ConfigException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags and the work that {@code inspect} and {@code preview} share: from a file to its report. */
final class ReportFlags {
    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "Show the navmesh of this agent of the map's .toml file. Default: default.")
    String agent = Agent.DEFAULT_NAME;

    @Mixin
    LevelFlags level = new LevelFlags();

    /**
     * A level that cannot be baked still has a report, which says why.
     *
     * @param everyAgent whether to bake the agents that are not shown too, to learn if they have a navmesh
     */
    MapReport of(Path file, boolean everyAgent) throws CommandFailure, ConfigException {
        Cooked cooked = level.read(file);
        GameMap map = cooked.map();
        if (map.agentNamed(agent) == null) {
            throw new CommandFailure(
                    file + ": has no agent '" + agent + "'; its agents are " + String.join(", ", map.agentNames()));
        }
        OpenedLevel opened = LevelOpener.open(map, everyAgent ? map.agentNames() : List.of(agent));
        return MapReport.of(map.name(), opened.level(), agent, opened.notesAfter(cooked), opened.failures());
    }
}
