package citadel.cli;

import citadel.cli.logging.ServerOutput;
import citadel.cluster.RedisCluster;
import citadel.console.Console;
import citadel.engine.metrics.Metrics;
import citadel.io.FileErrors;
import citadel.server.catalog.LiveCatalog;
import citadel.server.config.Addresses;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.config.TlsFiles;
import citadel.server.config.Version;
import citadel.server.extension.ClusterMember;
import citadel.server.http.Health;
import citadel.server.run.RunningServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "serve", description = "Runs the server until SIGTERM or SIGINT. This is the default command.")
final class ServeCommand extends Subcommand {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

    @Override
    public Integer call() throws Exception {
        return serve(flags());
    }

    static int serve(SettingsFlags flags) throws ConfigException {
        SettingsLoader.Loaded examined = flags.examine();
        ServerOutput output = ServerOutput.install(examined.settings().logging().format());
        List<String> problems = examined.problems();
        if (problems.isEmpty()) {
            try {
                return run(examined.settings(), output);
            } catch (Exception | VirtualMachineError | LinkageError e) {
                problems = ErrorOutput.problems(e);
            }
        }
        problems.forEach(output::failure);
        output.finish();
        return ExitCode.SOFTWARE;
    }

    private static int run(Settings settings, ServerOutput output) throws Exception {
        StopSignals.ignoreHangUpWithoutTerminal();
        createIfAbsent(settings.runtime().mapsDir());
        Metrics metrics = new Metrics();
        output.countDroppedLinesIn(metrics.registry());
        RunningServer server = RunningServer.start(new RunningServer.Plan(
                settings,
                metrics,
                () -> LiveCatalog.load(settings, settings.runtime().cacheDir(), System::nanoTime),
                loaded -> ScriptLoader.load(loaded, output.scriptOutput()),
                new RedisCluster(),
                List.of(new Console())));
        Thread stop = new Thread(() -> stop(server, output), "stop");
        Runtime.getRuntime().addShutdownHook(stop);
        StopSignals.install(server::skipDrain);
        ClusterMember cluster = server.context().cluster();
        if (cluster != null) {
            LOG.atInfo().addKeyValue("node", cluster.describe()).log("joined the cluster");
        }
        announce(server, output);
        // The process ends in the watchdog or in the shutdown hook.
        Watchdog.run(server);
        stop.join();
        return ExitCode.OK;
    }

    private static void stop(RunningServer server, ServerOutput output) {
        LOG.info("stopping");
        int exitCode = ExitCode.OK;
        try {
            server.close();
            LOG.info("stopped");
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            ErrorOutput.problems(e).forEach(output::failure);
            exitCode = ExitCode.SOFTWARE;
        }
        output.finish();
        // Left to itself the JVM would exit with 128 + the signal, which service managers take for a failure.
        Runtime.getRuntime().halt(exitCode);
    }

    private static void createIfAbsent(Path mapsDirectory) {
        try {
            if (Files.notExists(mapsDirectory, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(mapsDirectory);
            }
        } catch (IOException e) {
            LOG.atWarn()
                    .addKeyValue("maps_dir", mapsDirectory)
                    .addKeyValue("error", FileErrors.reason(e))
                    .log("cannot create maps_dir");
        }
    }

    /** Each row of the banner is also a field of its JSON form, under its label in lower case. */
    private static void announce(RunningServer server, ServerOutput output) {
        Settings settings = server.context().settings();
        InetSocketAddress address = server.context().webSocketAddress();
        String console = url("http", settings.http().tls(), browsable(server.httpAddress()), Console.PATH);
        Map<String, Object> rows = new LinkedHashMap<>();
        rows.put(
                "WebSocket",
                address == null
                        ? "off"
                        : url("ws", settings.transport().websocket().tls(), address, "/"));
        rows.put("HTTP", url("http", settings.http().tls(), server.httpAddress(), Health.PATH));
        rows.put("Console", console);
        rows.put("Play", address == null ? "off" : console + Console.PLAY_PATH.substring(1));
        rows.put("Maps", server.context().maps().current().names().size());
        rows.put("Script", server.hasGame() ? settings.runtime().scriptsDir().resolve("main.lua") : "none");
        rows.put("Logins", logins(settings.transport().auth().login()));
        rows.put("TLS", tls(settings));

        StringBuilder text = new StringBuilder("Citadel Map Server " + Version.current() + " is listening\n");
        List<KeyValuePair> fields = new ArrayList<>();
        fields.add(new KeyValuePair("version", Version.current()));
        fields.add(new KeyValuePair("node_id", settings.server().nodeId()));
        rows.forEach((label, value) -> {
            String detail = label.equals("Maps") ? " from " + settings.runtime().mapsDir() : "";
            text.append("  %-10s %s%s\n".formatted(label, value, detail));
            fields.add(new KeyValuePair(label.toLowerCase(Locale.ROOT), value));
        });
        output.banner(text.toString(), fields);
    }

    /** Browsers refuse to open 0.0.0.0. */
    private static InetSocketAddress browsable(InetSocketAddress bound) {
        return bound.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), bound.getPort())
                : bound;
    }

    private static String logins(LoginSettings login) {
        if (!login.takesTokens()) {
            return "guests only";
        }
        return login.guests() ? "tokens or guests" : "tokens required";
    }

    private static String tls(Settings settings) {
        Settings.WebSocket webSocket = settings.transport().websocket();
        boolean http = settings.http().tls() != null;
        if (webSocket.enabled() && webSocket.tls() != null) {
            return http ? "WebSocket and HTTP" : "WebSocket only";
        }
        return http ? "HTTP only" : "off";
    }

    private static String url(String scheme, @Nullable TlsFiles tls, InetSocketAddress address, String path) {
        return scheme + (tls == null ? "://" : "s://") + Addresses.format(address) + path;
    }
}
