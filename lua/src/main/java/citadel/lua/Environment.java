package citadel.lua;

import citadel.api.Scope;
import citadel.api.runtime.ScriptHost;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.vm.Budget;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What all the states of one script share. Every part is safe on any thread.
 *
 * @param reloads whether the script can change while its states run
 * @param output takes what {@code print} writes, a whole line at a time
 */
record Environment(
        ScriptHost host,
        Rollout rollout,
        boolean reloads,
        Timing timing,
        Quotas quotas,
        Consumer<byte[]> output,
        BiConsumer<Scope, Fault> faults) {

    /**
     * A script's tick rate and deadlines.
     *
     * @param tickHz 0 if the tick hooks never run
     */
    record Timing(int tickHz, Budget topLevel, Budget hook, Budget tick) {
        private static final Budget TOP_LEVEL = Budget.of(Duration.ofSeconds(5));

        static Timing of(ScriptHost.Limits limits) {
            return new Timing(
                    limits.tickHz(), TOP_LEVEL, Budget.of(limits.deadline()), Budget.of(limits.tickDeadline()));
        }
    }

    static Environment ofServer(ScriptHost host, Rollout.Version version, boolean reloads, Consumer<byte[]> output) {
        return new Environment(
                host,
                new Rollout(version, System::nanoTime),
                reloads,
                Timing.of(host.limits()),
                Quotas.ofServer(host),
                output,
                host::report);
    }

    /** For states that run another version, with no effect that anyone can see. */
    Environment forTrial(Rollout.Version version) {
        return ofServer(host.sandbox(), version, false, line -> {});
    }

    /** One write, so that the lines of different rooms do not mix. */
    void printLine(byte[] text) {
        byte[] line = Arrays.copyOf(text, text.length + 1);
        line[text.length] = '\n';
        output.accept(line);
    }
}
