package citadel.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A client's copy of the world, built from kinds 7 and 8 as docs/reference/protocol.md describes. It shares no code with the
 * server, and fails on anything that a real client would drop or skip.
 */
public final class Mirror {
    private static final int BASELINES = 64;

    public record Box(Vec3 min, Vec3 max, long perUnit) {
        static Box read(Bits in) {
            return new Box(in.vec3(), in.vec3(), in.take(32));
        }

        Vec3 decode(Bits in) {
            return new Vec3(
                    in.axis(min.x(), max.x(), perUnit),
                    in.axis(min.y(), max.y(), perUnit),
                    in.axis(min.z(), max.z(), perUnit));
        }
    }

    public record Greeting(Box positions, Box velocities, int rotationBits, int sendHz, int simHz) {}

    public record Thing(int generation, Vec3 position, List<Float> rotation, Vec3 velocity) {}

    /**
     * One kind 8.
     *
     * @param masks of the listed objects, by id
     * @param inputSeq -1 if no update had one
     * @param things the whole world once the snapshot is applied
     */
    public record Snapshot(
            long tick,
            long id,
            long baseId,
            List<Long> removed,
            Map<Long, Integer> masks,
            long inputSeq,
            Map<Long, Thing> things) {}

    private final TreeMap<Long, Map<Long, Thing>> baselines = new TreeMap<>();
    private Greeting greeting;
    private Snapshot latest = new Snapshot(0, 0, 0, List.of(), Map.of(), -1, Map.of());

    public Greeting greeting() {
        return greeting;
    }

    public Snapshot latest() {
        return latest;
    }

    /** The frame that acknowledges every snapshot so far. */
    public byte[] ack() {
        return Moves.ack(baselines.navigableKeySet());
    }

    public void greet(byte[] body) {
        Bits in = new Bits(body);
        greeting = new Greeting(Box.read(in), Box.read(in), (int) in.take(8), (int) in.take(8), (int) in.take(8));
        in.end();
        baselines.clear();
    }

    public Snapshot apply(byte[] body) {
        Bits in = new Bits(body);
        long tick = in.take(32);
        long id = in.take(32);
        long baseId = in.take(32);
        assertThat(id).as("snapshot id").isGreaterThan(latest.id());
        assertThat(tick).as("tick").isGreaterThanOrEqualTo(latest.tick());
        assertThat(in.take(8)).as("send rate").isEqualTo(greeting.sendHz());
        assertThat(baseId == 0 || baselines.containsKey(baseId))
                .as("base %d is held", baseId)
                .isTrue();
        Map<Long, Thing> things = new TreeMap<>(baselines.getOrDefault(baseId, Map.of()));
        long removals = in.take(16);
        long updates = in.take(16);
        List<Long> removed = new ArrayList<>();
        while (removed.size() < removals) {
            removed.add(in.take(32));
        }
        assertThat(removed).isSorted();
        removed.forEach(things::remove);
        TreeMap<Long, Integer> masks = new TreeMap<>();
        long inputSeq = -1;
        while (masks.size() < updates) {
            long objectId = in.take(32);
            int generation = (int) in.take(16);
            int mask = (int) in.take(4);
            if (masks.ceilingKey(objectId) != null) {
                throw new AssertionError("update " + objectId + " is out of order");
            }
            masks.put(objectId, mask);
            things.put(objectId, update(in, things.get(objectId), generation, mask));
            inputSeq = (mask & 8) == 0 ? inputSeq : in.take(32);
        }
        in.end();
        baselines.put(id, things);
        baselines.headMap(id - BASELINES, true).clear();
        latest = new Snapshot(tick, id, baseId, removed, masks, inputSeq, things);
        return latest;
    }

    private Thing update(Bits in, Thing base, int generation, int mask) {
        Thing old = base;
        if (base == null || base.generation() != generation) {
            if ((mask & 6) != 6) {
                throw new AssertionError("a new object has mask " + mask);
            }
            old = new Thing(generation, Vec3.ZERO, List.of(), Vec3.ZERO);
        }
        Vec3 position = (mask & 4) == 0 ? old.position() : greeting.positions().decode(in);
        List<Float> rotation = old.rotation();
        if ((mask & 2) != 0) {
            float[] parts = in.rotation(greeting.rotationBits());
            rotation = List.of(parts[0], parts[1], parts[2], parts[3]);
        }
        Vec3 velocity = (mask & 1) == 0 ? old.velocity() : greeting.velocities().decode(in);
        return new Thing(generation, position, rotation, velocity);
    }
}
