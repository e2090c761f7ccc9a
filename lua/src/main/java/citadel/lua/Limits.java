package citadel.lua;

/** The fixed limits on what a script may ask of the server, as listed in docs/reference/lua-api.md. */
final class Limits {
    static final int BODY_BYTES = 64 << 10;
    static final int MESSAGES_PER_HOOK = 10_000;
    static final int SENT_BYTES_PER_HOOK = 4 << 20;
    static final int RPC_REPLY_BYTES = 4 << 20;
    static final int RPC_METHODS = 1000;
    static final int LOG_LINES_PER_HOOK = 1000;
    static final int TIMERS = 10_000;
    static final int DATA_FILES = 10_000;
    static final int DATA_BYTES = 256 << 20;

    static final int NAME_BYTES = 1024;
    /** Of heap, for one value that crosses states. */
    static final int VALUE_BYTES = 1 << 20;

    private Limits() {}
}
