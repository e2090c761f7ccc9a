package citadel.cook.obj;

import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.geometry.SurfaceBuilder;
import citadel.cook.geometry.Triangulator;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.cook.select.SelectionMatcher;
import citadel.cook.select.SelectionMatcher.Match;
import citadel.cook.solid.FaceCut;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Reads the faces of an OBJ file, with {@code usemtl} names as surfaces.
 *
 * <p>de.javagl:obj is not used: its errors have no line numbers, and on 720,000 triangles in a cold JVM it takes 1.7
 * times as long and keeps 69 MB of objects for 13 MB of geometry.
 */
public final class ObjReader {
    private static final long MAX_FILE_BYTES = 2L << 30;

    /** The statements of the format, and of its common extensions, that hold no area. */
    private static final Set<String> PASSED_OVER = Set.of(("vt vn vp vc vw s mg p l mtllib usemap maplib lod bevel"
                    + " c_interp d_interp shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 parm trim"
                    + " hole scrv sp end con")
            .split(" ", -1));

    private final ObjScanner scanner;
    private final MeshBuilder mesh = new MeshBuilder();
    private final IntList face = new IntList();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();

    /** Null if every face is wanted. */
    private final @Nullable ObjGroups groups;

    /** Whether every face is cut from its first corner, whatever its shape. */
    private final boolean fans;

    private String material = "";
    private int surfaceId;
    private long firstCrossedFace;
    private String firstUnknownStatement = "";

    private ObjReader(InputStream in, Selection selection, boolean fans) {
        this.fans = fans;
        scanner = new ObjScanner(in);
        groups = selection.isAll() ? null : new ObjGroups(selection);
    }

