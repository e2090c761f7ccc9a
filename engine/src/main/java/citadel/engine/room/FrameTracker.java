package citadel.engine.room;

/** Follows what a room on another node tells a client of its world, so that it can be taken back if that node is lost. */
public interface FrameTracker {
    /** Sees each frame on its way to the client. */
    void see(byte[] frame);

    /** After the last frame: does for the session what {@link citadel.engine.logic.RoomWorld#departed} would have done. */
    void standIn(Session session);
}
