package citadel.console.reference;

import static citadel.console.reference.JsonSchemas.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A program must still compile after its client is generated again from the current OpenAPI document. So the document
 * may add to the released one, but every name, type and bound of that one must stay.
 */
class OpenApiCompatibilityTest {
    /** These do not change a generated type. */
    private static final Set<String> PROSE = Set.of("description", "summary", "example", "examples");

    private final JsonNode released = read("released-openapi.json");
    private final JsonNode current = read("/citadel/console/api/openapi.json");
    private final List<String> breaks = new ArrayList<>();

    OpenApiCompatibilityTest() throws IOException {}

    @Test
    void everyReleasedSchemaKeepsItsNameAndItsFields() {
        compare("schemas", released.at("/components/schemas"), current.at("/components/schemas"));
        assertThat(breaks).isEmpty();
    }

    @Test
    void everyReleasedOperationKeepsItsIdAndItsTypes() {
        compare("paths", released.get("paths"), current.get("paths"));
        assertThat(breaks).isEmpty();
    }

    private void compare(String place, JsonNode releasedPart, JsonNode currentPart) {
        JsonNode before = normalized(releasedPart, released);
        JsonNode now = normalized(currentPart, current);
        if (before.isObject() && now.isObject()) {
            before.propertyStream()
                    .filter(each -> !PROSE.contains(each.getKey()) || place.endsWith(".properties"))
                    .forEach(each -> compare(place + "." + each.getKey(), each.getValue(), now.path(each.getKey())));
            if (now.has("format") && !before.has("format")) {
                breaks.add(place + " has a new format");
            }
        } else if (before.isArray() && now.isArray()) {
            for (int i = 0; i < before.size(); i++) {
                if (before.get(i).isContainerNode()) {
                    compare(place + "." + i, before.get(i), now.path(i));
                } else if (now.valueStream().noneMatch(before.get(i)::equals)) {
                    breaks.add(place + " lacks " + before.get(i));
                }
            }
        } else if (before.isNumber() ? !now.isNumber() || before.asDouble() != now.asDouble() : !before.equals(now)) {
            breaks.add(place + " was " + before + " and is " + now);
        }
    }

    /** Removes the differences between ways of writing the same thing. */
    private static JsonNode normalized(JsonNode json, JsonNode document) {
        String reference = json.path("$ref").asText();
        if (!reference.isEmpty() && !reference.startsWith(JsonSchemas.REF)) {
            return document.at(reference.substring(1));
        }
        JsonNode choices = json.path(json.has("oneOf") ? "oneOf" : "anyOf");
        if (choices.path(1).path("type").asText().equals("null")) {
            return choices.get(0).<ObjectNode>deepCopy().put("nullable", true);
        }
        if (json.path("type").path(1).asText().equals("null")) {
            return json.<ObjectNode>deepCopy()
                    .put("nullable", true)
                    .set("type", json.get("type").get(0));
        }
        return json;
    }

    private static JsonNode read(String resource) throws IOException {
        try (InputStream in = OpenApiCompatibilityTest.class.getResourceAsStream(resource)) {
            return JSON.readTree(in);
        }
    }
}
