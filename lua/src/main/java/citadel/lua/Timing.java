package citadel.lua;

import citadel.lua.vm.Budget;
import citadel.server.config.Settings;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * A script's clock, tick rate and deadlines.
 *
 * @param nanoClock the time that timers go by
 * @param tickHz 0 if the tick hooks never run
 */
record Timing(LongSupplier nanoClock, int tickHz, Budget topLevel, Budget hook, Budget tick) {
    private static final Budget TOP_LEVEL = Budget.of(Duration.ofSeconds(5));

    static Timing of(Settings.GameRuntime runtime, LongSupplier nanoClock) {
        return new Timing(
                nanoClock,
                runtime.tickHz(),
                TOP_LEVEL,
                Budget.of(runtime.deadline()),
                Budget.of(runtime.tickDeadline()));
    }

    static Timing withoutDeadlines(int tickHz, LongSupplier nanoClock) {
        return new Timing(nanoClock, tickHz, Budget.NONE, Budget.NONE, Budget.NONE);
    }
}
