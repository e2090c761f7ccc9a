package citadel.cluster.store;

import citadel.api.PlainValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes that Redis applies together and only once, however often they are sent. A node sends one at a time. */
final class WriteBatch {
    private static final int OUTCOME_BYTES = 9;

    final long number;
    final Map<String, List<Write>> writesByKey;
    /** The operation, field and value of each write, as {@code store.lua} reads them. */
    final List<byte[]> items = new ArrayList<>();

    private final List<Map.Entry<String, Write>> inOrder = new ArrayList<>();

    WriteBatch(long number, Map<String, List<Write>> writesByKey) {
        this.number = number;
        this.writesByKey = writesByKey;
        writesByKey.forEach((key, writes) -> writes.forEach(write -> append(key, write)));
    }

    int size() {
        return inOrder.size();
    }

    long bytes() {
        return items.stream().mapToLong(item -> item.length).sum();
    }

    boolean isAnsweredBy(byte[] receipt) {
        return (long) ByteBuffer.wrap(receipt).getDouble() == number;
    }

    /** @param onFailure gets the key of each addition that was impossible */
    void deliverSums(byte[] receipt, Consumer<String> onFailure) {
        ByteBuffer outcomes = ByteBuffer.wrap(receipt).position(Double.BYTES);
        while (outcomes.hasRemaining()) {
            Map.Entry<String, Write> entry = inOrder.get(outcomes.getInt());
            var sum = ((Write.Add) entry.getValue()).sum();
            byte[] outcome = new byte[OUTCOME_BYTES];
            outcomes.get(outcome);
            if (outcome[0] == 'n') {
                onFailure.accept(entry.getKey());
                if (sum != null) {
                    sum.cancel(false);
                }
            } else if (sum != null) {
                sum.complete(PlainValue.fromBytes(outcome));
            }
        }
    }

    private void append(String key, Write write) {
        inOrder.add(Map.entry(key, write));
        byte[] field = StoreFields.name(StoreFields.VALUE + key);
        if (write instanceof Write.Add add) {
            items.addAll(List.of(
                    StoreFields.name(add.sum() == null ? "add" : "sum"),
                    field,
                    add.amount().toBytes()));
        } else {
            items.addAll(List.of(StoreFields.name("set"), field, StoreFields.value(((Write.Set) write).value())));
        }
    }
}
