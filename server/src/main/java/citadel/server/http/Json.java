package citadel.server.http;

import citadel.map.Vec3;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.Instant;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * Writes records as the HTTP API's JSON. Names are in snake case, enum constants in lower case, and a {@link Vec3} is a
 * list of three numbers. Safe on any thread.
 */
public final class Json {
    /** Writes vectors with all their digits. */
    public static final Json EXACT = new Json(Double::valueOf);

    /** A value of type T that is already JSON text, and is copied into an answer as it is. */
    @SuppressWarnings("UnusedTypeParameter") // OpenAPI takes the schema from it.
    public record Text<T>(@JsonValue @JsonRawValue String json) {}

    /** Tells OpenAPI that a component holds a constant of one of these enums. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.RECORD_COMPONENT)
    public @interface OneOf {
        Class<? extends Enum<?>>[] value();

        /** The names of constants that never occur. */
        String[] except() default {};
    }

    private final JsonMapper mapper;

    /** The function rounds each coordinate of a vector. */
    public Json(DoubleFunction<Number> coordinate) {
        JsonSerializer<Vec3> vectors = new JsonSerializer<>() {
            @Override
            public void serialize(Vec3 vector, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(
                        List.of(
                                coordinate.apply(vector.x()),
                                coordinate.apply(vector.y()),
                                coordinate.apply(vector.z())),
                        out);
            }
        };
        mapper = JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .addModule(new SimpleModule()
                        .addSerializer(Vec3.class, vectors)
                        .addSerializer(Instant.class, ToStringSerializer.instance))
                .build();
    }

    public <T> Text<T> write(T value) {
        try {
            return new Text<>(mapper.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ObjectNode tree(Record value) {
        return mapper.valueToTree(value);
    }
}
