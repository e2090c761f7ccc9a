package citadel.cluster;

import citadel.server.config.RedisUrl;

/** A node has stopped with writes that Redis did not confirm. The message is for the operator. */
public final class LostWritesException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LostWritesException(int writes, RedisUrl redis) {
        super("the node stopped before Redis at " + redis + " confirmed " + writes
                + " of its writes to citadel.store, so they may be lost; bring Redis back before you stop other nodes");
    }
}
