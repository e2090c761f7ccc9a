package citadel.cook.vixen;

import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.solid.Solid;
import citadel.cook.solid.csg.ClosedMeshes;
import citadel.cook.solid.csg.CsgSolid;
import citadel.cook.solid.csg.CsgSolid.Operation;
import citadel.cook.solid.csg.CsgWorkLimit;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Combines the children of a boolean entity into one solid, as the editor does. Not thread-safe. */
final class Booleans {

    /** In metres: how far the ground under a flat sheet reaches. */
    private static final double SLAB_DEPTH = 1000;

    private final EntityMeshes meshes;
    private final FaceGroups faceGroups;
    private final VixenWarnings warnings;
    private final Predicate<Entity> isExcluded;
    private final CsgWorkLimit workLimit = new CsgWorkLimit();

    Booleans(EntityMeshes meshes, FaceGroups faceGroups, VixenWarnings warnings, Predicate<Entity> isExcluded) {
        this.meshes = meshes;
        this.faceGroups = faceGroups;
        this.warnings = warnings;
        this.isExcluded = isExcluded;
    }

    /** The result in the entity's own space, where its operands are most likely to lie along the axes. */
    Solid evaluate(Entity entity, Matrix4d world) throws MapException {
        Vector3d scale = world.getScale(new Vector3d());
        CsgSolid body = fold(entity, new Matrix4d(), 1 / scale.get(scale.maxComponent()));
        return body == null ? Solid.EMPTY : body.toSolid(FaceGroups.HIDDEN);
    }

    /**
     * Null if nothing is left.
     *
     * @param place from the entity's space to that of the outermost boolean
     * @param metre the length of one in that space
     */
    private @Nullable CsgSolid fold(Entity entity, Matrix4d place, double metre) throws MapException {
        Operation operation = operation(entity.get("boolean"));
        if (entity.get("parameters").isPresent()
                || entity.get("mesh").isPresent()
                || EntityMeshes.isPrimitive(entity)) {
            warnings.add(
                    entity,
                    entity.data(),
                    "its own shape is left out, since a boolean is made of its children alone;"
                            + " move the shape to its first child");
        }
        CsgSolid result = null;
        for (Entity child : entity.children()) {
            if (isExcluded.test(child)) {
                continue;
            }
            if (operation != Operation.UNION) {
                checkForStraySolids(child, result != null);
            }
            CsgSolid operand = operand(child, place, metre);
            if (operand == null || operand.isEmpty()) {
                continue;
            }
            boolean isCutFrom = result == null && operation == Operation.DIFFERENCE;
            if (!isCutFrom && operand.groups().anyMatch(number -> number == FaceGroups.HIDDEN)) {
                throw child.error("a flat sheet can only be the first operand of a Difference;"
                        + " use a Box, or move it out of the boolean");
            }
            CsgSolid first = result;
            result = first == null
                    ? operand
                    : ReadErrors.within(child.place(), () -> combine(first, operation, operand, metre));
            if (first != null && result.leaks()) {
                warnings.add(
                        child,
                        child.data(),
                        "the boolean is not watertight once this operand is applied;"
                                + " look for a gap there, and for a mesh that overlaps itself");
            }
            if (result.isEmpty()) {
                return null;
            }
        }
        CsgSolid folded = result;
        Map<Long, String> surfaces = faceGroups.surfaces(entity);
        return folded == null || surfaces.isEmpty()
                ? folded
                : ReadErrors.within(
                        entity.place(),
                        () -> folded.regrouped(number -> faceGroups.withSurface(number, surfaces), workLimit));
    }

    /**
     * Warns of a shape that looks like an operand but is not one. It stays whole, and may fill the opening that it was
     * meant to cut.
     */
    private void checkForStraySolids(Entity child, boolean isCutter) throws MapException {
        if (child.has("!BoxCollision")) {
            warnings.add(
                    child,
                    child.data(),
                    "a !BoxCollision is no operand, so it is solid and neither cuts nor is cut;"
                            + " use parameters with the kind Box in its place");
        }
        if (!child.isBoolean() && (isCutter || !EntityMeshes.hasShape(child)) && hasSolidBelow(child)) {
            warnings.add(
                    child,
                    child.data(),
                    "the shapes under it are no operands, so they are solid and neither cut nor are cut;"
                            + " make them children of the boolean or of a Union in it, or move them out of it");
        }
    }

    private boolean hasSolidBelow(Entity entity) throws MapException {
        for (Entity child : entity.children()) {
            if (!isExcluded.test(child)
                    && (EntityMeshes.hasShape(child) || child.has("!BoxCollision") || hasSolidBelow(child))) {
                return true;
            }
        }
        return false;
    }

    /** The editor numbers the second operand's groups on from the highest of the first. */
    private CsgSolid combine(CsgSolid first, Operation operation, CsgSolid second, double metre) throws MapException {
        long shift = 1 + first.groups().mapToLong(faceGroups::group).reduce(0, Math::max);
        CsgSolid shifted = second.regrouped(number -> faceGroups.shifted(number, shift), workLimit);
        return first.combine(operation, shifted, CsgSolid.FLUSH * metre, workLimit);
    }

    private @Nullable CsgSolid operand(Entity child, Matrix4d parentPlace, double metre) throws MapException {
        Matrix4d place = new Matrix4d(parentPlace).mul(child.local());
        if (child.isBoolean()) {
            return fold(child, place, metre);
        }
        Solid shape = meshes.shape(child).transformed(place);
        if (shape.faceCount() == 0) {
            return null;
        }
        Solid closed = ClosedMeshes.isClosed(shape)
                ? shape
                : ClosedMeshes.slabUnder(shape, SLAB_DEPTH * metre, FaceGroups.HIDDEN)
                        .orElseThrow(() -> child.error("its mesh has a hole or a flipped face, so it has no inside;"
                                + " repair it, or move it out of the boolean"));
        return ReadErrors.within(child.place(), () -> CsgSolid.of(closed, workLimit));
    }

    private static Operation operation(Value name) throws MapException {
        return switch (Scalars.word(name)) {
            case "union" -> Operation.UNION;
            case "difference" -> Operation.DIFFERENCE;
            case "intersection" -> Operation.INTERSECTION;
            default ->
                throw name.error("is " + Messages.quote(name.text()) + "; use Union, Difference or Intersection");
        };
    }
}
