package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.DatabaseException;
import citadel.api.PlainValue;
import citadel.engine.db.DatabaseBackend;
import citadel.engine.db.MemoryDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryDatabaseTest extends DatabaseContract {
    @Override
    DatabaseBackend create() {
        return new MemoryDatabase();
    }

    @Test
    void aScopeMayHaveSoManyCallsAndOnlyAFewOfThemRead() {
        MemoryDatabase memory = (MemoryDatabase) backend;
        memory.pause();
        List<CompletableFuture<PlainValue>> reads =
                IntStream.range(0, 4096).mapToObj(i -> db.get("k" + i)).toList();

        assertThat(failure(db.put("k", 1))).hasMessageContaining("4096 unfinished database calls");
        assertThat(databases.withoutScope().put("k", 1)).isNotDone();
        // An allowance of 32 reads and the other scope's write is enough for all that has reached the backend.
        memory.allowCalls(33);
        memory.resume(new DatabaseException(DatabaseException.Reason.UNAVAILABLE, "it is down"));

        assertThat(memory.allowCalls(10)).isFalse();
        reads.forEach(read -> assertThat(failure(read)).hasMessage("it is down; nothing was written"));
        memory.resume(null);
        db.put("k", 1).join();
    }

    @Test
    void smallReadsDoNotPassALargeUpdateThatWaitsForItsTurn() {
        MemoryDatabase memory = (MemoryDatabase) backend;
        memory.pause();
        List<CompletableFuture<?>> calls = new ArrayList<>(List.of(db.get("first")));
        for (String name : List.of("a", "b")) {
            calls.add(db.update(IntStream.range(0, 32).mapToObj(i -> name + i).toList(), old -> null));
        }
        calls.add(db.get("last"));

        for (int answered = 1; answered <= calls.size(); answered++) {
            memory.allowCalls(1);
            memory.resume(null);
            assertThat(calls.stream().filter(CompletableFuture::isDone))
                    .containsExactlyElementsOf(calls.subList(0, answered));
        }
    }

    @Test
    void anUpdateCountsAsAReadForEachOfItsKeys() {
        MemoryDatabase memory = (MemoryDatabase) backend;
        memory.pause();
        CompletableFuture<?> update =
                db.update(IntStream.range(0, 32).mapToObj(i -> "k" + i).toList(), old -> null);
        CompletableFuture<?> read = db.get("other");

        memory.allowCalls(1);
        memory.resume(new DatabaseException(DatabaseException.Reason.UNAVAILABLE, "it is down"));

        // Had the read reached the backend, it would be waiting there for a further allowance.
        assertThat(List.of(update, read)).allMatch(CompletableFuture::isCompletedExceptionally);
    }

    @Test
    void itRefusesToGrowPastItsLimit() {
        IntStream.range(0, 67).forEach(i -> db.put("k" + i, new byte[1_000_000]).join());

        assertThat(failure(db.put("more", new byte[1_000_000]))).hasMessageContaining("full at 64 MiB");
        db.delete("k0").join();
        db.put("more", new byte[1_000_000]).join();
    }
}
