package citadel.server.run;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a server has opened so far, to be closed in the reverse order. For one thread at a time. */
final class Resources implements AutoCloseable {
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    <T extends AutoCloseable> T add(T resource) {
        open.push(resource);
        return resource;
    }

    /** Closes everything even if something fails, and then throws the first failure. */
    @Override
    @SuppressWarnings("try") // The statement is there to close the rest, and to keep their failures as suppressed.
    public void close() {
        AutoCloseable newest = open.poll();
        if (newest == null) {
            return;
        }
        try (Resources rest = this) {
            newest.close();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("a part of the server failed to close", e);
        }
    }
}
