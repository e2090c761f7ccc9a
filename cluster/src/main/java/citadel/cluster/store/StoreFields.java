package citadel.cluster.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.api.PlainValue;
import org.jspecify.annotations.Nullable;

/** The names and values of the fields in the store's Redis hash. */
final class StoreFields {
    /** Starts the field of a script's key. */
    static final String VALUE = "k";
    /** Starts the field that holds the number and the sums of a node's last batch. */
    static final String RECEIPT = "r";

    static final byte[] REMOVED = {};

    private StoreFields() {}

    static byte[] name(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static byte[] value(@Nullable PlainValue value) {
        return value == null ? REMOVED : value.toBytes();
    }
}
