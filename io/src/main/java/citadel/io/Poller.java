package citadel.io;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One background thread for looking at files. A task that fails is run again at its next time. */
public final class Poller implements Executor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);

    private final ScheduledThreadPoolExecutor thread;
    private String lastFailure = "";

    /** The thread starts with the first task. */
    public Poller(String name) {
        thread = new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    Thread daemon = new Thread(task, name);
                    daemon.setDaemon(true);
                    return daemon;
                },
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public void repeat(Duration pause, Runnable task) {
        var unused = thread.scheduleWithFixedDelay(
                () -> run(task), pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(() -> run(task));
    }

    /** A task that is running may finish. It is not interrupted, since that would look like a file that is unreadable. */
    @Override
    public void close() {
        thread.shutdown();
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | VirtualMachineError e) {
            if (!lastFailure.equals(e.toString())) {
                lastFailure = e.toString();
                LOG.error("internal error while looking for changed files", e);
            }
        }
    }
}
