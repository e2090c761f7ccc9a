package citadel.cook.vixen;

import citadel.cook.geometry.Triangulator;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.solid.FaceCut;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Makes the triangles of single entities in their own space, with {@link FaceGroups} for groups. Not thread-safe. */
final class EntityMeshes {
    /** One short line can ask for 260,000. */
    private static final int MAX_TRIANGLES = 4_000_000;

    /**
     * The polygons under an entity's {@code mesh}.
     *
     * @param damaged whether faces were dropped, as the editor drops them
     */
    record EditedMesh(Solid solid, boolean damaged) {
        static EditedMesh read(Value mesh) throws MapException {
            Solid.Builder solid = new Solid.Builder();
            List<Value> positions = mesh.get("positions").items();
            for (Value position : positions) {
                Vector3d point = Scalars.vector(position);
                solid.vertex(point.x, point.y, point.z);
            }
            List<Value> corners = mesh.get("corners").items();
            List<Value> faces = mesh.get("faces").items();
            List<Value> groups = mesh.get("groups").items();
            boolean damaged = false;
            int next = 0;
            for (int face = 0; face < faces.size(); face++) {
                int count = Scalars.integer(faces.get(face));
                if (count < 3 || count > corners.size() - next) {
                    return new EditedMesh(solid.build(), true);
                }
                if (count > Triangulator.MAX_CORNERS) {
                    throw faces.get(face).error("has more than the limit of 10,000 corners; divide it");
                }
                int[] loop = new int[count];
                for (int i = 0; i < count; i++) {
                    loop[i] = Scalars.integer(corners.get(next++));
                }
                if (Arrays.stream(loop).allMatch(vertex -> vertex >= 0 && vertex < positions.size())) {
                    solid.face(face < groups.size() ? Scalars.integer(groups.get(face)) : 0, loop);
                } else {
                    damaged = true;
                }
            }
            return new EditedMesh(solid.build(), damaged);
        }
    }

    private final FaceGroups faceGroups;
    private final LeftOut leftOut;
    private final VixenWarnings warnings;
    private final LimitedCount triangles = new LimitedCount(
            MAX_TRIANGLES,
            "the scene's shapes have more than the limit of 4 million triangles; give them fewer sides and steps");

    EntityMeshes(FaceGroups faceGroups, LeftOut leftOut, VixenWarnings warnings) {
        this.faceGroups = faceGroups;
        this.leftOut = leftOut;
        this.warnings = warnings;
    }

    static boolean isBlockout(Entity entity) throws MapException {
        return entity.isBoolean()
                || entity.get("parameters").isPresent()
                || entity.get("mesh").isPresent();
    }

    static boolean isPrimitive(Entity entity) throws MapException {
        return entity.has("!PrimitiveShape")
                || !Scalars.word(entity.get("shape")).isEmpty();
    }

    static boolean hasShape(Entity entity) throws MapException {
        return isBlockout(entity) || isPrimitive(entity);
    }

    /** Its parametric shape, else its edited mesh, else its primitive. Empty if it has none. */
    Solid shape(Entity entity) throws MapException {
        Optional<Solid> shape;
        if (entity.get("parameters").isPresent()) {
            shape = VixenShapes.parametric(entity.get("parameters"));
            if (shape.isEmpty()) {
                warnings.unknownKind(entity, entity.get("parameters").get("kind"), VixenShapes.KINDS);
            } else {
                warnings.checkParameters(entity);
            }
        } else if (entity.get("mesh").isPresent()) {
            EditedMesh mesh = EditedMesh.read(entity.get("mesh"));
            boolean isComplete = warnings.checkMesh(entity);
            if (isComplete && (mesh.damaged() || mesh.solid().faceCount() == 0)) {
                leftOut.add(entity::name, mesh.damaged() ? VixenFormat.DAMAGED : VixenFormat.NO_AREA);
            }
            shape = Optional.of(mesh.solid());
        } else if (isPrimitive(entity)) {
            List<Value> components = entity.components("!PrimitiveShape");
            Value kind = components.isEmpty()
                    ? entity.get("shape")
                    : components.get(0).get("kind");
            shape = VixenShapes.primitive(!kind.isPresent() ? "cube" : Scalars.word(kind));
            if (shape.isEmpty()) {
                warnings.unknownKind(entity, kind, VixenShapes.PRIMITIVE_KINDS);
            }
        } else {
            return Solid.EMPTY;
        }
        return withSurfaces(
                shape.orElse(Solid.EMPTY), entity, faceGroups.surfaces(entity), faceGroups.drawnSurface(entity));
    }

    /** The boxes of the entity's {@code !BoxCollision} components. */
    List<Solid> boxes(Entity entity) throws MapException {
        List<Value> components = entity.components("!BoxCollision");
        if (components.isEmpty()) {
            return List.of();
        }
        Map<Long, String> surfaces = faceGroups.surfaces(entity);
        String otherwise = faceGroups.drawnSurface(entity);
        List<Solid> boxes = new ArrayList<>();
        for (Value component : components) {
            warnings.checkBox(entity, component);
            Vector3d size =
                    Scalars.vector(component.get("halfExtents")).absolute().mul(2);
            Matrix4d centred = new Matrix4d().translation(Scalars.vector(component.get("centre")));
            boxes.add(
                    withSurfaces(Solids.box(size.x, size.y, size.z).transformed(centred), entity, surfaces, otherwise));
        }
        return boxes;
    }

    private Solid withSurfaces(Solid solid, Entity entity, Map<Long, String> surfaces, String otherwise)
            throws MapException {
        triangles.spend(solid.triangleCount(), entity::error);
        return solid.regrouped(group -> faceGroups.of(group, surfaces.getOrDefault((long) group, otherwise)))
                .triangulated(FaceCut.EARS);
    }
}
