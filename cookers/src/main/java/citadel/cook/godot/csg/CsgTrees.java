package citadel.cook.godot.csg;

import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.io.Cache;
import citadel.cook.select.LeftOut;
import citadel.cook.solid.Solid;
import citadel.cook.solid.csg.ClosedMeshes;
import citadel.cook.solid.csg.CsgSolid;
import citadel.cook.solid.csg.CsgSolid.Operation;
import citadel.cook.solid.csg.CsgWorkLimit;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Combines a tree of CSG nodes as Godot does: a node starts with its own solid, and applies each visible child in turn
 * with that child's operation. Not thread-safe.
 */
public final class CsgTrees {
    private static final List<Operation> OPERATIONS =
            List.of(Operation.UNION, Operation.INTERSECTION, Operation.DIFFERENCE);

    private static final String NO_PATH = "a CSGPolygon3D gives no solid, as when its path is missing";
    private static final String DROPPED = "a CSGMesh3D is not closed, so Godot 4.4 and later build nothing from it";
    private static final String UNCUT = "a CSGMesh3D is not closed, so it neither cuts nor is cut";
    private static final String LEAKS = "CSG is not watertight; look for a gap, and for a shape that overlaps itself";

    /** Names the surface of the faces that a node makes. */
    public interface Surfaces {
        String of(SceneNode node) throws MapException;
    }

    /** A node's solid in the root's space. The group of each face is the number of its surface. */
    private record Operand(SceneNode node, Solid solid, Operation operation, List<Operand> children) {}

    /** @param open meshes that have no inside, and so take no part in a boolean */
    private record Result(CsgSolid closed, List<Solid> open) {}

    private final ProjectLoader project;
    private final CsgShapes shapes;
    private final LeftOut leftOut;
    private final CsgWorkLimit workLimit = new CsgWorkLimit();
    private final List<String> surfaceNames = new ArrayList<>();
    private final Map<String, Integer> surfaceNumbers = new HashMap<>();

    /** The key holds every input of the result, so that the instances of a scene are combined only once. */
    private final Cache<List<Object>, Map<String, TriangleMesh>> combined = new Cache<>();

    public CsgTrees(ProjectLoader project, CsgShapes shapes, LeftOut leftOut) {
        this.project = project;
        this.shapes = shapes;
        this.leftOut = leftOut;
    }

    /** The triangles of each surface in the root's own space, which {@code world} places. */
    public Map<String, TriangleMesh> of(SceneNode root, Matrix4d world, Surfaces surfaces) throws MapException {
        Vector3d scale = world.getScale(new Vector3d());
        double flush = CsgSolid.FLUSH / Math.max(1, scale.get(scale.maxComponent()));
        List<Object> key = new ArrayList<>(List.of((float) flush));
        Operand tree = read(root, new Matrix4d(), surfaces, key);
        return combined.get(key, () -> {
            List<Solid> solids = new ArrayList<>();
            if (tree.children().isEmpty()) {
                solids.add(tree.solid());
            } else {
                Result result = fold(tree, flush);
                solids.add(result.closed().toSolid(-1));
                solids.addAll(result.open());
            }
            return bySurface(solids);
        });
    }

    private Operand read(SceneNode node, Matrix4d place, Surfaces surfaces, List<Object> key) throws MapException {
        Solid solid;
        try {
            solid = shapes.of(node);
        } catch (UnresolvedException e) {
            throw node.error(e.with("correct it, or hide the node"));
        }
        if (solid.faceCount() == 0 && node.type().equals("CSGPolygon3D")) {
            leftOut.warn(node, node::path, NO_PATH);
        }
        if (isOpen(node, solid) && project.minorVersion() >= 4) {
            leftOut.warn(node, node::path, DROPPED);
            solid = Solid.EMPTY;
        }
        int surface = solid.faceCount() == 0 ? 0 : number(surfaces.of(node));
        solid = solid.transformed(place).regrouped(group -> surface);
        Operation operation = OPERATIONS.get(node.value("operation").integer(0, 2, 0));
        List<Operand> children = new ArrayList<>();
        for (SceneNode child : node.children()) {
            if (CsgShapes.isCsg(child) && child.value("visible").flag(true)) {
                children.add(read(child, new Matrix4d(place).mul(Transforms3D.local(child)), surfaces, key));
            }
        }
        key.addAll(List.of(solid, operation, children.size()));
        return new Operand(node, solid, operation, children);
    }

    private Result fold(Operand operand, double flush) throws MapException {
        boolean isOpen = isOpen(operand.node(), operand.solid());
        Result result = new Result(
                operand.node().locate(() -> CsgSolid.of(isOpen ? Solid.EMPTY : operand.solid(), workLimit)),
                new ArrayList<>(isOpen ? List.of(operand.solid()) : List.of()));
        List<Operand> children = operand.children();
        int start = 0;
        while (start < children.size()) {
            Operation operation = children.get(start).operation();
            int end = start + 1;
            while (operation != Operation.INTERSECTION
                    && end < children.size()
                    && children.get(end).operation() == operation) {
                end++;
            }
            Result run = unite(children.subList(start, end), flush);
            result = combine(children.get(start).node(), result, operation, run, flush);
            start = end;
        }
        return result;
    }

    /** Unites the two halves recursively. Adding thousands of boxes one at a time would take quadratic time. */
    private Result unite(List<Operand> operands, double flush) throws MapException {
        int half = operands.size() / 2;
        if (half == 0) {
            return fold(operands.get(0), flush);
        }
        Result first = unite(operands.subList(0, half), flush);
        Result second = unite(operands.subList(half, operands.size()), flush);
        return combine(operands.get(half).node(), first, Operation.UNION, second, flush);
    }

    /** Both arguments may be modified, and must not be used again. */
    private Result combine(SceneNode node, Result first, Operation operation, Result second, double flush)
            throws MapException {
        List<Solid> open = first.open();
        if (operation == Operation.UNION) {
            open.addAll(second.open());
        } else if (!open.isEmpty() || !second.open().isEmpty()) {
            leftOut.warn(node, node::path, UNCUT);
        }
        CsgSolid closed = node.locate(() -> first.closed().combine(operation, second.closed(), flush, workLimit));
        if (closed.leaks()) {
            leftOut.warn(node, node::path, LEAKS);
        }
        return new Result(closed, open);
    }

    private static boolean isOpen(SceneNode node, Solid solid) {
        return node.type().equals("CSGMesh3D") && solid.faceCount() > 0 && !ClosedMeshes.isClosed(solid);
    }

    private int number(String surface) {
        return surfaceNumbers.computeIfAbsent(surface, name -> {
            surfaceNames.add(name);
            return surfaceNames.size() - 1;
        });
    }

    private Map<String, TriangleMesh> bySurface(List<Solid> solids) throws MapException {
        Map<Integer, MeshBuilder> builders = new TreeMap<>();
        for (Solid solid : solids) {
            for (int face = 0; face < solid.faceCount(); face++) {
                MeshBuilder mesh = builders.computeIfAbsent(solid.group(face), unused -> new MeshBuilder());
                int first = mesh.vertexCount();
                // Faces are convex.
                for (Vector3d point : solid.points(face)) {
                    int corner = mesh.vertex(point.x, point.y, point.z);
                    if (corner >= first + 2) {
                        mesh.triangle(first, corner - 1, corner);
                    }
                }
            }
        }
        Map<String, TriangleMesh> meshes = new LinkedHashMap<>();
        for (Map.Entry<Integer, MeshBuilder> entry : builders.entrySet()) {
            meshes.put(surfaceNames.get(entry.getKey()), entry.getValue().build());
        }
        return meshes;
    }
}
