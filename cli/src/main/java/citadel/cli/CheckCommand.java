package citadel.cli;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.cluster.RedisCluster;
import citadel.engine.logic.Backends;
import citadel.engine.maps.MapCatalog;
import citadel.engine.room.ManualEngine;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.Addresses;
import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.logging.Escapes;
import citadel.server.outbound.SecretLoader;
import citadel.server.run.Credentials;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "check", description = "Loads the settings, the maps and the script, and reports every problem.")
final class CheckCommand extends Subcommand {
    @Override
    public Integer call() throws ConfigException {
        SettingsLoader.Loaded examined = flags().examine();
        Settings settings = examined.settings();
        List<String> problems = new ArrayList<>(examined.problems());
        problems.addAll(Credentials.problems(settings, new RedisCluster()));

        // A check often runs where the secrets are not deployed.
        Map<String, String> secrets = SecretLoader.loadPresent(
                settings.engine().outbound(),
                System.getenv(),
                problem -> LoggerFactory.getLogger(CheckCommand.class)
                        .warn("{}, so a server would not start here", problem));

        MapCatalog catalog = CatalogLoader.load(settings.runtime());
        catalog.skipped().forEach(file -> problems.add(file.path() + ": " + file.reason()));
        problems.addAll(catalog.flaws());
        if (settings.runtime().enabled() && Files.notExists(settings.runtime().scriptsDir())) {
            LoggerFactory.getLogger(CheckCommand.class)
                    .atWarn()
                    .addKeyValue("scripts_dir", settings.runtime().scriptsDir())
                    .log("scripts_dir does not exist, so the server would only relay");
        }
        try {
            Game script = ScriptLoader.load(settings, System.err);
            if (script != null) {
                // This runs the top-level code in a lobby, as a starting server does.
                new ManualEngine(script, settings.engine(), catalog, ManualEngine.START, 0, Backends.offline(secrets))
                        .close();
            }
        } catch (GameException e) {
            problems.add(String.valueOf(e.getMessage()));
        }

        if (!problems.isEmpty()) {
            problems.forEach(
                    problem -> ErrorOutput.print(problem, spec.commandLine().getErr()));
            return ExitCode.SOFTWARE;
        }
        ClusterSettings cluster = settings.cluster();
        out().println("config ok: node_id=" + Escapes.field(settings.server().nodeId())
                + " bind=" + Addresses.format(settings.http().bind())
                + " log_level="
                + Escapes.field(settings.logging().level().text())
                + " log_format=" + settings.logging().format().name().toLowerCase(Locale.ROOT)
                + (cluster == null ? "" : " cluster=" + cluster.name() + " redis=" + cluster.redis()));
        return ExitCode.OK;
    }
}
