package citadel.cook.floptle;

import citadel.cook.io.Value;
import citadel.map.MapException;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A position, a rotation and a scale, stored separately. They must not be modified. */
record FloptleTransform(Vector3d position, Quaterniond rotation, Vector3d scale) {
    static FloptleTransform of(Value node) throws MapException {
        Value transform = node.get("transform");
        Quaterniond rotation = new Quaterniond();
        Value saved = transform.get("rotation");
        if (saved.isPresent()) {
            double[] parts = saved.numbers(4);
            if (!rotation.set(parts[0], parts[1], parts[2], parts[3])
                    .normalize()
                    .isFinite()) {
                throw saved.error("cannot be all zeros; (0.0, 0.0, 0.0, 1.0) is no turn");
            }
        }
        return new FloptleTransform(
                Ron.vector(transform.get("translation"), 0), rotation, Ron.vector(transform.get("scale"), 1));
    }

    /** Floptle combines part by part, so a turned child of a stretched parent is not sheared as a matrix would be. */
    FloptleTransform under(FloptleTransform parent) {
        return new FloptleTransform(
                parent.place(position),
                new Quaterniond(parent.rotation).mul(rotation),
                new Vector3d(parent.scale).mul(scale));
    }

    Vector3d place(Vector3d point) {
        return rotation.transform(new Vector3d(point).mul(scale)).add(position);
    }

    FloptleTransform unscaled() {
        return new FloptleTransform(position, rotation, new Vector3d(1));
    }

    Matrix4d matrix() {
        return new Matrix4d().translationRotateScale(position, rotation, scale);
    }
}
