package citadel.engine.settings;

import java.time.Duration;
import java.util.Set;

/** The {@code [transport.transform_sync]} table. */
public record SyncSettings(
        boolean enabled,
        int simHz,
        int sendRateHz,
        int budget,
        int playerSlots,
        int demoMovers,
        Set<Integer> predictedArchetypes) {
    private static final String TABLE = "transport.transform_sync.";

    static SyncSettings read(SettingsSource in) {
        Rule<Integer> rate = Rule.integer(0, 255).map(hz -> Math.max(1, hz));
        Rule<Integer> u16 = Rule.integer(0, 65_535);
        return new SyncSettings(
                in.get(
                        TABLE + "enabled",
                        true,
                        Rule.BOOLEAN,
                        "If false, scripts still have actors, but clients see none of them and have no avatars."),
                in.get(TABLE + "sim_hz", 60, rate, "Steps of the world a second. 0 counts as 1."),
                in.get(
                        TABLE + "send_rate_hz",
                        20,
                        rate,
                        "Snapshots a second, rounded so that they are a whole number of steps apart. 0 counts as 1."),
                in.get(TABLE + "budget", 0, Rule.atLeast(0), "Actors updated in one snapshot. 0 means no limit."),
                in.get(TABLE + "player_slots", 0, u16, "How many clients in a room get an avatar on `subscribe`."),
                in.get(
                        TABLE + "demo_movers",
                        0,
                        Rule.integer(0, 10_000),
                        "[Moving objects](protocol.md#demo-movers) for trying out a client."),
                in.findOr(
                        TABLE + "predicted_authoritative_archetypes",
                        Set.of(),
                        Rule.list("a list of whole numbers from 0 to 65535", u16.convert())
                                .map(Set::copyOf),
                        "Archetypes whose avatars move by `inputs`, and not by the positions in `move`."));
    }

    public int stepsPerSnapshot() {
        return Math.max(1, Math.round((float) simHz / sendRateHz));
    }

    public Duration snapshotPeriod() {
        return Duration.ofSeconds(stepsPerSnapshot()).dividedBy(simHz);
    }
}
