package citadel.cook.vixen;

import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** One entity of a scene, with those under it. */
record Entity(Value data, String name, List<Entity> children) {

    static List<Entity> all(Value list) throws MapException {
        List<Entity> entities = new ArrayList<>();
        for (Value data : list.items()) {
            Value name = data.get("name");
            entities.add(new Entity(data, name.isPresent() ? name.name() : "Entity", all(data.get("children"))));
        }
        return entities;
    }

    Value get(String key) throws MapException {
        return data.get(key);
    }

    /** From its own space to its parent's. */
    Matrix4d local() throws MapException {
        Vector3d scale = Scalars.vector(get("scale"));
        return new Matrix4d()
                .translationRotateScale(
                        Scalars.vector(get("position")), rotation(), scale.lengthSquared() == 0 ? scale.set(1) : scale);
    }

    Quaterniond rotation() throws MapException {
        double[] q = Scalars.numbers(get("rotation"), 4);
        return Arrays.stream(q).allMatch(part -> part == 0)
                ? new Quaterniond()
                : new Quaterniond(q[0], q[1], q[2], q[3]).normalize();
    }

    List<Value> components(String tag) throws MapException {
        List<Value> found = new ArrayList<>();
        for (Value component : get("components").items()) {
            if (component.tag().isEmpty()) {
                throw component.error("has no tag; start it with its type, as in !BoxCollision");
            }
            if (component.tag().equalsIgnoreCase(tag)) {
                found.add(component);
            }
        }
        return found;
    }

    boolean has(String tag) throws MapException {
        return !components(tag).isEmpty();
    }

    boolean isBoolean() throws MapException {
        return !Scalars.word(get("boolean")).isEmpty();
    }

    /** The material reference of each face group that has one. */
    Map<Long, Value> materials() throws MapException {
        Map<Long, Value> byGroup = new HashMap<>();
        for (Value entry : get("materials").items()) {
            byGroup.put((long) Scalars.integer(entry.get("group")), entry.get("material"));
        }
        return byGroup;
    }

    MapException error(String message) {
        return new MapException(place() + ": " + message);
    }

    String place() {
        return "line " + data.line() + ": entity " + Messages.quote(name);
    }
}
