package citadel.engine.logic;

import citadel.api.runtime.ScriptHost.Fault;
import citadel.engine.logic.GameFault.Site;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest distinct faults, for the console. Faults are told apart as in the {@link FaultLog}. Thread-safe. */
final class RecentFaults {
    private static final int MAX_CALL_LENGTH = 200;

    private record Key(Site site, String fault) {}

    private final Map<Key, GameFault> oldestFirst = new LinkedHashMap<>();
    private final int kept;

    /** @param kept past this number, the fault that was last seen the longest ago is dropped */
    RecentFaults(int kept) {
        this.kept = kept;
    }

    void add(Site site, long roomId, Fault fault) {
        Key key = new Key(site, FaultLog.keyOf(fault));
        String message = FaultLog.shortMessage(fault);
        List<String> calls = fault.calls().stream()
                .map(call -> FaultLog.shortened(call, MAX_CALL_LENGTH))
                .toList();
        synchronized (this) {
            GameFault old = oldestFirst.remove(key);
            long count = old == null ? 1 : old.count() + 1;
            if (oldestFirst.size() == kept) {
                oldestFirst.remove(oldestFirst.keySet().iterator().next());
            }
            oldestFirst.put(
                    key,
                    new GameFault(site, roomId, fault.isWarning(), fault.hook(), message, calls, count, Instant.now()));
        }
    }

    synchronized List<GameFault> newestFirst() {
        List<GameFault> faults = new ArrayList<>(oldestFirst.values());
        Collections.reverse(faults);
        return faults;
    }
}
