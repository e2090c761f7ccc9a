package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.db.DatabaseBackend;
import citadel.engine.db.MemoryDatabase;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryDatabaseTest extends DatabaseContract {
    @Override
    DatabaseBackend create() {
        return new MemoryDatabase();
    }

    @Test
    void itRefusesToGrowPastItsLimit() {
        IntStream.range(0, 67).forEach(i -> db.put("k" + i, new byte[1_000_000]).join());

        assertThat(failure(db.put("more", new byte[1_000_000]))).hasMessageContaining("full at 64 MiB");
        db.delete("k0").join();
        db.put("more", new byte[1_000_000]).join();
    }
}
