package citadel.cli;

import citadel.server.auth.TokenMinter;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.SettingsLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "token", description = "Prints a login token that a server with these settings accepts, for testing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TokenCommand implements Callable<Integer> {
    @ParentCommand
    CitadelCommand parent;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "USER", description = "The user id, which scripts see as ctx.user_id.")
    String user;

    @Option(names = "--expires-in", paramLabel = "SECONDS", description = "How long it is valid. Default: 3600.")
    int seconds = 3600;

    @Option(
            names = "--private-key",
            paramLabel = "FILE",
            description = "The PEM key to sign with, if the settings have a public key and not a secret.")
    @Nullable
    Path privateKey;

    @Override
    public Integer call() throws ConfigException {
        if (seconds < 1) {
            throw new ParameterException(spec.commandLine(), "--expires-in must be 1 or more, not " + seconds);
        }
        LoginSettings login = parent.flags
                .load(SettingsLoader.Scope.LOGINS)
                .transport()
                .auth()
                .login();
        String token = TokenMinter.mint(login, privateKey, user, Instant.now(), Duration.ofSeconds(seconds));
        spec.commandLine().getOut().println(token);
        return ExitCode.OK;
    }
}
