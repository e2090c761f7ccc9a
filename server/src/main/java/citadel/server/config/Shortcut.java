package citadel.server.config;

import org.jspecify.annotations.Nullable;

/** A key that can also be set by a flag or an environment variable. A secret has no flag, which ps would show. */
public enum Shortcut {
    NODE_ID(Keys.NODE_ID.name(), "--node-id", "CITADEL_NODE_ID"),
    HTTP_BIND(Keys.HTTP_BIND.name(), "--bind", "CITADEL_HTTP_BIND"),
    LOG_LEVEL(Keys.LOG_LEVEL.name(), "--log-level", "CITADEL_LOG_LEVEL"),
    WS_BIND(Keys.WS_BIND.name(), "--ws-bind", null),
    MAPS_DIR(Keys.MAPS_DIR.name(), "--maps-dir", null),
    SCRIPTS_DIR(Keys.SCRIPTS_DIR.name(), "--scripts-dir", null),
    JWT_SECRET(Keys.JWT_SECRET.name(), null, "CITADEL_JWT_SECRET"),
    HTTP_TOKEN(Keys.HTTP_TOKEN.name(), null, "CITADEL_HTTP_TOKEN"),
    REDIS_URL(Keys.REDIS_URL.name(), null, "CITADEL_REDIS_URL");

    final String key;
    final @Nullable String flag;
    final @Nullable String variable;

    Shortcut(String key, @Nullable String flag, @Nullable String variable) {
        this.key = key;
        this.flag = flag;
        this.variable = variable;
    }

    /** An empty variable is then an error and not the same as none, since it is often a secret that failed to load. */
    boolean isGuard() {
        return this == JWT_SECRET || this == HTTP_TOKEN;
    }

    /** The value of its environment variable in this process, if it has one. */
    public @Nullable String inEnvironment() {
        return variable == null ? null : System.getenv(variable);
    }
}
