package citadel.lua.vm;

/** A script that cannot be read or compiled. The message names the file, and the line if there is one. */
public final class LoadException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String message;

    LoadException(String message) {
        this.message = message;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
