package citadel.cli.loadtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server in a JVM of its own, on free loopback ports, so that its heap and its processor time are its own. */
public final class ChildServer implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(ws|http)://[0-9.]+:\\d+/");

    private final Path folder;
    private final Process process;
    private final Thread killer = new Thread(this::kill, "stop the server");

    /**
     * Starts the process, which logs to this one's standard error.
     *
     * @param settings more lines for its {@code citadel.toml}, with dotted keys
     */
    public ChildServer(List<String> javaOptions, String script, String settings) throws IOException {
        folder = Files.createTempDirectory("citadel-loadtest");
        Files.writeString(folder.resolve("main.lua"), script);
        Path config = Files.writeString(folder.resolve("citadel.toml"), "logging.level = 'warn'\n" + settings);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaOptions);
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of("citadel.cli.Main", "--config", config.toString()));
        command.addAll(List.of("--scripts-dir", folder.toString()));
        command.addAll(List.of("--bind", "127.0.0.1:0", "--ws-bind", "127.0.0.1:0"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // Variables meant for the real server, such as its secrets, must not change this one.
        builder.environment().keySet().removeIf(name -> name.startsWith("CITADEL_"));
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(killer);
    }

    /** Waits for the banner. Call it once. */
    public TargetServer awaitListening() throws IOException {
        BufferedReader banner = process.inputReader(UTF_8);
        URI webSocket = null;
        for (String line; (line = banner.readLine()) != null; ) {
            Matcher address = ADDRESS.matcher(line);
            if (!address.find()) {
                continue;
            }
            if (webSocket != null) {
                discardOutput(banner);
                return new TargetServer(List.of(webSocket), List.of(URI.create(address.group())), null, null);
            }
            webSocket = URI.create(address.group());
        }
        throw new IOException("the server did not start; its own messages are above");
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(killer);
        kill();
    }

    /** A full pipe would block the server, as under {@code -verbose:gc}. */
    private static void discardOutput(BufferedReader output) {
        Thread reader = new Thread(
                () -> {
                    try {
                        output.transferTo(Writer.nullWriter());
                    } catch (IOException e) {
                        // The server has been stopped.
                    }
                },
                "server output");
        reader.setDaemon(true);
        reader.start();
    }

    private void kill() {
        process.destroyForcibly().onExit().join();
        for (String name : List.of("main.lua", "citadel.toml", "")) {
            folder.resolve(name).toFile().delete();
        }
    }
}
