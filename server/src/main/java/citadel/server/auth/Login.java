package citadel.server.auth;

/** The outcome of a client's login. */
public sealed interface Login {
    /**
     * A client with a valid token.
     *
     * @param id the token's user claim, of 1 to 256 bytes in UTF-8
     * @param claims the token's payload, which is a JSON object
     */
    record User(String id, String claims) implements Login {}

    record Guest() implements Login {}

    /**
     * A refusal.
     *
     * @param reason the byte that {@code login_result} carries
     * @param detail a short text that quotes nothing of the token, for the close frame and the log
     */
    record Refused(byte reason, String detail) implements Login {
        public static final byte BAD_TOKEN = 0;
        public static final byte LOGIN_REQUIRED = 1;

        static Refused badToken(String detail) {
            return new Refused(BAD_TOKEN, detail);
        }
    }
}
