package citadel.cli;

import citadel.cli.loadtest.BuiltInGame;
import citadel.cli.loadtest.ChildServer;
import citadel.cli.loadtest.LoadProfile;
import citadel.cli.loadtest.LoadReport;
import citadel.cli.loadtest.LoadTest;
import citadel.cli.loadtest.TargetServer;
import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.Settings;
import citadel.server.config.Shortcut;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "loadtest",
        description = "Drives a server with simulated players. Without --url it starts a server of its own.",
        showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LoadtestCommand implements Callable<Integer> {
    private static final int MAX_SECONDS = 7 * 24 * 3600;
    private static final int MAX_PLAYERS = 60_000;

    @ParentCommand
    CitadelCommand parent;

    @Spec
    CommandSpec spec;

    @Option(names = "--rooms", paramLabel = "N", description = "Rooms at one time.")
    int rooms = 500;

    @Option(names = "--clients", paramLabel = "N", description = "Moving players in each room.")
    int clients = 4;

    @Option(names = "--npcs", paramLabel = "N", description = "Walking NPCs in each room.")
    int npcs = 10;

    @Option(names = "--guests", paramLabel = "N", description = "Idle clients that have an avatar and join no room.")
    int guests;

    @Option(names = "--hz", paramLabel = "N", description = "Moves, ticks and snapshots a second.")
    int hz = 20;

    @Option(names = "--map", paramLabel = "NAME", description = "The rooms' map. Default: the first in maps_dir.")
    @Nullable
    String map;

    @Option(names = "--seconds", paramLabel = "S", description = "How long to measure.")
    int seconds = 60;

    @Option(names = "--warm-up", paramLabel = "S", description = "How long to play before that.")
    int warmUp = 20;

    @Option(names = "--room-life", paramLabel = "S", description = "Replace each room after about this long; 0: never.")
    int roomLife;

    @Option(
            names = "--url",
            paramLabel = "ws://...",
            showDefaultValue = Visibility.NEVER,
            description = "The WebSocket address of a running server. Repeat it to deal the players out among nodes.")
    List<URI> urls = new ArrayList<>();

    @Option(
            names = "--http",
            paramLabel = "http://...",
            showDefaultValue = Visibility.NEVER,
            description = "With --url, its HTTP address, for the ticks. Repeat it for each node of a cluster.")
    List<URI> https = new ArrayList<>();

    @Option(names = "--server-opts", paramLabel = "TEXT", description = "Java's options for a server of its own.")
    String serverOptions = "-Xmx1g";

    @Option(names = "--print-game", description = "Only prints the test's main.lua, for a server on another machine.")
    boolean printGame;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        if (printGame) {
            out.print(BuiltInGame.script());
            return ExitCode.OK;
        }
        checkFlags();
        Settings settings = parent.settings();
        MapCatalog maps = CatalogLoader.load(settings.runtime());
        LoadProfile load = new LoadProfile(
                chooseMap(maps),
                rooms,
                clients,
                npcs,
                guests,
                hz,
                Duration.ofSeconds(warmUp),
                Duration.ofSeconds(seconds),
                Duration.ofSeconds(roomLife));
        out.printf(
                "%d rooms on %s, each with %d players and%s %d NPCs, at %d Hz%n",
                rooms, load.map(), clients, urls.isEmpty() ? "" : ", in the test's own game,", npcs, hz);
        LoadReport report;
        if (!urls.isEmpty()) {
            TargetServer target = new TargetServer(
                    urls, https, System.getenv(TargetServer.LOGIN_TOKEN_VARIABLE), Shortcut.HTTP_TOKEN.inEnvironment());
            report = LoadTest.run(load, target, maps, out);
        } else {
            List<String> options = serverOptions.isBlank()
                    ? List.of()
                    : List.of(serverOptions.strip().split("\\s+"));
            try (ChildServer server = BuiltInGame.start(load, settings.runtime(), options)) {
                report = LoadTest.run(load, server.awaitListening(), maps, out);
            }
        }
        report.print(out);
        return report.shortfalls().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private String chooseMap(MapCatalog maps) throws CommandFailure {
        if (maps.names().isEmpty()) {
            throw new CommandFailure("the players need a map to walk on; name a folder of levels with --maps-dir");
        }
        if (map != null && maps.find(map) == null) {
            throw new CommandFailure("there is no map \"" + map + "\"; choose from " + String.join(", ", maps.names()));
        }
        return map != null ? map : maps.names().get(0);
    }

    private void checkFlags() {
        checkRange("--clients", clients, 1, 1000);
        checkRange("--rooms", rooms, 1, MAX_PLAYERS / clients);
        checkRange("--npcs", npcs, 0, 5000);
        checkRange("--guests", guests, 0, MAX_PLAYERS - rooms * clients);
        checkRange("--hz", hz, 1, 60);
        checkRange("--seconds", seconds, 1, MAX_SECONDS);
        checkRange("--warm-up", warmUp, 0, MAX_SECONDS);
        checkRange("--room-life", roomLife, 0, MAX_SECONDS);
        urls.forEach(url -> checkAddress("--url", url, "ws"));
        https.forEach(http -> checkAddress("--http", http, "http"));
        if (!https.isEmpty() && urls.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--http goes with --url");
        }
    }

    private void checkRange(String flag, int value, int min, int max) {
        if (value < min || value > max) {
            throw new ParameterException(
                    spec.commandLine(), flag + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    private void checkAddress(String flag, URI address, String scheme) {
        if (address.getHost() == null || !address.toString().matches(scheme + "s?://.*")) {
            throw new ParameterException(
                    spec.commandLine(), flag + " must be " + scheme + "://HOST:PORT or " + scheme + "s://HOST:PORT");
        }
    }
}
