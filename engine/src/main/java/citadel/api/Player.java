package citadel.api;

/** A connected client. */
public interface Player {
    /** The participant id. */
    long id();
}
