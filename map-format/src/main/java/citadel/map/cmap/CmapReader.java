package citadel.map.cmap;

import citadel.map.BakedNavigation;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a CMAP file. */
public final class CmapReader {
    /** The largest file, which fits the largest mesh and its navmesh. Check a file's size before loading it. */
    public static final long MAX_FILE_BYTES = 1L << 30;

    private final Map<Section, Payload> sections = new EnumMap<>(Section.class);

    private CmapReader() {}

    /** Decodes the bytes of a file. Throws {@link MapException} if they are not a whole, valid map. */
    public static GameMap read(byte[] file) throws MapException {
        CmapReader reader = new CmapReader();
        reader.split(file);
        return reader.decode();
    }

    /** Whether the bytes start as a CMAP file does. */
    public static boolean hasMagic(byte[] file) {
        return file.length >= 4 && ByteBuffer.wrap(file).getInt() == Section.MAGIC;
    }

    private void split(byte[] file) throws MapException {
        if (file.length == 0) {
            throw new MapException("the file is empty; export or cook the level again");
        }
        if (file.length >= 4 && !hasMagic(file)) {
            throw new MapException("not a CMAP file: it does not start with the letters CMAP");
        }
        if (file.length < Section.HEADER_BYTES) {
            throw truncated("it ends inside its header");
        }
        ByteBuffer bytes = ByteBuffer.wrap(file).position(4);
        int version = bytes.getInt();
        if (version != Section.VERSION) {
            throw new MapException("CMAP version " + Integer.toUnsignedString(version)
                    + " is not supported; this server reads version " + Section.VERSION);
        }
        while (bytes.hasRemaining()) {
            int start = bytes.position();
            if (bytes.remaining() < Section.HEADER_BYTES) {
                throw truncated("it ends inside the section header at byte " + start);
            }
            Section section = Section.withId(bytes.getInt());
            long length = Integer.toUnsignedLong(bytes.getInt());
            if (length > bytes.remaining()) {
                throw truncated("the " + (section == null ? "" : section + " ") + "section at byte " + start + " has "
                        + bytes.remaining() + " of its " + length + " bytes");
            }
            if (section != null) {
                Payload payload = new Payload(section, bytes.slice(bytes.position(), (int) length));
                if (section == Section.CHECKSUM) {
                    // Only one is allowed, because a file made of checksum sections would take quadratic time.
                    if (sections.containsKey(section)) {
                        throw payload.damaged("there are two of them");
                    }
                    verify(file, payload, bytes.position() + 4);
                }
                sections.put(section, payload);
            }
            bytes.position(bytes.position() + (int) length);
        }
    }

    private static void verify(byte[] file, Payload checksum, int crcOffset) throws MapException {
        long covered = checksum.u32("the length");
        int expected = (int) checksum.u32("the CRC");
        if (covered > file.length) {
            throw truncated("it has " + file.length + " of at least " + covered + " bytes");
        }
        if (covered < crcOffset + 4L || CmapWriter.checksum(file, (int) covered, crcOffset) != expected) {
            throw new MapException("the file is damaged: its checksum does not match; copy or cook it again");
        }
    }

    private static MapException truncated(String cause) {
        return new MapException("the file is truncated: " + cause + "; copy or export it again");
    }

    private GameMap decode() throws MapException {
        Payload metadata = required(Section.METADATA);
        String name = metadata.string("the level name");
        Bounds bounds = new Bounds(metadata.vec3("the bounds"), metadata.vec3("the bounds"));
        TriangleMesh collision = mesh(required(Section.COLLISION));
        if (!bounds.min().isFinite() || !bounds.max().isFinite()) {
            bounds = collision.bounds();
        }
        Payload frame = sections.get(Section.FRAME);
        Payload surfaces = sections.get(Section.SURFACES);
        Payload ground = sections.get(Section.GROUND);
        Payload markers = sections.get(Section.MARKERS);
        Payload grid = sections.get(Section.GRID);
        Payload agent = sections.get(Section.AGENT);
        Payload navigation = sections.get(Section.NAVIGATION);
        Payload patches = sections.get(Section.PATCHES);
        Surfaces named = surfaces == null ? Surfaces.NONE : surfaces(surfaces, collision.triangleCount());
        List<Marker> placed = markers == null ? List.of() : markers(markers);
        return new GameMap(
                name,
                bounds,
                collision,
                frame == null ? null : frame(frame),
                named,
                ground == null ? TriangleMesh.EMPTY : mesh(ground),
                patches == null ? Patches.NONE : patches(patches, named.names()),
                placed,
                grid == null ? null : grid(grid, placed.size()),
                agent == null ? null : RulesReader.agent(agent),
                RulesReader.read(sections, named.names()),
                navigation == null ? List.of() : navmeshes(navigation));
    }

    private Payload required(Section section) throws MapException {
        Payload payload = sections.get(section);
        if (payload == null) {
            throw truncated("it has no " + section + " section");
        }
        return payload;
    }

    private static TriangleMesh mesh(Payload in) throws MapException {
        long vertexCount = in.u32("the vertex count");
        ByteBuffer vertexBytes = in.take(12 * vertexCount, vertexCount + " vertices");
        long triangleCount = in.u32("the triangle count");
        ByteBuffer indexBytes = in.take(12 * triangleCount, triangleCount + " triangles");
        TriangleMesh.checkCounts(vertexCount, triangleCount);
        float[] coordinates = new float[3 * (int) vertexCount];
        int[] indices = new int[3 * (int) triangleCount];
        vertexBytes.asFloatBuffer().get(coordinates);
        indexBytes.asIntBuffer().get(indices);
        return TriangleMesh.of(coordinates, indices);
    }

