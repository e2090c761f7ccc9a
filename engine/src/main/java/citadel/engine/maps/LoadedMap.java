package citadel.engine.maps;

import citadel.map.Note;
import citadel.map.TriangleMesh;
import citadel.spatial.Level;
import citadel.spatial.collision.MarkerIndex;
import java.util.List;
import java.util.Map;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * A map that is ready for queries. Immutable, and shared by all rooms.
 *
 * @param name its file's stem, by which rooms and scripts ask for it
 * @param notes what was assumed or left out in reading it
 * @param bakeFailures for each agent that has no navmesh, the reason
 * @param settingsFile the name of the file that its settings are in, or would go in
 */
public record LoadedMap(
        String name,
        Level level,
        MarkerIndex markers,
        List<Note> notes,
        Map<String, String> bakeFailures,
        String settingsFile) {
    public LoadedMap(String name, Level level) {
        this(name, level, List.of(), Map.of(), name + ".toml");
    }

    public LoadedMap(
            String name, Level level, List<Note> notes, Map<String, String> bakeFailures, String settingsFile) {
        this(name, level, level.markers(), notes, bakeFailures, settingsFile);
    }

    public LoggingEventBuilder describe(LoggingEventBuilder line) {
        TriangleMesh collision = level.map().collision();
        return line.addKeyValue("map", name)
                .addKeyValue("verts", collision.vertexCount())
                .addKeyValue("tris", collision.triangleCount());
    }
}
