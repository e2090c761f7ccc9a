package citadel.console.api;

import citadel.api.MapQueries;
import citadel.api.PlainValue;
import citadel.cook.io.JsonReader;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON object from a client, read as a {@link Value}. Any mistake in it gives a 400 that names the field. */
public final class JsonFields {
    private static final JsonReader JSON = JsonReader.forRequests(8);
    private static final JsonReader DEEP_JSON = JsonReader.forRequests(PlainValue.MAX_DEPTH);

    public interface Reading<T> {
        T from(Value value) throws MapException;
    }

    private final Value object;

    /** A mistyped field would silently give a default, so a field that the shape lacks is an error. */
    JsonFields(Value object, Endpoint.Shape shape) {
        this.object = object;
        List<String> known = shape.fields().stream().map(Endpoint.Field::name).toList();
        for (String name : checked(object.called("the body"), Value::keys)) {
            if (!known.contains(name)) {
                throw new HttpError(
                        400, "unknown field " + HttpError.quote(name) + "; the fields are " + String.join(", ", known));
            }
        }
    }

    /** The request's body. An empty one is an object with no fields. */
    public static JsonFields of(Request request, Endpoint.Shape shape) {
        return new JsonFields(parse(request, JSON), shape);
    }

    /** As {@link #of}, for a body that has a value for the game in it, which may be nested deeper. */
    public static JsonFields withPlainValues(Request request, Endpoint.Shape shape) {
        return new JsonFields(parse(request, DEEP_JSON), shape);
    }

    /** The whole body as a value for the game. An empty one is nil. */
    public static PlainValue plainBody(Request request) {
        return checked(parse(request, DEEP_JSON).called("the body"), JsonFields::plain);
    }

    public static PlainValue plain(Value value) throws MapException {
        String limits = "must have no integer of over 64 bits, and take up to " + (PlainValue.MAX_SHARED_BYTES >> 20)
                + " MiB in memory";
        try {
            PlainValue plain = PlainValue.of(value.content());
            if (plain.sizeBytes() <= PlainValue.MAX_SHARED_BYTES) {
                return plain;
            }
        } catch (IllegalArgumentException e) {
            throw value.invalid(limits);
        }
        throw value.invalid(limits);
    }

    private static Value parse(Request request, JsonReader reader) {
        ByteBuffer body = request.body();
        InputStream in = new ByteArrayInputStream(body.array(), body.arrayOffset() + body.position(), body.remaining());
        try {
            return reader.read(in);
        } catch (MapException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new HttpError(400, "the body is not JSON in UTF-8");
        }
    }

    public boolean has(String name) {
        return object.has(name);
    }

    public double number(String name) {
        return read(name, JsonFields::bounded);
    }

    /** False if it is absent. */
    public boolean flag(String name) {
        return read(name, value -> value.flag(false));
    }

    public @Nullable String text(String name) {
        return has(name) ? read(name, Value::text) : null;
    }

    /** Written as {@code [1, 2, 3]} or {@code {"x": 1, "y": 2, "z": 3}}. */
    public Vec3 vector(String name) {
        return read(name, value -> {
            if (value.isMap() && value.keys().size() == 3) {
                return new Vec3(bounded(value.get("x")), bounded(value.get("y")), bounded(value.get("z")));
            }
            if (!value.isList() || value.size() != 3) {
                throw value.expected("a vector of three numbers, such as [1, 0, 2]");
            }
            return new Vec3(bounded(value.get(0)), bounded(value.get(1)), bounded(value.get(2)));
        });
    }

    public <T> T read(String name, Reading<T> reading) {
        return checked(object, fields -> reading.from(fields.get(name)));
    }

    static <T> T checked(Value value, Reading<T> reading) {
        try {
            return reading.from(value);
        } catch (MapException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
    }

    private static double bounded(Value value) throws MapException {
        if (!(value.content() instanceof Number number && Math.abs(number.doubleValue()) <= MapQueries.MAX_MAGNITUDE)) {
            throw value.expected("a number within 1e18 of 0");
        }
        return value.number();
    }
}