    /** The map has no frame, since OBJ states none. */
    public static GameMap read(Path file, String name, Selection selection, Notes notes)
            throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, MAX_FILE_BYTES)) {
            return new ObjReader(in, selection, false).read(name, notes);
        }
    }

    /** The triangles that Godot makes of a file. */
    public static TriangleMesh readAsFans(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, MAX_FILE_BYTES)) {
            return new ObjReader(in, Selection.ALL, true)
                    .read("mesh", note -> {})
                    .collision();
        }
    }

    private GameMap read(String name, Notes notes) throws IOException, MapException {
        while (scanner.nextStatement()) {
            if (!scanner.nextWord()) {
                continue;
            }
            if (scanner.isLetter('v')) {
                mesh.vertex(coordinate(), coordinate(), coordinate());
            } else if (scanner.isLetter('f')) {
                readFace();
            } else {
                readOther(scanner.word().toLowerCase(Locale.ROOT));
            }
        }
        TriangleMesh collision = groups == null ? mesh.build() : groups.finish(mesh, notes);
        if (collision.triangleCount() == 0) {
            throw new MapException(
                    "the file has no faces (lines that start with f); export the level as a polygon mesh");
        }
        if (!firstUnknownStatement.isEmpty()) {
            notes.warn(firstUnknownStatement + " is not an OBJ statement; such lines were passed over");
        }
        if (firstCrossedFace > 0) {
            notes.warn("line " + firstCrossedFace + ": the face crosses itself; such faces were filled from their"
                    + " first corner. Triangulate the mesh in the editor to choose their shape");
        }
        return GameMap.of(name, collision).withSurfaces(surfaces.build());
    }

    private float coordinate() throws MapException {
        if (!scanner.nextWord()) {
            throw scanner.error("a vertex needs three coordinates; the file may be cut short, so export it again");
        }
        return scanner.number();
    }

    private void readOther(String keyword) throws MapException {
        if (PASSED_OVER.contains(keyword)) {
            return;
        }
        switch (keyword) {
            case "usemtl" -> {
                material = scanner.rest();
                surfaceId = 0;
            }
            case "o" -> {
                if (groups != null) {
                    groups.startObject(scanner.rest());
                }
            }
            case "g" -> {
                if (groups != null) {
                    groups.startGroup(scanner.rest());
                }
            }
            case "fo" -> readFace();
            case "surf", "bsp", "bzp", "cdp" ->
                throw scanner.error("free-form surfaces are not supported; export the level as a polygon mesh");
            case "call" -> throw scanner.error("call is not supported; export the level as one file");
            default -> readUnknown(keyword);
        }
    }

    private void readUnknown(String keyword) throws MapException {
        if (keyword.indexOf(0) >= 0) {
            throw scanner.error("the file is binary or UTF-16; save it as a Wavefront OBJ in UTF-8");
        }
        // Skipping a garbled vertex would shift every later face, and a garbled face would leave a hole.
        if (keyword.matches("(?s)[^a-z]*[vf]([^a-z].*)?")) {
            throw scanner.error(scanner.quotedWord() + " is not an OBJ statement; put a plain space after v or f");
        }
        if (firstUnknownStatement.isEmpty()) {
            firstUnknownStatement = "line " + scanner.line() + ": " + scanner.quotedWord();
        }
    }

    private void readFace() throws MapException {
        face.clear();
        int known = mesh.vertexCount();
        while (scanner.nextWord()) {
            int number = scanner.vertexNumber();
            if (Math.abs(number) > known) {
                throw scanner.error("the face uses vertex " + number + ", but only " + known
                        + (known == 1 ? " vertex comes" : " vertices come") + " before it; export the mesh again");
            }
            face.add(number > 0 ? number - 1 : known + number);
        }
        if (face.size() < 3) {
            throw scanner.error("a face needs three corners; the file may be cut short, so export it again");
        }
        if (groups != null && !groups.keepsNextFace()) {
            return;
        }
        if (face.size() == 3) {
            addTriangle(0, 1, 2);
            return;
        }
        int[] corners = fans ? Triangulator.fan(face.size()) : triangulateFace();
        for (int i = 0; i < corners.length; i += 3) {
            addTriangle(corners[i], corners[i + 1], corners[i + 2]);
        }
    }

    private int[] triangulateFace() throws MapException {
        if (face.size() > Triangulator.MAX_CORNERS) {
            throw scanner.error("the face has more than the limit of " + Triangulator.MAX_CORNERS
                    + " corners; triangulate the mesh in the editor");
        }
        int[] corners = FaceCut.EARS_ALONG_AXIS.triangles(facePoints()).orElse(null);
        if (corners != null) {
            return corners;
        }
        if (firstCrossedFace == 0) {
            firstCrossedFace = scanner.line();
        }
        return Triangulator.fan(face.size());
    }

    private Vector3d[] facePoints() {
        Vector3d[] points = new Vector3d[face.size()];
        for (int i = 0; i < points.length; i++) {
            Vec3 corner = mesh.position(face.get(i));
            points[i] = new Vector3d(corner.x(), corner.y(), corner.z());
        }
        return points;
    }

    private void addTriangle(int a, int b, int c) throws MapException {
        if (surfaceId == 0 && !material.isEmpty()) {
            try {
                surfaceId = surfaces.idOf(material);
            } catch (MapException e) {
                throw ReadErrors.at("line " + scanner.line(), e);
            }
        }
        mesh.triangle(face.get(a), face.get(b), face.get(c));
        surfaces.addTriangle(surfaceId);
    }

    /** Follows the {@code o} and {@code g} statements of a file, and says which faces a selection keeps. */
    private static final class ObjGroups {
        private final SelectionMatcher matcher;
        private Match object = Match.NONE;
        private Match group = Match.NONE;
        private boolean groupHasFaces;
        private long faces;
        private long keptFaces;

        ObjGroups(Selection selection) {
            matcher = new SelectionMatcher(selection);
        }

        /** A new object ends the last one's group, but not a group that was named just ahead of it. */
        void startObject(String name) {
            object = matcher.match(name);
            if (groupHasFaces) {
                group = Match.NONE;
            }
        }

        /** The format reads "g Old wall" as two groups, while many exporters mean one, so both readings match. */
        void startGroup(String names) {
            group = matcher.match(names);
            for (String name : names.split("\\s+", -1)) {
                group = group.or(matcher.match(name));
            }
            groupHasFaces = false;
        }

        boolean keepsNextFace() {
            boolean kept = matcher.keeps(object.or(group));
            groupHasFaces = true;
            faces++;
            keptFaces += kept ? 1 : 0;
            return kept;
        }

        /** Checks and reports the selection, and returns the mesh without the vertices of what was left out. */
        TriangleMesh finish(MeshBuilder read, Notes notes) throws MapException {
            matcher.checkAllMatched("object or group");
            if (keptFaces == 0 && faces > 0) {
                throw new MapException("include and exclude leave none of the " + faces + " faces; widen the patterns");
            }
            notes.info("used " + keptFaces + " of " + faces + " faces, as include and exclude choose");
            int[] indices = read.build().indices();
            int[] renumbered = new int[read.vertexCount()];
            Arrays.fill(renumbered, -1);
            MeshBuilder kept = new MeshBuilder();
            for (int vertex : indices) {
                if (renumbered[vertex] < 0) {
                    Vec3 position = read.position(vertex);
                    renumbered[vertex] = kept.vertex(position.x(), position.y(), position.z());
                }
            }
            for (int i = 0; i < indices.length; i += 3) {
                kept.triangle(renumbered[indices[i]], renumbered[indices[i + 1]], renumbered[indices[i + 2]]);
            }
            return kept.build();
        }
    }
}
