package citadel.server.config;

import citadel.engine.settings.Rule;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Checks the keys that this server has no use for. Those of the Rust Citadel are ignored where that is safe. */
final class ForeignKeys {
    /** A key of the Rust Citadel of which only one value can be honoured. */
    record ScriptMode(String key, String value, String reason) {}

    static final List<ScriptMode> SCRIPT_MODES = List.of(
            new ScriptMode("runtime.language", "lua", "this server runs no other language"),
            new ScriptMode("runtime.lua_execution_mode", "sandboxed", "scripts cannot reach files or processes here"),
            new ScriptMode("runtime.adapter", "embedded", "scripts run inside the server's process"),
            new ScriptMode("runtime.tier", "trusted", "the Lua sandbox is the only isolation here"));

    /** Keys and whole tables for features that this server lacks. */
    static final List<String> IGNORED = List.of(
            "server.public_addr",
            "runtime.bridge",
            "runtime.capabilities",
            "transport.quic",
            "transport.webtransport",
            "transport.network_peer",
            "transport.tls.allow_self_signed",
            "authentication.limits",
            "chat",
            "console",
            "database",
            "errors",
            "lag_diagnostics",
            "logs",
            "purchases",
            "telemetry");

    /** Ignored keys, each with our key for the same job. */
    static final Map<String, String> RENAMED =
            new TreeMap<>(Map.of("cluster.advertise_addr", "cluster.advertise", "cluster.node_id", "server.node_id"));

    /** The tables in which both servers have keys. */
    private static final List<String> SHARED_TABLES = List.of("cluster", "storage");

    private ForeignKeys() {}

    /** Reports the keys that are unknown or unsafe to ignore, and returns the ignored keys that the file sets. */
    static List<String> check(TomlFile file, boolean runsScripts) {
        for (ScriptMode mode : SCRIPT_MODES) {
            Rule<String> rule = Rule.matching('"' + mode.value + "\": " + mode.reason, "(?i)" + mode.value);
            file.checkedIf(runsScripts).find(mode.key, rule, "");
        }
        List<String> foreign = Stream.concat(
                        IGNORED.stream(), SHARED_TABLES.stream().flatMap(table -> keysOf(file, table)))
                .toList();
        file.rejectUnknown(foreign);
        List<String> ignored = foreign.stream()
                .filter(file::has)
                .filter(key -> !RENAMED.containsKey(key))
                .toList();
        ignored.forEach(name -> MisplacedAccessKeys.checkIgnored(file, name));
        return ignored;
    }

    /**
     * The keys of a shared table that are assumed to be the Rust Citadel's. A likely typo for one of ours is left out,
     * so that it is reported: a node that ignored {@code redis_uri} would run alone without anyone noticing.
     */
    private static Stream<String> keysOf(TomlFile file, String table) {
        List<String> ours = file.declaredIn(table);
        return file.children(table).stream()
                .filter(key -> ours.stream().noneMatch(name -> name.startsWith(key + ".") || resembles(key, name)))
                .sorted();
    }

    /** Whether the two differ in one run of at most two characters, ours has just one word more, or both say where the database is. */
    private static boolean resembles(String key, String ours) {
        int shorter = Math.min(key.length(), ours.length());
        int same = 0;
        while (same < shorter && key.regionMatches(true, same, ours, same, 1)) {
            same++;
        }
        for (int back = 1; same < shorter && key.charAt(key.length() - back) == ours.charAt(ours.length() - back); ) {
            same++;
            back++;
        }
        return Math.max(key.length(), ours.length()) - same <= 2
                || ours.startsWith(key + "_")
                || ours.endsWith("_" + key.substring(key.indexOf('.') + 1))
                || (ours.equals("storage.url") && key.matches("(?i).*([._]ur[il]s?|dsn|connection_string|data_dir)"));
    }
}
