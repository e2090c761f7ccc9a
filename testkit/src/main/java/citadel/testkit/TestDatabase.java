package citadel.testkit;

import citadel.api.Database;
import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import citadel.engine.db.MemoryDatabase;
import citadel.engine.db.StoredValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Database} of a test, in memory. The test's own reads and writes take effect at once, even while the game's
 * calls fail. To test a restart, give the same one to a second engine.
 */
public final class TestDatabase {
    /** For the calls of the game with no call of the test between them. */
    private static final int MAX_CALLS_AT_ONCE = 200_000;

    final MemoryDatabase backend = new MemoryDatabase();

    /** Makes an empty database. */
    public TestDatabase() {
        backend.allowCalls(MAX_CALLS_AT_ONCE);
    }

    /** The key's value, or nil. */
    public PlainValue get(String key) {
        return StoredValues.decode(backend.peek(StoredValues.checkKey(key)));
    }

    /**
     * Sets a key's value.
     *
     * @param value anything that {@link PlainValue#of} takes; null or nil removes the key
     */
    public TestDatabase put(String key, @Nullable Object value) {
        backend.set(StoredValues.checkKey(key), StoredValues.encode(PlainValue.of(value)));
        return this;
    }

    /** The keys that begin with the prefix, in order. */
    public List<String> keys(String prefix) {
        return backend.keys(prefix);
    }

    /** Makes the game's calls fail with nothing written, as if the database were down. */
    public void fail() {
        backend.resume(
                new DatabaseException(DatabaseException.Reason.UNAVAILABLE, "the test has stopped the database"));
    }

    /** Makes the game's writes take effect and then fail, as if the connection broke during each commit. */
    public void failAfterWriting() {
        backend.resume(new DatabaseException(DatabaseException.Reason.UNCERTAIN, "the test has dropped the answer"));
    }

    /** Leaves the game's calls unanswered, as if the database were slow. They do not time out. */
    public void pause() {
        backend.pause();
    }

    /** Lets the game's calls work again. Those that waited go on when the engine next runs, as in {@link TestEngine#settle}. */
    public void recover() {
        backend.resume(null);
    }

    void failIfCalledEndlessly() {
        if (backend.allowCalls(MAX_CALLS_AT_ONCE)) {
            throw new AssertionError("the game has made " + MAX_CALLS_AT_ONCE + " database calls while no time passed;"
                    + " a loop that tries again or polls must wait between its calls");
        }
    }
}
