package citadel.console.watch;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The other nodes of a cluster, as far as their rooms can be asked about. Safe on any thread, and nothing waits. */
public interface Neighbours {
    /** This node's id. */
    String self();

    List<String> others();

    /** Completes within about a second, exceptionally if that node has not answered by then. */
    CompletableFuture<byte[]> ask(String node, byte[] question);

    /** Answers the others' questions, on threads that may wait. */
    void answerWith(UnaryOperator<byte[]> answerer);
}
