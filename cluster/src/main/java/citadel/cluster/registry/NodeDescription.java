package citadel.cluster.registry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * The part of a node's entry in Redis that is written and read only when it changes. It is stored as JSON that nodes of
 * other releases read, so its components must keep their names.
 *
 * @param version rises with each change
 * @param maps the hash of each map, by name
 */
record NodeDescription(long version, NodeIdentity contact, Map<String, String> maps) {
    // During a rolling upgrade, newer nodes may write more fields.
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
