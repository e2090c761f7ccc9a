package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Vec3;
import citadel.testing.Bits;
import citadel.testing.Kinds;
import citadel.testing.Mirror;
import citadel.testing.Mirror.Snapshot;
import citadel.testing.Moves;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A client that plays, written from docs/reference/protocol.md. It shares no code with the server. It reads frames only while a
 * call waits, acknowledges each snapshot, and keeps what it has been told. Lengths are in centimetres.
 */
public final class Player {
    private static final long PATIENCE_NANOS = 30_000_000_000L;

    public record Spawn(long id, int archetype, long owner, Vec3 position) {}

    public record Assignment(long id, long owner, long epoch, int generation) {}

    public record Correction(long id, Vec3 position, boolean placed) {}

    /** The id is 0 for a miss. */
    public record ShotResult(long seq, long id, Vec3 point, long tick) {}

    public final TestClient connection;
    public final Mirror mirror = new Mirror();
    /** Of every frame but the snapshots and RPC replies, in order. */
    public final List<Integer> kinds = new ArrayList<>();

    public final List<Snapshot> snapshots = new ArrayList<>();
    /** Every entry of a kind 17 or 18. */
    public final List<Spawn> spawns = new ArrayList<>();
    /** Those that no kind 19 has taken back. */
    public final Map<Long, Spawn> spawned = new TreeMap<>();

    public final List<Correction> corrections = new ArrayList<>();
    public final List<ShotResult> shots = new ArrayList<>();
    /** The bodies of the game's own frames. */
    public final List<String> messages = new ArrayList<>();
    /** The last kind 11, or null. */
    public Assignment assignment;
    /** The avatar's id. */
    public long id;

    private long lastSeq;
    private String reply;

    public Player(TestClient connection) {
        this.connection = connection;
    }

    public Player enter(String room) {
        return request(Wire.create(room), 23);
    }

    public Player leave() {
        return request(Wire.leave(), 24);
    }

    public Player subscribe() {
        return request(Moves.subscribe(), 7).settle();
    }

    /** Takes the first spawn that follows to be its own, as Unreal's SDK does. */
    public Player announce(int archetype, Vec3 position) {
        settle();
        int first = spawns.size();
        request(Moves.presence(archetype, position), 18);
        id = spawns.get(first).id();
        return settle();
    }

    /** Sends a kind 20 for each position, in one message. */
    public Player report(Vec3... positions) {
        List<byte[]> frames = new ArrayList<>();
        for (Vec3 position : positions) {
            frames.add(Moves.state(id, position, Vec3.ZERO));
        }
        connection.send(frames.toArray(byte[][]::new));
        return this;
    }

    /** The next input of its sequence. */
    public byte[] input(Vec3 velocity, double seconds, Vec3... shot) {
        return Moves.input(++lastSeq, assignment.id(), assignment.epoch(), velocity, seconds, shot);
    }

    /** Sends inputs, and waits for the snapshot that acknowledges the last one made. */
    public Snapshot drive(byte[]... inputs) {
        connection.send(Moves.inputs(0, 0, inputs));
        return awaitSnapshot(snapshot -> snapshot.inputSeq() == lastSeq);
    }

    public ShotResult shoot(long lastSeenId, Vec3 origin, Vec3 direction) {
        int before = shots.size();
        connection.send(Moves.inputs(0, lastSeenId, input(Vec3.ZERO, 0, origin, direction)));
        await(() -> shots.size() > before);
        assertThat(shots.get(before).seq()).isEqualTo(lastSeq);
        return shots.get(before);
    }

    /** The reply or the error. By then the server has acted on all that this client sent before. */
    public String rpc(String method, String payload) {
        reply = null;
        connection.send(Wire.rpc(1, method, payload));
        await(() -> reply != null);
        return reply;
    }

    /** Waits until the server has acted on all that this client sent, and reads what it has sent so far. */
    public Player settle() {
        rpc("no such method", "");
        return this;
    }

