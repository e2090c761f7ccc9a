package citadel.engine.room;

/** Takes the resumes whose tokens name another node. Called on any thread; no method blocks. */
public interface OtherNodes {
    int PREFIX_CHARS = 8;

    /** What every token of this node starts with, in Base64's alphabet for URLs. */
    String tokenPrefix();

    /**
     * Passes on a resume, and answers it on {@code client}.
     *
     * @param request the body of the resume frame
     * @param refuse to be run if no node of that prefix answers
     */
    Tunnel tunnel(String prefix, byte[] request, ClientLink client, Runnable refuse);
}
