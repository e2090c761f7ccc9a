package citadel.cli;

import citadel.server.auth.TokenMinter;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.SettingsLoader;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Prints a login token that a server with these settings accepts, for testing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TokenCommand extends Subcommand {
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

    @Option(
            names = "--claim",
            paramLabel = "NAME=VALUE",
            description = "Adds a claim, for ctx.claims in on_login. The value is JSON, or else text. May be repeated.")
    Map<String, String> claims = new LinkedHashMap<>();

    @Override
    public Integer call() throws ConfigException {
        requireUsage(seconds >= 1, "--expires-in must be 1 or more, not " + seconds);
        LoginSettings login =
                flags().load(SettingsLoader.Scope.LOGINS).transport().auth().login();
        String token =
                TokenMinter.mint(login, privateKey, user, claimValues(), Instant.now(), Duration.ofSeconds(seconds));
        out().println(token);
        return ExitCode.OK;
    }

    private Map<String, Object> claimValues() {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        Map<String, Object> values = new LinkedHashMap<>();
        claims.forEach((name, text) -> {
            try {
                values.put(name, json.readValue(text, Object.class));
            } catch (IOException notJson) {
                values.put(name, text);
            }
        });
        return values;
    }
}
