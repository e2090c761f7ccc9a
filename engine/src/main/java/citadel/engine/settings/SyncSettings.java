package citadel.engine.settings;

import java.time.Duration;
import java.util.Set;

/**
 * The {@code [transport.transform_sync]} table.
 *
 * @param enabled false to keep actors from clients, and drop the clients' moves
 * @param simHz steps a second, from 1
 * @param sendRateHz as asked for, from 1; the real rate is a whole number of steps
 * @param budget updates in one snapshot, or 0 for no limit
 */
public record SyncSettings(
        boolean enabled,
        int simHz,
        int sendRateHz,
        int budget,
        int playerSlots,
        int demoMovers,
        Set<Integer> predictedArchetypes) {
    public int stepsPerSnapshot() {
        return Math.max(1, Math.round((float) simHz / sendRateHz));
    }

    public Duration snapshotPeriod() {
        return Duration.ofSeconds(stepsPerSnapshot()).dividedBy(simHz);
    }
}
