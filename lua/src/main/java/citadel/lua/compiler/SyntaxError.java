package citadel.lua.compiler;

/** Source that is not Lua, or that passes a limit. The message does not include the file or the line. */
public final class SyntaxError extends Exception {
    private static final long serialVersionUID = 1L;

    private final int line;

    SyntaxError(int line, String message) {
        super(message, null, false, false);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
