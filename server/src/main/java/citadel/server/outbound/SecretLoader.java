package citadel.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.settings.OutboundSettings;
import citadel.io.Bom;
import citadel.io.FileErrors;
import citadel.server.config.ConfigException;
import citadel.server.logging.LogSecrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads the values of {@code runtime.secrets}, and has the log hide them. No message shows a file's path, since people
 * paste the key in its place.
 */
public final class SecretLoader {
    static final int MAX_FILE_BYTES = 64 << 10;

    private SecretLoader() {}

    /** The values by name. It fails with a line for each secret that is missing or empty. */
    public static Map<String, String> load(OutboundSettings settings, Map<String, String> environment)
            throws ConfigException {
        List<String> problems = new ArrayList<>();
        Map<String, String> values = loadPresent(settings, environment, problems::add);
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        return values;
    }

    /** As {@link #load}, but it leaves out each secret that has a problem. */
    public static Map<String, String> loadPresent(
            OutboundSettings settings, Map<String, String> environment, Consumer<String> problems) {
        Map<String, String> values = new HashMap<>();
        settings.secrets().forEach((name, source) -> {
            try {
                values.put(name, source.isFile() ? read(source.place()) : variable(source.place(), environment));
            } catch (ConfigException e) {
                problems.accept(OutboundSettings.SECRETS + "." + name + ": " + e.getMessage());
            }
        });
        LogSecrets.add(values.values());
        return values;
    }

    private static String variable(String name, Map<String, String> environment) throws ConfigException {
        String value = environment.get(name);
        if (value == null || value.isBlank()) {
            throw new ConfigException(
                    "the environment variable " + name + (value == null ? " is not set" : " is empty"));
        }
        return value;
    }

    private static String read(String path) throws ConfigException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new ConfigException("its file is above the limit of " + (MAX_FILE_BYTES >> 10) + " KiB");
            }
            String text =
                    Bom.strip(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            if (text.isBlank()) {
                throw new ConfigException("its file is empty");
            }
            return text.replaceFirst("\r?\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new ConfigException("its file is not UTF-8 text; save it as UTF-8, and write a binary key in Base64");
        } catch (IOException e) {
            throw new ConfigException("its file cannot be read: " + FileErrors.reason(e));
        } catch (InvalidPathException e) {
            throw new ConfigException("the path of its file cannot be used: " + FileErrors.UNSPELLABLE);
        }
    }
}
