package citadel.server.script.lua;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.luaj.vm2.Prototype;

/** A main script and its modules, each compiled once and shared by every state. Safe on any thread. */
public final class LuaProgram {
    private static final int MAX_SOURCE_BYTES = 16 << 20;

    final Prototype main;
    private final Path modulesDir;
    private final Map<String, Prototype> modules = new ConcurrentHashMap<>();

    private LuaProgram(Prototype main, Path modulesDir) {
        this.main = main;
        this.modulesDir = modulesDir;
    }

    /** Compiles a script whose modules lie beside it. They are compiled when a state first requires them. */
    public static LuaProgram load(Path mainFile) throws LoadException {
        Path directory = Objects.requireNonNullElse(mainFile.toAbsolutePath().getParent(), mainFile);
        return new LuaProgram(compile(mainFile, String.valueOf(mainFile.getFileName())), directory);
    }

    /** The module of a name that is known to be well formed. */
    Prototype module(String name) throws LoadException {
        Prototype known = modules.get(name);
        if (known != null) {
            return known;
        }
        String relative = name.replace('.', '/') + ".lua";
        Path file;
        try {
            file = modulesDir.resolve(relative).toRealPath();
            if (!file.startsWith(modulesDir.toRealPath())) {
                throw new LoadException("module '" + name + "' is a link out of the scripts directory");
            }
        } catch (IOException e) {
            throw new LoadException("module '" + name + "' not found: the scripts directory has no " + relative);
        }
        Prototype compiled = compile(file, relative);
        return Objects.requireNonNullElse(modules.putIfAbsent(name, compiled), compiled);
    }

    private static Prototype compile(Path file, String shownName) throws LoadException {
        byte[] source;
        try (InputStream in = Files.newInputStream(file)) {
            source = in.readNBytes(MAX_SOURCE_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new LoadException(file + ": no such file");
        } catch (AccessDeniedException e) {
            throw new LoadException(file + ": permission to read it is denied");
        } catch (IOException e) {
            throw new LoadException(file + ": cannot be read: " + e.getMessage());
        }
        if (source.length > MAX_SOURCE_BYTES) {
            throw new LoadException(
                    shownName + ": larger than " + (MAX_SOURCE_BYTES >> 20) + " MiB; split it into modules");
        }
        return SourceCompiler.compile(source, shownName);
    }
}
