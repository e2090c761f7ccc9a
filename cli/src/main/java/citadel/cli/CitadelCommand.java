package citadel.cli;

import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.Version;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ScopeType;

/**
 * The top of the command line. A subcommand gets its settings through a {@code @ParentCommand} field of this type, and
 * fails by throwing: {@link ErrorOutput} prints the message of any checked exception and exits with 1.
 */
@Command(
        name = "citadel",
        description = "An authoritative map server for multiplayer games.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = CitadelCommand.VersionLine.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        subcommands = {
            ServeCommand.class,
            InitCommand.class,
            CheckCommand.class,
            CookCommand.class,
            CookTmxCommand.class,
            EvalCommand.class,
            InspectCommand.class,
            PreviewCommand.class,
            TokenCommand.class,
            LoadtestCommand.class,
            HelpCommand.class
        })
final class CitadelCommand implements Callable<Integer> {
    @Mixin
    SettingsFlags flags = new SettingsFlags();

    /** Reads the file, the environment and the flags, and sets the log up as they say. Call it once. */
    Settings settings() throws ConfigException {
        return flags.load();
    }

    /** Runs when no command is named. */
    @Override
    public Integer call() throws Exception {
        return ServeCommand.serve(flags);
    }

    static final class VersionLine implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"citadel " + Version.current()};
        }
    }
}
