package citadel.lua;

import citadel.engine.maps.MapSource;
import citadel.engine.settings.SyncSettings;
import citadel.server.config.Settings;
import java.util.Arrays;
import java.util.function.Consumer;

/** What all the states of one script share. Every part is safe on any thread. */
record Environment(
        Rollout rollout,
        boolean reloads,
        MapSource maps,
        SyncSettings sync,
        Timing timing,
        Quotas quotas,
        Consumer<byte[]> output,
        Consumer<Fault> faults) {

    static Environment of(
            ScriptVersion version,
            MapSource maps,
            Settings settings,
            Timing timing,
            Quotas quotas,
            Consumer<byte[]> output,
            Consumer<Fault> faults) {
        return new Environment(
                new Rollout(version, System::nanoTime),
                settings.reload().scripts(),
                maps,
                settings.transport().transformSync(),
                timing,
                quotas,
                output,
                faults.andThen(quotas::count));
    }

    /** For states that run another version, and whose doings nobody sees. */
    Environment forTrial(ScriptVersion version) {
        return new Environment(
                new Rollout(version, System::nanoTime),
                false,
                maps,
                sync,
                timing,
                Quotas.ofServer(quotas.limits, null),
                line -> {},
                fault -> {});
    }

    /** One write, so that the lines of different rooms do not mix. */
    void printLine(byte[] text) {
        byte[] line = Arrays.copyOf(text, text.length + 1);
        line[text.length] = '\n';
        output.accept(line);
    }
}
