package citadel.server.catalog;

import citadel.cook.Cooked;
import citadel.engine.maps.LoadedMap;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.Note;
import citadel.spatial.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * A level, and how its navmeshes came about.
 *
 * @param navmeshes in their stored form; agents of one size share one
 * @param notes why a stored navmesh was not used, one line each
 * @param failures by agent, why it has no navmesh
 */
public record OpenedLevel(
        Level level, List<BakedNavigation> navmeshes, List<Note> notes, Map<String, String> failures) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenedLevel.class);

    /** The notes on reading the level, and then those on opening it. */
    public List<Note> notesAfter(Cooked cooked) {
        return Stream.concat(cooked.notes().stream(), notes.stream()).toList();
    }

    LoadedMap named(String name, Cooked cooked, MapSettings settings) {
        return new LoadedMap(name, level, notesAfter(cooked), failures, settings.fileNameFor(name));
    }

    /** Logs the notes of a level's reader, each as a warning or as information. */
    public static void log(String mapName, List<Note> notes) {
        for (Note note : notes) {
            (note.isWarning() ? LOG.atWarn() : LOG.atInfo())
                    .addKeyValue("map", mapName)
                    .log(note.text());
        }
    }

    /** Logs each missing navmesh and unusable link. Returns a line for each one that {@code check} should report. */
    public List<String> warn(String mapName) {
        List<String> flaws = new ArrayList<>();
        failures.forEach((agent, reason) -> {
            LoggingEventBuilder line = LOG.atWarn().addKeyValue("map", mapName);
            if (agent.equals(Agent.DEFAULT_NAME)) {
                // This is not an error, since a map may be used for its collision alone.
                line.addKeyValue("error", reason).log("loaded map has no usable navigation mesh");
            } else {
                line.addKeyValue("agent", agent).addKeyValue("error", reason).log("agent has no navigation mesh");
                flaws.add("agent " + agent + " has no navmesh: " + reason);
            }
        });
        for (String stray : StrayLinks.of(level, Agent.DEFAULT_NAME)) {
            LOG.atWarn().addKeyValue("map", mapName).addKeyValue("error", stray).log("link cannot be used");
            flaws.add(stray);
        }
        return flaws;
    }
}
