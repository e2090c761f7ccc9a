package citadel.engine.wire;

/**
 * Every kind of frame that the protocol defines. docs/reference/protocol.md gives the bodies under the same names in
 * lower case. A game uses the kinds from 100 to 0xEFFF for its own messages.
 */
public final class MessageKind {
    // The relay, which runs when there is no game logic.
    public static final int POSITION = 1;
    public static final int PEER_POSITION = 2;

    // Calls and logins.
    public static final int RPC = 3;
    public static final int RPC_REPLY = 4;
    public static final int LOGIN = 5;
    public static final int LOGIN_RESULT = 6;

    // Avatars and snapshots. A subscribe and the hello that answers it have the same number.
    public static final int SUBSCRIBE = 7;
    public static final int HELLO = 7;
    public static final int SNAPSHOT = 8;
    public static final int INPUTS = 9;
    public static final int ACKNOWLEDGE = 10;
    public static final int ASSIGNMENT = 11;
    public static final int SHOT_RESULT = 12;
    public static final int ANNOUNCE = 16;
    public static final int SPAWN = 17;
    public static final int SPAWNS = 18;
    public static final int DESPAWN = 19;
    public static final int MOVE = 20;
    public static final int CORRECTION = 0xF000;
    public static final int HEIGHT_KEPT = 0xF004;
    public static final int WATCH = 0xF005;
    public static final int IMPULSE = 0xF006;
    public static final int OBSTACLES = 0xF007;
    public static final int SOLIDS = 0xF00D;
    public static final int PROPERTIES = 0xF008;
    public static final int SHOT = 0xF009;

    // Simulated players.
    public static final int BODY_SETTINGS = 0xF00A;
    public static final int BODY_STATE = 0xF00B;
    public static final int GEOMETRY = 0xF00C;

    // Rooms.
    public static final int JOIN_BY_NAME = 21;
    public static final int JOIN_BY_ID = 22;
    public static final int JOINED = 23;
    public static final int LEAVE = 24;
    public static final int MAP_READY = 25;
    public static final int ROOM_CLOSED = 32;
    public static final int REJECTED = 33;
    public static final int NOTICE = 0xF00E;

    // Resuming a session.
    public static final int RESUME = 0xF001;
    public static final int NUMBERED = 0xF002;
    public static final int CONFIRM = 0xF003;

    /** The largest kind that fits in a frame's header. */
    public static final int MAX = 0xFFFF;

    // The Rust Citadel's clients send these for features that this server does not have. They are dropped.
    private static final int REPLICATION_FIRST = 13;
    private static final int REPLICATION_LAST = 14;
    private static final int SYNC_V2_SUBSCRIBE = 29;
    private static final int SYNC_V2_INPUTS = 31;
    private static final int DIAGNOSTICS_FIRST = 34;
    private static final int DIAGNOSTICS_LAST = 39;

    private MessageKind() {}

    /** Whether a client's frame of this kind is about its avatar or its snapshots, and so goes to the room's world. */
    public static boolean isWorldInput(int kind) {
        return switch (kind) {
            case SUBSCRIBE, INPUTS, ACKNOWLEDGE, ANNOUNCE, MOVE -> true;
            case WATCH, GEOMETRY, SHOT -> true;
            default -> false;
        };
    }

    /** Whether a client's frame of this kind belongs to the protocol, and so never reaches game logic as a message. */
    public static boolean isReserved(int kind) {
        return switch (kind) {
            case RPC, LOGIN, LOGIN_RESULT, JOIN_BY_NAME, JOIN_BY_ID, JOINED, LEAVE, MAP_READY -> true;
            case REPLICATION_FIRST, REPLICATION_LAST, SYNC_V2_SUBSCRIBE, SYNC_V2_INPUTS -> true;
            default -> isWorldInput(kind) || (kind >= DIAGNOSTICS_FIRST && kind <= DIAGNOSTICS_LAST);
        };
    }
}
