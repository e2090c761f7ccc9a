package citadel.engine.settings;

import java.security.Key;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings that rooms and sessions run by. Each is described where {@link #read} declares its key.
 */
public record EngineSettings(
        LimitSettings limits,
        RoomSettings rooms,
        SyncSettings sync,
        OutboundSettings outbound,
        boolean requireScript,
        int tickHz,
        Duration deadline,
        Duration tickDeadline) {
    private static final int LONGEST_DERIVED_TICK_DEADLINE_MS = 50;

    /** Timers need ticks even when a script's tick hooks are off. */
    private static final int TIMER_ONLY_HZ = 20;

    /** The time from one tick of a room to the next. */
    public Duration tickPeriod() {
        return Duration.ofSeconds(1).dividedBy(tickHz > 0 ? tickHz : TIMER_ONLY_HZ);
    }

    public static EngineSettings defaults() {
        return of(Map.of());
    }

    /**
     * The defaults, with some keys of {@code citadel.toml} changed, as in {@code of(Map.of("limits.rooms", 3))}.
     *
     * @throws IllegalArgumentException if a value breaks its rule, or a key is not one of the engine's
     */
    public static EngineSettings of(Map<String, ?> values) {
        Map<String, ?> unread = new HashMap<>(values);
        EngineSettings settings = read(new SettingsSource() {
            @Override
            public <T> @Nullable T lookUp(Key<T> key) {
                Object raw = unread.remove(key.name());
                T value = raw == null ? null : key.rule().convert().apply(raw);
                if (raw != null && value == null) {
                    throw new IllegalArgumentException(
                            key.name() + " must be " + key.rule().expected());
                }
                return value;
            }
        });
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException("the engine has no such settings: " + unread.keySet());
        }
        return settings;
    }

    public static EngineSettings read(SettingsSource in) {
        int tickHz =
                in.get("runtime.tick_hz", 20, Rule.integer(0, 1000), "Ticks a second. With 0, `on_tick` never runs.");
        int halfTickMs = Math.max(1, Math.min(500 / Math.max(1, tickHz), LONGEST_DERIVED_TICK_DEADLINE_MS));
        return new EngineSettings(
                LimitSettings.read(in),
                RoomSettings.read(in),
                SyncSettings.read(in),
                OutboundSettings.read(in),
                in.get(
                        "runtime.require_script",
                        false,
                        Rule.BOOLEAN,
                        "If true, rooms are refused while there is no script. It needs `runtime.enabled`."),
                tickHz,
                in.get(
                        "runtime.deadline_ms",
                        100,
                        Rule.milliseconds(1),
                        "How long one call of a hook may run. A Lua hook is then stopped. A Java hook causes a warning."),
                in.findOr(
                        "runtime.tick_deadline_ms",
                        Duration.ofMillis(halfTickMs),
                        Rule.milliseconds(1),
                        "How long one `on_tick` may run. If unset, half a tick, but between 1 and 50 ms."));
    }
}
