package citadel.cluster.registry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * The part of a node's row that is written and read only when it changes.
 *
 * @param version rises with each change
 */
record NodeDescription(long version, NodeIdentity contact, Map<String, String> maps) {
    // In a rolling upgrade, newer nodes may say more.
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    NodeDescription {
        maps = Map.copyOf(maps);
    }

    static NodeDescription parse(byte[] json) throws IOException {
        return JSON.readValue(json, NodeDescription.class);
    }

    byte[] json() {
        try {
            return JSON.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
