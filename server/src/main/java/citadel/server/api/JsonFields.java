package citadel.server.api;

import citadel.cook.io.JsonErrors;
import citadel.map.Vec3;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.query.Arguments;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A JSON object from a client. Whatever is wrong with it is a 400 that names the field. A null counts as absent. */
public final class JsonFields {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_DIGITS = 100;
    private static final List<String> AXES = List.of("x", "y", "z");
    private static final ObjectMapper PARSER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(MAX_DIGITS)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonNode object;

    /** A mistyped field would silently give a default, so any but the known ones is an error. */
    public JsonFields(JsonNode object, List<String> known) {
        if (!object.isObject()) {
            throw error("expected an object with the fields " + String.join(", ", known) + ", got " + kind(object));
        }
        object.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw error("unknown field " + HttpError.quote(name) + "; the fields are " + String.join(", ", known));
            }
        });
        this.object = object;
    }

    /** The request's body. An empty one is an object with no fields. */
    public static JsonFields of(Request request, List<String> known) {
        ByteBuffer body = request.body();
        try {
            JsonNode json = PARSER.readTree(body.array(), body.arrayOffset() + body.position(), body.remaining());
            return new JsonFields(json.isMissingNode() ? PARSER.createObjectNode() : json, known);
        } catch (StreamConstraintsException e) {
            throw error("the JSON is nested more than " + MAX_DEPTH + " deep, or has a number of more than "
                    + MAX_DIGITS + " digits or an overlong name");
        } catch (MismatchedInputException e) {
            throw error("the body has more after its JSON value");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = JsonErrors.cause(e);
            throw error("the body is not JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()) + ": " + cause);
        } catch (IOException e) {
            throw error("the body is not JSON in UTF-8");
        }
    }

    public boolean has(String name) {
        return object.hasNonNull(name);
    }

    /** A missing node if there is none. */
    public JsonNode get(String name) {
        return object.path(name);
    }

    public double number(String name) {
        return number(get(name), name);
    }

    /** False if it is absent. */
    public boolean flag(String name) {
        if (has(name) && !get(name).isBoolean()) {
            throw mustBe(name, "true or false", get(name));
        }
        return get(name).booleanValue();
    }

    public @Nullable String text(String name) {
        if (has(name) && !get(name).isTextual()) {
            throw mustBe(name, "a string", get(name));
        }
        return get(name).textValue();
    }

    /** Written as {@code [1, 2, 3]} or {@code {"x": 1, "y": 2, "z": 3}}. */
    public Vec3 vector(String name) {
        JsonNode vector = get(name);
        if (vector.size() != 3) {
            throw mustBe(name, "a vector of three numbers, such as [1, 0, 2]", vector);
        }
        double[] parts = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            JsonNode part = vector.isArray() ? vector.path(axis) : vector.path(AXES.get(axis));
            parts[axis] = number(part, "the " + AXES.get(axis) + " of " + name);
        }
        return new Vec3(parts[0], parts[1], parts[2]);
    }

    private static double number(JsonNode value, String what) {
        if (!value.isNumber() || !(Math.abs(value.doubleValue()) <= Arguments.MAX_MAGNITUDE)) {
            throw mustBe(what, "a number within 1e18 of 0", value);
        }
        return value.doubleValue();
    }

    static HttpError mustBe(String what, String expected, JsonNode found) {
        return error(what + " must be " + expected + ", got " + kind(found));
    }

    private static String kind(JsonNode value) {
        if (value.isMissingNode()) {
            return "nothing";
        }
        if (value.isArray()) {
            return "an array of " + value.size();
        }
        return value.isNumber() ? value.asText() : value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static HttpError error(String why) {
        return new HttpError(400, why);
    }
}
