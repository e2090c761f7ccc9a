package citadel.fuzz;

import citadel.cook.Formats;
import citadel.cook.format.LevelFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** Every target, by the name of its seed folder and its dictionary. */
final class Targets {
    private static final Map<String, Callable<Target>> ALL = new LinkedHashMap<>();

    static {
        for (LevelFormat format : Formats.ALL) {
            ALL.put(format.name().toLowerCase(Locale.ROOT), () -> new CookerTarget(format.extensions()));
        }
        // These two need more than a file's bytes: checksums put right, and settings.
        ALL.put("citadel", CmapTarget::new);
        ALL.put("heightmap", HeightmapTarget::new);
        ALL.put("frames", FramesTarget::new);
        ALL.put("link", LinkTarget::new);
        ALL.put("lua-patterns", () -> new LuaLibraryTarget("patterns.lua"));
        ALL.put("lua-pack", () -> new LuaLibraryTarget("pack.lua"));
        ALL.put("lua-source", LuaSourceTarget::new);
    }

    private Targets() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static Target create(String name) throws Exception {
        Callable<Target> maker = ALL.get(name);
        if (maker == null) {
            throw new IllegalArgumentException("no target is named " + name + "; choose from " + names());
        }
        return maker.call();
    }
}
