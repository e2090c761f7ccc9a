package citadel.engine.session;

/** Carries a connection that has resumed here to the node that has its session. No method blocks. */
public interface Tunnel {
    /** Whether the resume has succeeded. It becomes true before the client is told. */
    boolean isGranted();

    /** As {@link Session#receive}, once granted. */
    void receive(byte[] message);

    /** As {@link Session#isFull}. */
    boolean isFull();

    /** As {@link Session#linkEnded}. */
    void linkEnded(boolean dropped);
}
