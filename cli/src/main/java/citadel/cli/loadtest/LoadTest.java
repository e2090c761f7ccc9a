package citadel.cli.loadtest;

import static citadel.cli.loadtest.LoadReport.format;

import citadel.engine.maps.MapCatalog;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: fill the rooms, warm up, measure, and wait for the last messages. */
public final class LoadTest {
    private static final int MAX_PROGRESS_LINES = 20;
    private static final int MIN_PROGRESS_SECONDS = 5;

    private final LoadProfile load;
    private final TargetServer target;
    private final PrintWriter out;
    private final EventLoop loop;
    private final ClientStats stats = new ClientStats();
    private final RunContext run;
    private final IdleGuests guests;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final CompletableFuture<Void> crashed = new CompletableFuture<>();

    private LoadTest(
            LoadProfile load, TargetServer target, MapCatalog maps, WebSocketClients sockets, PrintWriter out) {
        this.load = load;
        this.target = target;
        this.out = out;
        loop = sockets.loop();
        run = new RunContext(load, target, maps, sockets, stats, new SplittableRandom(1));
        guests = new IdleGuests(run);
    }

    /**
     * Runs to the end, prints the progress and the report, and returns whether the load held.
     *
     * @param maps the same maps as the server's, for the players to find their way
     */
    public static boolean run(LoadProfile load, TargetServer target, MapCatalog maps, PrintWriter out)
            throws IOException, InterruptedException {
        try (WebSocketClients sockets = new WebSocketClients()) {
            return new LoadTest(load, target, maps, sockets, out).run().print(out);
        }
    }

    private LoadReport run() throws IOException, InterruptedException {
        // A wrong address for the meters should not wait for the warm-up to show.
        read();
        connectGuests();
        BotScheduler scheduler = new BotScheduler(run);
        var unused =
                loop.scheduleWithFixedDelay(() -> poll(scheduler), 0, BotScheduler.POLL_NANOS, TimeUnit.NANOSECONDS);
        long start = System.nanoTime();
        await(scheduler.full);
        String failure =
                onLoop(() -> stats.failures.keySet().stream().findFirst().orElse(""));
        if (!failure.isEmpty()) {
            throw new IOException("cannot fill the rooms at " + target + ": " + failure);
        }
        out.println(format("The rooms are full after %.1f s. Warming up.", secondsSince(start)));
        TimeUnit.SECONDS.sleep(load.warmUp);
        return measure(scheduler);
    }

    /** A guest whose avatar is refused gets no answer, so the wait ends when no guest has succeeded for a while. */
    private void connectGuests() throws IOException {
        long start = System.nanoTime();
        loop.execute(guests::connectMore);
        for (int before = -1; !guests.ready.isDone(); ) {
            int now = onLoop(guests::announced);
            if (now == before) {
                throw new IOException(format("only %,d guests got an avatar; see the server's limits", now));
            }
            before = now;
            guests.ready.copy().completeOnTimeout(null, 20, TimeUnit.SECONDS).join();
        }
        if (load.guests > 0) {
            out.println(
                    format("%,d guests have avatars after %.1f s.", onLoop(guests::announced), secondsSince(start)));
        }
    }

    private LoadReport measure(BotScheduler scheduler) throws IOException, InterruptedException {
        MetricsSnapshot first = read();
        onLoop(this::swapWindow);
        long start = System.nanoTime();
        double ownCpuAtStart = ownCpuSeconds();
        long lines = Math.max(1, Math.min(MAX_PROGRESS_LINES, load.seconds / MIN_PROGRESS_SECONDS));
        MetricsSnapshot last = first;
        for (long line = 1; line <= lines; line++) {
            TimeUnit.NANOSECONDS.sleep(
                    start + TimeUnit.SECONDS.toNanos(load.seconds) / lines * line - System.nanoTime());
            MetricsSnapshot now = read();
            if (now != null && last != null) {
                out.println(format(
                        "%6.0f s  %,6.0f rooms  %,7.0f connections  %6.2f%% late  %,5.0f MB of heap after collection",
                        secondsSince(start),
                        now.get("citadel_rooms"),
                        now.get("citadel_connections"),
                        100 * now.since(last).lateShare(),
                        now.get("citadel_heap_after_gc_bytes") / 1e6));
            }
            last = now;
        }
        ClientStats.Window window = onLoop(this::swapWindow);
        double seconds = secondsSince(start);
        double ownCpu = ownCpuSeconds() - ownCpuAtStart;
        loop.execute(guests::end);
        loop.execute(scheduler::end);
        await(scheduler.closed);
        return new LoadReport(
                load, stats, window, seconds, last == null || first == null ? null : last.since(first), ownCpu);
    }

    private void poll(BotScheduler scheduler) {
        try {
            scheduler.poll();
        } catch (RuntimeException | Error e) {
            crashed.completeExceptionally(e);
            throw e;
        }
    }

    private void await(CompletableFuture<Void> milestone) {
        CompletableFuture.anyOf(milestone, crashed).join();
    }

    private ClientStats.Window swapWindow() {
        ClientStats.Window done = stats.window;
        stats.window = new ClientStats.Window();
        return done;
    }

    private <T> T onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, loop).join();
    }

    private @Nullable MetricsSnapshot read() throws IOException, InterruptedException {
        MetricsSnapshot sum = null;
        for (URI node : target.https()) {
            MetricsSnapshot snapshot = MetricsSnapshot.fetch(http, node, target.httpToken());
            sum = sum == null ? snapshot : sum.plus(snapshot);
        }
        return sum;
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    private static double ownCpuSeconds() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .map(time -> time.toNanos() / 1e9)
                .orElse(Double.NaN);
    }
}
