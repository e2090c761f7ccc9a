package citadel.lua.bindings;

import citadel.io.FileErrors;
import citadel.io.FileState;
import citadel.lua.vm.DataFormat;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;

/** The files of {@code runtime.static_data_dir}. Each is read once, so every room sees the same. Safe on any thread. */
public final class DataFiles {
    private static final int MAX_FILES = 10_000;
    private static final int MAX_TOTAL_BYTES = 256 << 20;
    private static final String DENIED = "static data access denied: ";
    private static final String TOO_LARGE = "static data file exceeds configured size limit: ";
    private static final List<String> NO_NAMES = List.of("", ".", "..");

    private final @Nullable Path directory;
    private final int maxFileBytes;
    /** Each gives the bytes, or throws what the one attempt to read them threw. */
    private final Map<String, Supplier<byte[]>> outcomes = new ConcurrentHashMap<>();

    private final Map<Path, FileState> asRead = new ConcurrentHashMap<>();
    private long heldBytes;

    /** @param directory null if the setting is unset, which makes every load fail */
    public DataFiles(@Nullable Path directory, int maxFileBytes) {
        this.directory = directory;
        this.maxFileBytes = maxFileBytes;
    }

    /** Adds {@code citadel.static_data}, which reads the files of whichever version of the script the state runs. */
    public static void install(LuaTable citadel, Supplier<DataFiles> files, BooleanSupplier atTopLevel) {
        /*lua-topic citadel static-data.md Static data */
        /*lua static_data {}
         * Files under `runtime.static_data_dir`. Top-level code must be the first to load each.
         */
        LuaTable table = Lua.table();
        /*lua static_data.load_json
         * Gives the root of a JSON file as a fresh table.
         * @param path string Relative to the folder.
         * @return table
         */
        /*lua static_data.load_csv
         * Gives the rows of a CSV file, each keyed by the names in the header.
         * @param path string Relative to the folder.
         * @return table<string, any>[]
         */
        for (DataFormat format : DataFormat.values()) {
            String name = format.name().toLowerCase(Locale.ROOT);
            Lua.define(table, "load_" + name, args -> {
                String path = args.text(1);
                return format.decode(files.get().get(path, "." + name, atTopLevel.getAsBoolean()), path, args);
            });
        }
        citadel.rawset(Lua.string("static_data"), table);
    }

    /**
     * The bytes of a file, which must not be changed.
     *
     * @param mayRead false in a hook, which must not wait for a disk
     */
    private byte[] get(String path, String extension, boolean mayRead) {
        if (directory == null) {
            throw new ScriptError(DENIED + "runtime.static_data_dir is not set");
        }
        checkSpelling(path, extension);
        Supplier<byte[]> known = outcomes.get(path);
        if (known == null && !mayRead) {
            throw new ScriptError(DENIED + path + " must first be loaded by top-level code");
        }
        return (known != null ? known : readOnce(directory, path)).get();
    }

    /** The files that have been asked for, as they were just before they were read. */
    public Map<Path, FileState> asRead() {
        return Map.copyOf(asRead);
    }

    private static void checkSpelling(String path, String extension) {
        if (path.length() > Hooks.MAX_NAME_BYTES) {
            throw new ScriptError(DENIED + "a path may have " + Hooks.MAX_NAME_BYTES + " characters");
        }
        if (path.contains("\\")
                || path.contains(":")
                || Arrays.stream(path.split("/", -1)).anyMatch(NO_NAMES::contains)) {
            throw new ScriptError(DENIED + "'" + path
                    + "' is no path inside runtime.static_data_dir, such as 'items/swords" + extension + "'");
        }
        if (!path.toLowerCase(Locale.ROOT).endsWith(extension)) {
            throw new ScriptError(DENIED + path + " does not end in " + extension);
        }
    }

    private synchronized Supplier<byte[]> readOnce(Path directory, String path) {
        if (outcomes.size() >= MAX_FILES && !outcomes.containsKey(path)) {
            throw new ScriptError(DENIED + "a script may load " + MAX_FILES + " files");
        }
        return outcomes.computeIfAbsent(path, key -> {
            try {
                byte[] bytes = read(directory, path);
                heldBytes += bytes.length;
                return () -> bytes;
            } catch (ScriptError e) {
                String message = e.getMessage();
                return () -> {
                    throw new ScriptError(message);
                };
            }
        });
    }

    private byte[] read(Path directory, String path) {
        try {
            asRead.put(directory.resolve(path), FileState.read(directory.resolve(path)));
            Path file = directory.resolve(path).toRealPath();
            if (!file.startsWith(directory.toRealPath())) {
                throw new ScriptError(DENIED + path + " is a link out of runtime.static_data_dir");
            }
            if (!Files.isRegularFile(file)) {
                throw new ScriptError(DENIED + path + " is not a plain file");
            }
            long size = Files.size(file);
            if (size > maxFileBytes) {
                throw new ScriptError(TOO_LARGE + path + " has " + size
                        + " bytes, and runtime.static_data_max_file_bytes is " + maxFileBytes);
            }
            if (heldBytes + size > MAX_TOTAL_BYTES) {
                throw new ScriptError(
                        TOO_LARGE + "with " + path + " the files pass " + (MAX_TOTAL_BYTES >> 20) + " MiB together");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes((int) size);
            }
        } catch (NoSuchFileException e) {
            throw new ScriptError("static data file not found: " + directory + " has no " + path);
        } catch (IOException e) {
            throw new ScriptError(DENIED + path + ": " + FileErrors.reason(e));
        } catch (InvalidPathException e) {
            throw new ScriptError(DENIED + path + ": " + FileErrors.UNSPELLABLE);
        }
    }
}
