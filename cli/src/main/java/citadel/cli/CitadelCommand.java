package citadel.cli;

import citadel.server.config.Version;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ScopeType;

/** The top of the command line. */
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
            TestCommand.class,
            CookCommand.class,
            CookCommand.Tmx.class,
            EvalCommand.class,
            InspectCommand.class,
            PreviewCommand.class,
            TokenCommand.class,
            DbCommand.class,
            LoadtestCommand.class,
            HelpCommand.class
        })
final class CitadelCommand implements Callable<Integer> {
    @Mixin
    SettingsFlags flags = new SettingsFlags();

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
