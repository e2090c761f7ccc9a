package citadel.engine.room;

/** The frame kinds that the server itself reads or writes. */
public final class MessageKind {
    public static final int POSITION = 1;
    public static final int PEER_POSITION = 2;
    public static final int RPC_REQUEST = 3;
    public static final int RPC_RESPONSE = 4;
    public static final int LOGIN = 5;
    public static final int LOGIN_RESULT = 6;
    public static final int ROOM_CREATE = 21;
    public static final int ROOM_JOIN = 22;
    public static final int ROOM_JOINED = 23;
    public static final int ROOM_LEAVE = 24;
    public static final int MAP_READY = 25;
    public static final int MATCH_CLOSED = 32;
    public static final int ROOM_REJECT = 33;
    public static final int RESUME = 0xF001;
    public static final int NUMBERED = 0xF002;
    public static final int CONFIRM = 0xF003;
    public static final int MAX = 0xFFFF;

    private MessageKind() {}

    /** Whether a client's frame of this kind is about its avatar or its snapshots. */
    static boolean isForStage(int kind) {
        return kind == 7 || kind == 9 || kind == 10 || kind == 16 || kind == 20;
    }

    /** Whether a client's frame of this kind belongs to the protocol, and so never reaches game logic as a message. */
    public static boolean isReserved(int kind) {
        return switch (kind) {
            case 3, 5, 6, 7, 9, 10, 13, 14, 16, 20, 21, 22, 23, 24, 25, 29, 31, 34, 35, 36, 37, 38, 39 -> true;
            default -> false;
        };
    }
}
