package citadel.lua.vm;

/** Ends a call that is out of time or memory. It is not a {@link ScriptError}, so {@code pcall} cannot catch it. */
final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Outcome.Kind kind;
    final String reason;

    Abort(Outcome.Kind kind, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
        this.reason = reason;
    }
}
