package citadel.lua.vm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** A main script and its modules, each compiled once and shared by every state. Safe on any thread. */
public final class LuaProgram {
    private static final long MAX_SNAPSHOT_BYTES = 128L << 20;

    private interface Sources {
        byte[] read(String module) throws LoadException;
    }

    final FunctionCode main;
    final WarmUpTime warmUp = new WarmUpTime();
    private final Sources sources;
    /** Empty unless this is a {@link #snapshot}. */
    private final Map<String, byte[]> held;

    private final Map<String, FunctionCode> modules = new ConcurrentHashMap<>();

    private LuaProgram(Path mainFile, Sources sources, Map<String, byte[]> held) throws LoadException {
        this(mainFile, String.valueOf(mainFile.getFileName()), sources, held);
    }

    private LuaProgram(Path mainFile, String name, Sources sources, Map<String, byte[]> held) throws LoadException {
        this.main = Source.compileFile(ModuleFiles.read(mainFile, name), name);
        this.sources = sources;
        this.held = held;
    }

    /** Compiles a script whose modules lie beside it. Each is read when a state first requires it. */
    public static LuaProgram load(Path mainFile) throws LoadException {
        return new LuaProgram(mainFile, new ModuleFiles(mainFile)::read, Map.of());
    }

    /**
     * As {@link #load(Path)}, but each module comes from the first of the folders that has it.
     *
     * @param name what errors call the main file
     */
    public static LuaProgram load(Path mainFile, String name, List<Path> folders) throws LoadException {
        Sources sources = module -> {
            for (Path folder : folders) {
                if (Files.exists(folder.resolve(ModuleFiles.fileName(module)))) {
                    return new ModuleFiles(folder.resolve("main.lua")).read(module);
                }
            }
            throw ModuleFiles.notFound(module);
        };
        return new LuaProgram(mainFile, name, sources, Map.of());
    }

    /** As {@link #load(Path)}, but reads every module now, so that no later edit reaches this program. */
    public static LuaProgram snapshot(Path mainFile) throws LoadException {
        ModuleFiles files = new ModuleFiles(mainFile);
        Map<String, byte[]> held = new TreeMap<>();
        Map<String, String> unreadable = new TreeMap<>();
        List<String> linkedOut = new ArrayList<>();
        long bytes = 0;
        for (String name : files.list().keySet()) {
            if (name.endsWith(".")) {
                linkedOut.add(name);
                continue;
            }
            try {
                byte[] source = files.read(name);
                held.put(name, source);
                bytes += source.length;
            } catch (LoadException e) {
                unreadable.put(name, e.getMessage());
            }
            if (bytes > MAX_SNAPSHOT_BYTES) {
                throw new LoadException(mainFile + ": the Lua files beside it have more than "
                        + (MAX_SNAPSHOT_BYTES >> 20) + " MiB; give the game a folder of its own");
            }
        }
        return new LuaProgram(
                mainFile,
                name -> {
                    byte[] source = held.get(name);
                    if (source != null) {
                        return source;
                    }
                    String problem = unreadable.get(name);
                    if (problem != null) {
                        throw new LoadException(problem);
                    }
                    throw linkedOut.stream().anyMatch(name::startsWith)
                            ? ModuleFiles.linksOut(name)
                            : ModuleFiles.notFound(name);
                },
                held);
    }

    /** Compiles the modules that are new or different since an earlier snapshot, and returns the different ones' names. */
    public List<String> compileChangesSince(LuaProgram earlier) throws LoadException {
        List<String> different = new ArrayList<>();
        for (Map.Entry<String, byte[]> module : held.entrySet()) {
            byte[] before = earlier.held.get(module.getKey());
            if (!Arrays.equals(before, module.getValue())) {
                module(module.getKey());
                if (before != null) {
                    different.add(module.getKey());
                }
            } else {
                FunctionCode compiled = earlier.modules.get(module.getKey());
                if (compiled != null) {
                    modules.put(module.getKey(), compiled);
                }
            }
        }
        return different;
    }

    /** The module of a name that is known to be well formed. */
    FunctionCode module(String name) throws LoadException {
        FunctionCode known = modules.get(name);
        if (known != null) {
            return known;
        }
        FunctionCode compiled = Source.compileFile(sources.read(name), ModuleFiles.fileName(name));
        return Objects.requireNonNullElse(modules.putIfAbsent(name, compiled), compiled);
    }
}
