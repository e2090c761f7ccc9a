package citadel.cli;

import citadel.cli.loadtest.BuiltInGame;
import citadel.cli.loadtest.ChildServer;
import citadel.cli.loadtest.LoadProfile;
import citadel.cli.loadtest.LoadTest;
import citadel.cli.loadtest.TargetServer;
import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.Settings;
import citadel.server.config.Shortcut;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "loadtest",
        description = "Drives a server with bots. Without --url it starts a server of its own.",
        showDefaultValues = true)
final class LoadtestCommand extends Subcommand {

    @Mixin
    LoadProfile load = new LoadProfile();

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
        if (printGame) {
            out().print(BuiltInGame.script());
            return ExitCode.OK;
        }
        load.checkRanges(this::requireUsage);
        urls.forEach(url -> checkAddress("--url", url, "ws"));
        https.forEach(http -> checkAddress("--http", http, "http"));
        requireUsage(https.isEmpty() || !urls.isEmpty(), "--http goes with --url");
        Settings settings = flags().load();
        MapCatalog maps = CatalogLoader.load(settings.runtime());
        load.chooseMap(maps);
        out().println(load.describe(urls.isEmpty()));
        if (!urls.isEmpty()) {
            String login = System.getenv(TargetServer.LOGIN_TOKEN_VARIABLE);
            return run(new TargetServer(urls, https, login, Shortcut.HTTP_TOKEN.inEnvironment()), maps);
        }
        List<String> options = serverOptions.isBlank()
                ? List.of()
                : List.of(serverOptions.strip().split("\\s+"));
        try (ChildServer server = BuiltInGame.start(load, settings.runtime(), options)) {
            return run(server.awaitListening(), maps);
        }
    }

    private int run(TargetServer target, MapCatalog maps) throws IOException, InterruptedException {
        return LoadTest.run(load, target, maps, out()) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void checkAddress(String flag, URI address, String scheme) {
        requireUsage(
                address.getHost() != null && address.toString().matches(scheme + "s?://.*"),
                flag + " must be " + scheme + "://HOST:PORT or " + scheme + "s://HOST:PORT");
    }
}
