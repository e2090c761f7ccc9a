package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Scope;
import citadel.api.runtime.ScriptHost;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.vm.Budget;
import citadel.lua.vm.LuaState;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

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

    /**
     * Gives one state the server's clocks and seeds, which in a test are the test's.
     *
     * @param mayWrite whether the state may print a line of so many bytes
     */
    LuaState.Host machineHost(IntPredicate mayWrite) {
        return new LuaState.Host() {
            @Override
            public void print(byte[] line) {
                if (mayWrite.test(line.length)) {
                    printLine(withoutSecrets(line));
                }
            }

            @Override
            public Instant now() {
                return host.now();
            }

            @Override
            public long nanoTime() {
                return host.nanoTime();
            }

            @Override
            public long randomSeed() {
                return host.random().nextLong();
            }
        };
    }

    /** A line that has no secret keeps its bytes, even if they are not UTF-8. */
    private byte[] withoutSecrets(byte[] line) {
        String text = new String(line, UTF_8);
        String shown = host.hideSecrets(text);
        return shown.equals(text) ? line : shown.getBytes(UTF_8);
    }

    /** One write, so that the lines of different rooms do not mix. */
    private void printLine(byte[] text) {
        byte[] line = Arrays.copyOf(text, text.length + 1);
        line[text.length] = '\n';
        output.accept(line);
    }
}
