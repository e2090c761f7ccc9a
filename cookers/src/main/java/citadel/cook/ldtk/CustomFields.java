package citadel.cook.ldtk;

import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.select.Selectors;
import citadel.map.MapException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The custom fields of a level or an entity that have a value. */
final class CustomFields implements WallStyle.Source {
    private final Value owner;
    private final Map<String, Value> values = new LinkedHashMap<>();

    /** By folded name, since LDtk changes the letter case of identifiers to suit the project's style. */
    private final Map<String, String> texts = new HashMap<>();

    CustomFields(Value owner) throws MapException {
        this.owner = owner;
        for (Value field : owner.get("fieldInstances").items()) {
            String name = field.get("__identifier").name();
            try {
                WallStyle.refuseNearMiss(name);
            } catch (MapException e) {
                throw ReadErrors.at(owner.place(), e);
            }
            Value value = field.get("__value");
            if (value.isPresent()) {
                values.put(name, value);
                if (!value.isList() && !value.isMap()) {
                    texts.put(Selectors.fold(name), text(value));
                }
            }
        }
    }

    Map<String, Value> values() {
        return values;
    }

    /** The fields that hold one text, number or Boolean, by folded name. */
    Map<String, String> texts() {
        return texts;
    }

    @Override
    public @Nullable String get(String name) {
        return texts.get(name);
    }

    /** The style, with whatever these fields set in its place. */
    WallStyle over(WallStyle style) throws MapException {
        return within(() -> style.with(this));
    }

    /** Puts the place of the level or entity before an error. */
    <T> T within(ReadErrors.Part<T> part) throws MapException {
        return ReadErrors.within(owner.place(), part);
    }

    /** A Float with no fraction is written like an Int, so that selectors match either. */
    private static String text(Value value) throws MapException {
        return value.content() instanceof Double
                ? BigDecimal.valueOf(value.number()).stripTrailingZeros().toPlainString()
                : value.asText();
    }
}
