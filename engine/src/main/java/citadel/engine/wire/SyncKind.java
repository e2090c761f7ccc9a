package citadel.engine.wire;

/** The kinds of the frames in this package. */
public final class SyncKind {
    public static final int HELLO = 7;
    public static final int SNAPSHOT = 8;
    public static final int INPUTS = 9;
    public static final int ACK = 10;
    public static final int ROLE = 11;
    public static final int SHOT_RESULT = 12;
    public static final int PRESENCE = 16;
    public static final int SPAWN = 17;
    public static final int SPAWN_BATCH = 18;
    public static final int DESPAWN = 19;
    public static final int OWNER_STATE = 20;
    public static final int CORRECTION = 0xF000;
    public static final int HEIGHT_KEPT = 0xF004;

    private SyncKind() {}
}
