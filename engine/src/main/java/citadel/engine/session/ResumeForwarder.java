package citadel.engine.session;

/** In a cluster, passes on the resumes whose tokens name another node. Thread-safe, and no method blocks. */
public interface ResumeForwarder {
    int PREFIX_CHARS = 8;

    /** The start of every token of this node, in the URL-safe Base64 alphabet. */
    String tokenPrefix();

    /**
     * Passes a resume to the node with that prefix, and answers it on {@code client}.
     *
     * @param request the body of the {@code resume} frame
     * @param refuse is run if no such node answers
     */
    Tunnel tunnel(String prefix, byte[] request, ClientLink client, Runnable refuse);
}
