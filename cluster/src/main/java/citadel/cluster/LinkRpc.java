package citadel.cluster;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.Registry;
import citadel.server.extension.NodeRpc;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requests between nodes. Each has its own stream, which carries one message each way. Thread-safe. */
final class LinkRpc implements NodeRpc, AutoCloseable {
    private static final String SERVICE = "watch";
    private static final int MESSAGE = 0;
    private static final long TIMEOUT_MILLIS = 1500;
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
        links.serve(SERVICE, RequestHandler::new);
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
        Peer peer = otherNodes()
                .filter(other -> other.label().equals(node))
                .map(ClusterNode::peer)
                .findFirst()
                .orElse(null);
        if (peer == null) {
            return CompletableFuture.failedFuture(new IOException("the node has left"));
        }
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        LinkStream stream = links.open(peer, SERVICE, opened -> new ReplyHandler(answer));
        stream.send(MESSAGE, question, Delivery.RELIABLE);
        return answer.orTimeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                .whenComplete((bytes, failure) -> stream.close("done"));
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

    private final class RequestHandler implements StreamHandler {
        private final LinkStream stream;
        private volatile boolean ended;

        RequestHandler(LinkStream stream) {
            this.stream = stream;
        }

        @Override
        public boolean onMessage(int type, byte[] question) {
            try {
                answering.execute(() -> answer(question));
            } catch (RejectedExecutionException full) {
                stream.close("too many questions are waiting");
            }
            return true;
        }

        private void answer(byte[] question) {
            UnaryOperator<byte[]> ready = answerer;
            try {
                if (ready != null && !ended) {
                    stream.send(MESSAGE, ready.apply(question), Delivery.RELIABLE);
                }
            } finally {
                stream.close("done");
            }
        }

        @Override
        public void onEnd(StreamEnd end) {
            ended = true;
        }
    }
}
