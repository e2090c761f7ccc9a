package citadel.server.config;

import org.jspecify.annotations.Nullable;

/** A key that can also be set by a flag or an environment variable. A secret has no flag, which ps would show. */
public enum Shortcut {
    NODE_ID("server.node_id", "--node-id", "CITADEL_NODE_ID"),
    HTTP_BIND("http.bind", "--bind", "CITADEL_HTTP_BIND"),
    LOG_LEVEL("logging.level", "--log-level", "CITADEL_LOG_LEVEL"),
    WS_BIND("transport.websocket.bind", "--ws-bind", null),
    MAPS_DIR("runtime.maps_dir", "--maps-dir", null),
    SCRIPTS_DIR("runtime.scripts_dir", "--scripts-dir", null),
    JWT_SECRET("transport.auth.jwt.secret", null, "CITADEL_JWT_SECRET"),
    HTTP_TOKEN("http.token", null, "CITADEL_HTTP_TOKEN"),
    REDIS_URL("cluster.redis_url", null, "CITADEL_REDIS_URL"),
    STORAGE_URL("storage.url", null, "CITADEL_STORAGE_URL");

    final String key;
    final @Nullable String flag;
    final @Nullable String variable;

    Shortcut(String key, @Nullable String flag, @Nullable String variable) {
        this.key = key;
        this.flag = flag;
        this.variable = variable;
    }

    /** If true, an empty variable is an error, since it is often a secret that failed to load. */
    boolean isGuard() {
        return this == JWT_SECRET || this == HTTP_TOKEN || this == STORAGE_URL;
    }

    /** The value of its environment variable in this process, if it has one. */
    public @Nullable String inEnvironment() {
        return variable == null ? null : System.getenv(variable);
    }
}
