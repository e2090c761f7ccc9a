package citadel.lua;

import citadel.engine.room.GameFault;
import citadel.engine.room.GameFault.Site;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.event.Level;

/** The latest distinct faults, for the console. Faults are told apart as in the {@link ErrorLog}. Thread-safe. */
final class RecentFaults {
    private static final int MAX_CALL_LENGTH = 200;

    private record Key(Site site, String fault) {}

    private final Map<Key, GameFault> oldestFirst = new LinkedHashMap<>();
    private final int kept;

    /** @param kept past this, the fault that was last seen the longest ago goes */
    RecentFaults(int kept) {
        this.kept = kept;
    }

    void add(Site site, Fault fault) {
        Key key = new Key(site, fault.key());
        String message = fault.shortMessage();
        List<String> calls = fault.calls().stream()
                .map(call -> Fault.shortened(call, MAX_CALL_LENGTH))
                .toList();
        boolean isWarning = fault.level() != Level.ERROR;
        synchronized (this) {
            GameFault old = oldestFirst.remove(key);
            long count = old == null ? 1 : old.count() + 1;
            if (oldestFirst.size() == kept) {
                oldestFirst.remove(oldestFirst.keySet().iterator().next());
            }
            oldestFirst.put(
                    key,
                    new GameFault(site, fault.roomId(), isWarning, fault.hook(), message, calls, count, Instant.now()));
        }
    }

    synchronized List<GameFault> newestFirst() {
        List<GameFault> faults = new ArrayList<>(oldestFirst.values());
        Collections.reverse(faults);
        return faults;
    }
}
