package citadel.server.extension;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Requests and replies between the nodes of a cluster. Safe on any thread, and no method blocks. */
public interface NodeRpc {
    /** This node's id. */
    String self();

    /** The ids of the other nodes. */
    List<String> others();

    /** Completes within about a second, exceptionally if that node has not answered by then. */
    CompletableFuture<byte[]> ask(String node, byte[] question);

    /** Sets the one function that answers the other nodes. It runs on threads that may block. */
    void answerWith(UnaryOperator<byte[]> answerer);
}