    /** Where the newest snapshot has an object. */
    public Vec3 sees(long objectId) {
        assertThat(mirror.latest().things()).containsKey(objectId);
        return mirror.latest().things().get(objectId).position();
    }

    /** The first snapshot that is yet to be read and passes the test. */
    public Snapshot awaitSnapshot(Predicate<Snapshot> wanted) {
        int before = snapshots.size();
        await(() -> snapshots.size() > before && wanted.test(mirror.latest()));
        return mirror.latest();
    }

    /** A snapshot that was made after this call began. Only a client with an avatar is sure to get one. */
    public Snapshot fresh() {
        return settle().awaitSnapshot(snapshot -> true);
    }

    /** Lets the server's clock run on. Only for a client with an avatar. */
    public Snapshot waitSeconds(double seconds) {
        long until = fresh().tick() + Math.round(seconds * mirror.greeting().simHz());
        return awaitSnapshot(snapshot -> snapshot.tick() >= until);
    }

    public void await(BooleanSupplier done) {
        long start = System.nanoTime();
        while (!done.getAsBoolean()) {
            assertThat(System.nanoTime() - start)
                    .as("time waited; the last snapshot is %s", mirror.latest())
                    .isLessThan(PATIENCE_NANOS);
            read(connection.next());
        }
    }

    private Player request(byte[] frame, int answerKind) {
        int before = kinds.size();
        connection.send(frame);
        await(() -> kinds.lastIndexOf(answerKind) >= before);
        return this;
    }

    private void read(Received frame) {
        if (frame.kind() == Kinds.RPC_REPLY) {
            reply = frame.textFrom(9);
        } else if (frame.kind() == Kinds.SNAPSHOT) {
            snapshots.add(mirror.apply(frame.body()));
            connection.send(mirror.ack());
        } else {
            kinds.add(frame.kind());
            if (frame.kind() == Kinds.HELLO) {
                mirror.greet(frame.body());
            } else if (frame.kind() >= 100 && frame.kind() < 0xF000) {
                messages.add(frame.text());
            } else {
                readAboutObjects(frame.kind(), new Bits(frame.body()));
            }
        }
    }

    private void readAboutObjects(int kind, Bits in) {
        switch (kind) {
            case Kinds.ASSIGNMENT -> {
                id = in.take(32);
                assertThat(in.take(8)).as("role").isZero();
                Assignment next = new Assignment(id, in.take(64), in.take(32), (int) in.take(16));
                assertThat(in.take(8)).as("event").isZero();
                lastSeq = next.equals(assignment) ? lastSeq : 0;
                assignment = next;
            }
            case Kinds.SHOT_RESULT -> {
                long seq = in.take(32);
                long flags = in.take(8);
                ShotResult shot = new ShotResult(seq, in.take(32), in.vec3(), in.take(32));
                assertThat(flags).isEqualTo(shot.id() == 0 ? 0 : 1);
                shots.add(shot);
            }
            case Kinds.SPAWN, Kinds.SPAWNS -> {
                for (long left = kind == Kinds.SPAWN ? 1 : in.take(16); left > 0; left--) {
                    Spawn spawn = new Spawn(in.take(32), (int) in.take(16), in.take(64), positionOfXform(in));
                    spawns.add(spawn);
                    spawned.put(spawn.id(), spawn);
                }
            }
            case Kinds.DESPAWN ->
                assertThat(spawned.remove(in.take(32)))
                        .as("the despawned object")
                        .isNotNull();
            case Kinds.CORRECTION -> corrections.add(new Correction(in.take(32), positionOfXform(in), in.take(8) == 1));
            default -> {
                return;
            }
        }
        in.end();
    }

    private static Vec3 positionOfXform(Bits in) {
        Vec3 position = in.vec3();
        for (int i = 0; i < 7; i++) {
            assertThat(in.f32()).isFinite();
        }
        return position;
    }
}
