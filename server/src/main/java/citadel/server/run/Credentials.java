package citadel.server.run;

import citadel.server.auth.Authenticator;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.TlsFiles;
import citadel.server.extension.ClusterProvider;
import citadel.server.net.TlsCertificate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Loads and checks the keys and certificates that the settings name. */
public final class Credentials {
    private Credentials() {}

    private interface Check {
        void run() throws ConfigException;
    }

    /** Loads what a start would load, and returns a line for each problem. It opens no port, but does ask an issuer for its keys. */
    public static List<String> problems(Settings settings, @Nullable ClusterProvider cluster) {
        List<Check> checks = new ArrayList<>(List.of(
                () -> Authenticator.checkKeys(settings.transport().auth().login()),
                () -> certificate(settings.transport().websocket().tls()),
                () -> certificate(settings.http().tls())));
        if (cluster != null && settings.cluster() != null) {
            checks.add(() -> cluster.check(settings));
        }
        List<String> problems = new ArrayList<>();
        for (Check check : checks) {
            try {
                check.run();
            } catch (ConfigException e) {
                problems.addAll(e.problems());
            }
        }
        warnOfClearTokens(settings);
        return problems;
    }

    static @Nullable TlsCertificate certificate(@Nullable TlsFiles files) throws ConfigException {
        return files == null ? null : TlsCertificate.load(files);
    }

    static void warnOfClearTokens(Settings settings) {
        Settings.WebSocket webSocket = settings.transport().websocket();
        if (settings.transport().auth().login().takesTokens()
                && webSocket.enabled()
                && webSocket.tls() == null
                && settings.network().trustedProxies().isEmpty()
                && !webSocket.bind().getAddress().isLoopbackAddress()) {
            LoggerFactory.getLogger(Credentials.class)
                    .warn("login tokens cross the network in the clear; set transport.tls, or list the TLS proxy in"
                            + " limits.trusted_proxies");
        }
    }
}
