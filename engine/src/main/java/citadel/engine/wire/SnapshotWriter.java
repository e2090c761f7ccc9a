package citadel.engine.wire;

/** Writes one {@code snapshot}. Add the header's number of removals and then of updates, each in ascending order of id. */
public final class SnapshotWriter {
    /** The most entries that either list can count. */
    public static final int MAX_ENTRIES = 0xFFFF;

    private static final int HAS_INPUT_SEQ = 8;

    /** A base of 0 is an empty world. */
    public record Header(long tick, long id, long baseId, int removals, int updates) {
        public Header {
            if (removals > MAX_ENTRIES || updates > MAX_ENTRIES) {
                throw new IllegalArgumentException("a snapshot cannot count " + Math.max(removals, updates));
            }
        }
    }

    private final Hello hello;
    private final BitWriter out = new BitWriter();

    public SnapshotWriter(Hello hello, Header header) {
        this.hello = hello;
        out.write(header.tick(), 32);
        out.write(header.id(), 32);
        out.write(header.baseId(), 32);
        out.write(hello.sendHz(), 8);
        out.write(header.removals(), 16);
        out.write(header.updates(), 16);
    }

    public void remove(long objectId) {
        out.write(objectId, 32);
    }

    /** Writes the fields that are in the mask, whose bits {@link Quantised} names. */
    public void update(long objectId, int generation, int fields, Quantised state) {
        out.write(objectId, 32);
        out.write(generation, 16);
        out.write(fields, 4);
        if ((fields & Quantised.POSITION) != 0) {
            hello.positions().write(out, state.x(), state.y(), state.z());
        }
        if ((fields & Quantised.ROTATION) != 0) {
            out.write(state.rotation(), SmallestThree.width(Hello.ROTATION_BITS));
        }
        if ((fields & Quantised.VELOCITY) != 0) {
            hello.velocities().write(out, state.velocityX(), state.velocityY(), state.velocityZ());
        }
    }

    /** The update of the receiver's own object, which also says how far its inputs have been applied. */
    public void updateOwn(long objectId, int generation, int fields, Quantised state, long inputSeq) {
        update(objectId, generation, fields | HAS_INPUT_SEQ, state);
        out.write(inputSeq, 32);
    }

    public byte[] frame() {
        byte[] body = out.toBytes();
        return Frames.allocate(MessageKind.SNAPSHOT, body.length).put(body).array();
    }
}
