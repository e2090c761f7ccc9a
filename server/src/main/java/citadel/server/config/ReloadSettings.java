package citadel.server.config;

import citadel.engine.settings.Rule;
import java.time.Duration;

/** The keys of {@code [runtime]} that say what is loaded again when its files change. */
public record ReloadSettings(boolean maps, boolean scripts, Duration scriptPoll) {
    static ReloadSettings read(TomlFile in) {
        boolean scripts = in.get(
                "runtime.hot_reload",
                false,
                Rule.BOOLEAN,
                "Whether [edits of the script](../operate/reload.md#scripts) reach running rooms.");
        return new ReloadSettings(
                in.get(
                        "runtime.reload_maps",
                        true,
                        Rule.BOOLEAN,
                        "Whether [changes to maps](../operate/reload.md#maps) take effect without a restart."),
                scripts,
                in.checkedIf(scripts)
                        .get(
                                "runtime.hot_reload_poll_ms",
                                500,
                                Rule.milliseconds(1),
                                "The time between checks of the script's files. It is read only with `hot_reload`."));
    }
}
