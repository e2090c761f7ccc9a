package citadel.fuzz;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Every target, by the name of its seed folder and its dictionary. */
final class Targets {
    private static final Map<String, Callable<Target>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("cmap", CmapTarget::new);
        ALL.put("frames", FramesTarget::new);
        ALL.put("link", LinkTarget::new);
        ALL.put("obj", () -> new CookerTarget("obj"));
        ALL.put("tmx", () -> new CookerTarget("tmx"));
        ALL.put("tmj", () -> new CookerTarget("tmj"));
        ALL.put("tscn", () -> new CookerTarget("tscn"));
        ALL.put("vxscene", () -> new CookerTarget("vxscene"));
        ALL.put("gltf", () -> new CookerTarget("gltf", "glb"));
        ALL.put("floptle", () -> new CookerTarget("ron"));
        ALL.put("porymap", () -> new CookerTarget("json"));
        ALL.put("jigglemap", () -> new CookerTarget("json"));
        ALL.put("blockmap", () -> new CookerTarget("blockmap"));
        ALL.put("vox", () -> new CookerTarget("vox"));
        ALL.put("ldtk", () -> new CookerTarget("ldtk"));
        ALL.put("heightmap", HeightmapTarget::new);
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
