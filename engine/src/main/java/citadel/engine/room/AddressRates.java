package citadel.engine.room;

import citadel.engine.settings.Subnet;
import citadel.spatial.rate.TokenBucket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rate for each address, which a client cannot start afresh by connecting again. Not thread-safe. */
final class AddressRates {
    /** Overflow rule: the address that was seen longest ago is forgotten. */
    private static final int MAX_ADDRESSES = 10_000;

    private final Map<Subnet, TokenBucket> rates = new LinkedHashMap<>(16, 0.75f, true);
    private final int perMinute;

    AddressRates(int perMinute) {
        this.perMinute = perMinute;
    }

    /** @param address null for a client that is exempt */
    boolean take(@Nullable Subnet address, long nowNanos) {
        if (address == null) {
            return true;
        }
        TokenBucket rate = rates.computeIfAbsent(
                address, unseen -> TokenBucket.perPeriod(perMinute, Duration.ofMinutes(1), nowNanos));
        if (rates.size() > MAX_ADDRESSES) {
            rates.remove(rates.keySet().iterator().next());
        }
        return rate.take(1, nowNanos);
    }
}
