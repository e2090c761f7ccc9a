package citadel.system;

import citadel.testing.TestRedis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Several {@link TestServer}s in this process, on one real Redis. Declare it with {@code @RegisterExtension}. Nodes are
 * stopped after each test, or after the class if the cluster is {@link #shared} and static. Without {@code
 * redis-server} the tests are skipped.
 */
public final class TestCluster implements AfterEachCallback, AfterAllCallback {
    /** A start waits for about this long, and a pause as long as this cuts a node off. */
    private static final int DEFAULT_LEASE_MILLIS = 1000;

    private final List<TestServer> nodes = new ArrayList<>();
    private Consumer<TestServer> everyNode = node -> {};
    private int leaseMillis = DEFAULT_LEASE_MILLIS;
    private boolean shared;
    private TestRedis redis;

    /** Keeps the nodes from test to test. Start them in a {@code @BeforeAll}. */
    public TestCluster shared() {
        shared = true;
        return this;
    }

    public TestCluster lease(int millis) {
        leaseMillis = millis;
        return this;
    }

    /** Sets up each node that is started from now on, with a script, maps or settings. */
    public TestCluster each(Consumer<TestServer> setUp) {
        everyNode = everyNode.andThen(setUp);
        return this;
    }

    public TestCluster start(int count) {
        return start(count, (index, node) -> {});
    }

    /** Starts further nodes, named {@code node-0} and so on, and waits until each knows that the others are open. */
    public TestCluster start(int count, BiConsumer<Integer, TestServer> setUp) {
        List<CompletableFuture<?>> starts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = nodes.size();
            TestServer node = new TestServer()
                    .set("server.node_id", "'node-" + index + "'")
                    .set("cluster.redis_url", "'" + redis().url() + "'")
                    .set("cluster.lease_ms", leaseMillis)
                    .set("cluster.drain_ms", 0);
            everyNode.accept(node);
            setUp.accept(index, node);
            nodes.add(node);
            starts.add(CompletableFuture.runAsync(node::start, task -> new Thread(task).start()));
        }
        starts.forEach(CompletableFuture::join);
        refresh();
        return this;
    }

    /** Has every running node report its load and state, and then read the others'. */
    public void refresh() {
        for (int round = 0; round < 2; round++) {
            nodes.stream()
                    .filter(TestServer::isRunning)
                    .forEach(node -> node.registry().refresh().join());
        }
    }

    public TestServer node(int index) {
        return nodes.get(index);
    }

    public List<TestServer> nodes() {
        return List.copyOf(nodes);
    }

    /** Starts it if it does not run yet. */
    public TestRedis redis() {
        if (redis == null) {
            redis = TestRedis.start();
        }
        return redis;
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        if (!shared) {
            afterAll(context);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        nodes.stream()
                .map(node -> CompletableFuture.runAsync(node::stop, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        for (TestServer node : nodes) {
            node.afterEach(context);
        }
        nodes.clear();
        if (redis != null) {
            redis.close();
            redis = null;
        }
    }
}
