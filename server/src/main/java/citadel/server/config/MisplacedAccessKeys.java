package citadel.server.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Refuses an access setting that is written where it has no effect, since the server would otherwise start without it. */
final class MisplacedAccessKeys {
    private static final String VARIABLE_PREFIX = "CITADEL_";
    /** The Rust Citadel's table for TLS between its nodes. Ours always have TLS. */
    private static final String CLUSTER_TLS = "cluster.tls";
    /** The keys that let more callers in when they are missing. A missing login key or allowed host is safe. */
    static final List<String> GUARDS = List.of(
            "transport.auth.require_auth",
            "transport.auth.allow_guests",
            "transport.auth.jwt.issuer",
            "transport.auth.jwt.audience",
            "runtime.require_script",
            "http.token",
            "http.behind_tls_proxy",
            "limits.trusted_proxies",
            "transport.tls.certificate_file",
            "http.tls.certificate_file");

    private MisplacedAccessKeys() {}

    /** Checks an ignored key and everything in it, since a line added at the end of a file joins its last table. */
    static void checkIgnored(TomlFile file, String name) {
        if (name.equals(CLUSTER_TLS)) {
            return;
        }
        String last = name.substring(name.lastIndexOf('.') + 1);
        List<String> meant =
                GUARDS.stream().filter(guard -> guard.endsWith("." + last)).toList();
        if (!meant.isEmpty()) {
            file.report(name, name + " would be ignored; did you mean " + String.join(" or ", meant) + "?");
        }
        file.children(name).forEach(child -> checkIgnored(file, child));
    }

    /** The Rust Citadel's console is behind a password, and ours is open on loopback unless it has a token. */
    static void checkConsolePassword(TomlFile file, HttpSettings http, Map<String, String> environment) {
        String variable = "CITADEL_CONSOLE_PASSWORD";
        boolean inFile = file.has("console.password");
        if ((inFile || environment.containsKey(variable)) && !file.isSet("http.token") && !http.exposed()) {
            file.report(
                    "console.password",
                    (inFile ? "console.password" : variable) + " does not protect this server's console;"
                            + " set CITADEL_HTTP_TOKEN or http.token, or remove the password");
        }
    }

    /** Finds a variable such as CITADEL_REQUIRE_AUTH, which spells the end of a guard's name. */
    static void checkVariables(TomlFile file, Map<String, String> environment) {
        for (String variable : environment.keySet()) {
            if (!variable.startsWith(VARIABLE_PREFIX)
                    || Arrays.stream(Shortcut.values()).anyMatch(shortcut -> variable.equals(shortcut.variable))) {
                continue;
            }
            String ending = "_" + variable.substring(VARIABLE_PREFIX.length()).toLowerCase(Locale.ROOT);
            List<String> meant = GUARDS.stream()
                    .filter(guard -> ("_" + guard.replace('.', '_')).endsWith(ending))
                    .toList();
            // One word, such as TOKEN, could well be another program's.
            if (ending.lastIndexOf('_') > 0 && !meant.isEmpty()) {
                String key = meant.get(0);
                file.report(
                        key,
                        variable + " is not a variable that this server reads; unset it, and set " + key
                                + " in the file");
            }
        }
    }
}
