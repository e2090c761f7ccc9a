package citadel.server.catalog;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Note;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a map ready for queries, with each agent's navmesh from the map's file, else from the cache, else from a new
 * bake. An agent that cannot be baked gets no navmesh, but the others and the collision still work. A layered grid
 * needs no navmesh.
 */
public final class LevelOpener {
    private static final Logger LOG = LoggerFactory.getLogger(LevelOpener.class);

    private final String name;
    private final GameMap map;
    private final BakeCache cache;
    private final Function<String, BakeProgress> progress;
    private final Map<String, BakedNavigation> inUse = new LinkedHashMap<>();
    private final List<Note> notes = new ArrayList<>();
    private final Map<String, String> failures = new LinkedHashMap<>();
    /** Null until there is a navmesh, since the default agent's brings the collision index with it. */
    private @Nullable Level level;

    private LevelOpener(String name, GameMap map, BakeCache cache, Function<String, BakeProgress> progress) {
        this.name = name;
        this.map = map;
        this.cache = cache;
        this.progress = progress;
    }

    /** Opens the navmeshes of some agents, in the map's order, and stores nothing. */
    public static OpenedLevel open(GameMap map, List<String> agents) {
        return new LevelOpener(map.name(), map, BakeCache.none(), BakeProgressLog::new).open(agents);
    }

    /** @param progress is given the name of each bake that is needed, and returns where to report on it */
    static OpenedLevel open(String name, GameMap map, BakeCache cache, Function<String, BakeProgress> progress) {
        return new LevelOpener(name, map, cache, progress).open(map.agentNames());
    }

    private OpenedLevel open(List<String> agents) {
        if (!Baker.needsNavmesh(map)) {
            return new OpenedLevel(level(), List.of(), notes, failures);
        }
        for (String agent : agents) {
            try {
                String source = addNavmesh(agent);
                LOG.atDebug()
                        .addKeyValue("map", label(agent))
                        .addKeyValue("source", source)
                        .log("navigation mesh ready");
            } catch (MapException e) {
                failures.put(agent, String.valueOf(e.getMessage()));
            }
        }
        return new OpenedLevel(level(), List.copyOf(inUse.values()), notes, failures);
    }

    /** Returns where the navmesh came from. A stored one serves if it has the right fingerprint and opens. */
    private String addNavmesh(String agent) throws MapException {
        GameMap sized = map.forAgent(agent);
        String fingerprint = Baker.fingerprint(sized);
        if (reuse(agent, inUse.get(fingerprint))) {
            return "twin";
        }
        BakedNavigation inFile = map.navmeshes().stream()
                .filter(stored -> stored.fingerprint().equals(fingerprint))
                .findFirst()
                .orElse(null);
        if (reuse(agent, inFile)) {
            return "file";
        }
        if (inFile == null && !map.navmeshes().isEmpty()) {
            note(agent, "the stored navmesh is for other settings or another version");
        }
        if (reuse(agent, cache.find(fingerprint))) {
            return "cache";
        }
        BakedNavigation baked = cache.bake(sized, progress.apply(label(agent)));
        add(agent, baked);
        cache.store(baked);
        return "bake";
    }

    private boolean reuse(String agent, @Nullable BakedNavigation stored) {
        if (stored == null) {
            return false;
        }
        try {
            add(agent, stored);
            return true;
        } catch (MapException | RuntimeException e) {
            note(agent, Objects.requireNonNullElse(e.getMessage(), "the stored navmesh is damaged"));
            return false;
        }
    }

    private void add(String agent, BakedNavigation navmesh) throws MapException {
        level = agent.equals(Agent.DEFAULT_NAME) ? Level.of(map, navmesh) : level().withNavmesh(agent, navmesh);
        inUse.put(navmesh.fingerprint(), navmesh);
    }

    private Level level() {
        if (level == null) {
            level = Level.withoutNavigation(map);
        }
        return level;
    }

    private void note(String agent, String cause) {
        notes.add(Note.info(
                (agent.equals(Agent.DEFAULT_NAME) ? "" : "agent " + agent + ": ") + cause + ", so it was baked again"));
    }

    private String label(String agent) {
        return agent.equals(Agent.DEFAULT_NAME) ? name : name + "/" + agent;
    }
}