    private static Frame frame(Payload in) throws MapException {
        int axis = in.u8("the up axis");
        double unitsPerMeter = in.f64("the scale");
        if (axis != Section.AXIS_Y && axis != Section.AXIS_Z) {
            throw in.damaged("the up axis is " + axis + ", not 1 (Y) or 2 (Z)");
        }
        if (!Frame.isValidScale(unitsPerMeter)) {
            throw in.damaged(unitsPerMeter + " units per metre is out of range");
        }
        return new Frame(axis == Section.AXIS_Y ? UpAxis.Y : UpAxis.Z, unitsPerMeter);
    }

    private static Surfaces surfaces(Payload in, int triangleCount) throws MapException {
        List<String> names = new ArrayList<>();
        for (int left = in.u16("the name count"); left > 0; left--) {
            names.add(in.string("a surface name"));
        }
        return surfaceIds(in, names, triangleCount);
    }

    private static Patches patches(Payload in, List<String> names) throws MapException {
        TriangleMesh mesh = mesh(in);
        return new Patches(mesh, surfaceIds(in, names, mesh.triangleCount()));
    }

    private static Surfaces surfaceIds(Payload in, List<String> names, int triangleCount) throws MapException {
        ByteBuffer idBytes = in.take(2L * triangleCount, "the ids of " + triangleCount + " triangles");
        char[] ids = new char[triangleCount];
        idBytes.asCharBuffer().get(ids);
        for (char id : ids) {
            if (id > names.size()) {
                throw in.damaged("surface " + (int) id + " has no name");
            }
        }
        return new Surfaces(names, ids);
    }

    private static List<Marker> markers(Payload in) throws MapException {
        List<Marker> markers = new ArrayList<>();
        for (long left = in.u32("the marker count"); left > 0; left--) {
            markers.add(marker(in.record("marker " + markers.size())));
        }
        return markers;
    }

    private static Marker marker(Payload in) throws MapException {
        String name = in.string("a marker's name");
        String type = in.string("a marker's type");
        Vec3 position = in.vec3("a marker's position");
        Vec3 axis = in.vec3("a marker's rotation");
        float w = in.f32("a marker's rotation");
        Vec3 size = in.vec3("a marker's size");
        if (!position.isFinite() || !axis.isFinite() || !Float.isFinite(w) || !size.isFinite()) {
            throw in.damaged("marker \"" + name + "\" has a number that is not finite");
        }
        Map<String, Object> properties = new HashMap<>();
        for (int left = in.u16("a marker's property count"); left > 0; left--) {
            properties.put(in.string("a property's key"), property(in));
        }
        List<Vec3> points = new ArrayList<>();
        for (long left = in.hasMore() ? in.u32("a marker's point count") : 0; left > 0; left--) {
            points.add(in.vec3("a marker's points"));
        }
        if (!points.stream().allMatch(Vec3::isFinite)) {
            throw in.damaged("marker \"" + name + "\" has a point that is not finite");
        }
        Marker.Rotation rotation = new Marker.Rotation((float) axis.x(), (float) axis.y(), (float) axis.z(), w);
        return new Marker(name, type, position, rotation, size, points, properties);
    }

    private static Object property(Payload in) throws MapException {
        int type = in.u8("a property's type");
        return switch (type) {
            case Section.PROPERTY_STRING -> in.string("a property's value");
            case Section.PROPERTY_NUMBER -> in.f64("a property's value");
            case Section.PROPERTY_BOOLEAN -> in.u8("a property's value") != 0;
            default -> throw in.damaged("a property has the unknown type " + type);
        };
    }

    private static Grid grid(Payload in, int markerCount) throws MapException {
        float width = in.f32("the cell size");
        float depth = in.f32("the cell size");
        if (!Grid.isValidCell(width) || !Grid.isValidCell(depth)) {
            throw in.damaged("the cell size is " + width + " by " + depth);
        }
        int flags = in.u8("the flags");
        Layers layers = (flags & Section.LAYERED) == 0 ? null : LayersCodec.read(in, markerCount);
        if (layers != null && (width != Layers.CELL || depth != Layers.CELL)) {
            throw in.damaged("a layered grid's cells are " + width + " by " + depth + ", not 16 by 16");
        }
        return new Grid(width, depth, (flags & Section.GROUND_IS_GUESSED) != 0, layers);
    }

    private static List<BakedNavigation> navmeshes(Payload in) {
        List<BakedNavigation> navmeshes = new ArrayList<>();
        try {
            while (in.hasMore() && navmeshes.size() <= WalkRules.MAX_AGENTS) {
                String fingerprint = in.string("the fingerprint");
                ByteBuffer stored = in.take(in.u32("the navmesh"), "the navmesh");
                byte[] data = new byte[stored.remaining()];
                stored.get(data);
                navmeshes.add(new BakedNavigation(fingerprint, data));
            }
            return navmeshes;
        } catch (MapException e) {
            // Nothing is lost: an agent with no navmesh is baked again.
            return navmeshes;
        }
    }
}
