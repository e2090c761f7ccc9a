package citadel.cluster;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.Registry;
import citadel.server.extension.NodeRpc;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Requests between nodes, each to a named service. A request has its own stream, which carries one message each way. As
 * a {@link NodeRpc} this is the console's service. Thread-safe.
 */
final class LinkRpc implements NodeRpc, AutoCloseable {
    private static final String WATCH = "watch";
    private static final int MESSAGE = 0;
    private static final Duration WATCH_TIMEOUT = Duration.ofMillis(1500);
    private static final int THREADS = 2;
    private static final int MAX_WAITING = 256;

    private final String self;
    private final Links links;
    private final Registry registry;
    private final ExecutorService answering = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("cluster-watch", true));
    private volatile @Nullable UnaryOperator<byte[]> answerer;

    LinkRpc(String self, Links links, Registry registry) {
        this.self = self;
        this.links = links;
        this.registry = registry;
        serve(WATCH, this::answerWatch);
    }

    @Override
    public String self() {
        return self;
    }

    @Override
    public List<String> others() {
        return otherNodes().map(ClusterNode::label).toList();
    }

    @Override
    public CompletableFuture<byte[]> ask(String node, byte[] question) {
        ClusterNode other = other(node);
        return other == null
                ? CompletableFuture.failedFuture(new IOException("the node has left"))
                : ask(other, WATCH, question, WATCH_TIMEOUT);
    }

    /** Fails if the node cannot be reached, or gives no answer in time. */
    CompletableFuture<byte[]> ask(ClusterNode node, String service, byte[] question, Duration timeout) {
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        LinkStream stream = links.open(node.peer(), service, opened -> new ReplyHandler(answer));
        stream.send(MESSAGE, question, Delivery.RELIABLE);
        return answer.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((bytes, failure) -> stream.close("done"));
    }

    /** The function must not block, and must bound the requests that wait in it. Its future is cancelled if the asker goes. */
    void serve(String service, Function<byte[], CompletableFuture<byte[]>> answers) {
        links.serve(service, stream -> new RequestHandler(stream, answers));
    }

    @Nullable
    ClusterNode other(String label) {
        return otherNodes()
                .filter(node -> node.label().equals(label))
                .findFirst()
                .orElse(null);
    }

    /** A question that has been cancelled by the time that a thread is free is skipped. */
    private CompletableFuture<byte[]> answerWatch(byte[] question) {
        UnaryOperator<byte[]> ready = answerer;
        try {
            return ready == null
                    ? CompletableFuture.failedFuture(new IOException("this node has no console"))
                    : CompletableFuture.supplyAsync(() -> ready.apply(question), answering);
        } catch (RejectedExecutionException full) {
            return CompletableFuture.failedFuture(full);
        }
    }

    @Override
    public void answerWith(UnaryOperator<byte[]> answerer) {
        this.answerer = answerer;
    }

    @Override
    public void close() {
        answering.shutdownNow();
    }

    /** In the order of their labels. */
    private Stream<ClusterNode> otherNodes() {
        return registry.nodes().stream().filter(node -> !node.id().equals(registry.id()));
    }

    private record ReplyHandler(CompletableFuture<byte[]> answer) implements StreamHandler {
        @Override
        public boolean onMessage(int type, byte[] body) {
            answer.complete(body);
            return true;
        }

        @Override
        public void onEnd(StreamEnd end) {
            answer.completeExceptionally(new IOException(end.reason()));
        }
    }

    private static final class RequestHandler implements StreamHandler {
        private final LinkStream stream;
        private final Function<byte[], CompletableFuture<byte[]>> answers;
        private @Nullable CompletableFuture<byte[]> answer;

        RequestHandler(LinkStream stream, Function<byte[], CompletableFuture<byte[]>> answers) {
            this.stream = stream;
            this.answers = answers;
        }

        @Override
        public boolean onMessage(int type, byte[] question) {
            answer = answers.apply(question);
            var unused = answer.whenComplete((bytes, failure) -> {
                if (failure == null) {
                    stream.send(MESSAGE, bytes, Delivery.RELIABLE);
                }
                stream.close(failure == null ? "done" : "the node could not answer");
            });
            return true;
        }

        @Override
        public void onEnd(StreamEnd end) {
            if (answer != null) {
                answer.cancel(false);
            }
        }
    }
}
