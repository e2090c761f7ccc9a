package citadel.map.cmap;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Patches;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;

/** Writes a CMAP file. Equal maps give equal bytes. */
public final class CmapWriter {
    private static final int U16_MAX = 0xFFFF;

    private ByteBuffer out = ByteBuffer.allocate(4096);

    private CmapWriter() {}

    /** Encodes a map with its stored bakes. Throws {@link MapException} if it is past the format's limits. */
    public static byte[] write(GameMap map) throws MapException {
        return new CmapWriter().file(map);
    }

    private byte[] file(GameMap map) throws MapException {
        room(8).putInt(Section.MAGIC).putInt(Section.VERSION);
        section(Section.METADATA, () -> {
            string(map.name());
            vec3(map.bounds().min());
            vec3(map.bounds().max());
        });
        // The checksum comes before the collision, so that a file that was cut between two sections cannot pass for a
        // whole one.
        section(Section.CHECKSUM, () -> room(8).putLong(0));
        int crcOffset = out.position() - 4;
        section(Section.COLLISION, () -> mesh(map.collision()));
        extras(map);
        rules(map.rules());

        // The navmesh stays outside the checksum, so damage to it only costs a new bake.
        int covered = out.position();
        out.putInt(crcOffset - 4, covered);
        out.putInt(crcOffset, checksum(out.array(), covered, crcOffset));
        if (!map.navmeshes().isEmpty()) {
            section(Section.NAVIGATION, () -> {
                for (BakedNavigation navigation : map.navmeshes()) {
                    string(navigation.fingerprint());
                    record(() -> room(navigation.data().length).put(navigation.data()));
                }
            });
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private void extras(GameMap map) throws MapException {
        Frame frame = map.frame();
        if (frame != null) {
            byte axis = (byte) (frame.up() == UpAxis.Y ? Section.AXIS_Y : Section.AXIS_Z);
            section(Section.FRAME, () -> room(9).put(axis).putDouble(frame.unitsPerMeter()));
        }
        if (!map.surfaces().names().isEmpty()) {
            section(
                    Section.SURFACES,
                    () -> surfaces(map.surfaces(), map.collision().triangleCount()));
        }
        if (map.ground().triangleCount() > 0) {
            section(Section.GROUND, () -> mesh(map.ground()));
        }
        if (!map.markers().isEmpty()) {
            section(Section.MARKERS, () -> records(map.markers(), this::marker));
        }
        Grid grid = map.grid();
        if (grid != null) {
            section(Section.GRID, () -> grid(grid));
        }
        Agent agent = map.agent();
        if (agent != null) {
            section(Section.AGENT, () -> agent(agent));
        }
        Patches patches = map.patches();
        if (!patches.isEmpty()) {
            section(Section.PATCHES, () -> {
                mesh(patches.mesh());
                surfaceIds(patches.surfaces(), patches.mesh().triangleCount());
            });
        }
    }

    private void grid(Grid grid) throws MapException {
        Layers layers = grid.layers();
        int flags = (grid.groundIsGuessed() ? Section.GROUND_IS_GUESSED : 0) | (layers != null ? Section.LAYERED : 0);
        room(9).putFloat(grid.cellWidth()).putFloat(grid.cellDepth()).put((byte) flags);
        if (layers != null) {
            LayersCodec.write(layers, room(LayersCodec.size(layers)));
        }
    }

    private void rules(WalkRules rules) throws MapException {
        if (!rules.agents().isEmpty()) {
            section(
                    Section.AGENTS,
                    () -> records(rules.agents().entrySet(), agent -> {
                        string(agent.getKey());
                        agent(agent.getValue());
                    }));
        }
        Set<String> ruled = new TreeSet<>(rules.costs().keySet());
        ruled.addAll(rules.unwalkable());
        if (!ruled.isEmpty()) {
            section(
                    Section.SURFACE_RULES,
                    () -> records(ruled, name -> {
                        int flags = (rules.costs().containsKey(name) ? Section.HAS_COST : 0)
                                | (rules.unwalkable().contains(name) ? Section.UNWALKABLE : 0);
                        string(name);
                        room(9).put((byte) flags).putDouble(rules.costs().getOrDefault(name, 1.0));
                    }));
        }
        if (!rules.links().isEmpty()) {
            section(Section.LINKS, () -> records(rules.links(), this::link));
        }
    }

    private void agent(Agent agent) throws MapException {
        room(40).putDouble(agent.radius())
                .putDouble(agent.height())
                .putDouble(agent.climb())
                .putDouble(agent.slope())
                .putDouble(agent.cellSize());
    }

    private void link(OffMeshLink link) throws MapException {
        for (Vec3 end : List.of(link.from(), link.to())) {
            room(24).putDouble(end.x()).putDouble(end.y()).putDouble(end.z());
        }
        room(9).put((byte) (link.twoWay() ? Section.TWO_WAY : 0)).putDouble(link.cost());
    }

    private void mesh(TriangleMesh mesh) throws MapException {
        room(8 + 12L * mesh.vertexCount() + 12L * mesh.triangleCount());
        out.putInt(mesh.vertexCount()).asFloatBuffer().put(mesh.coordinates());
        out.position(out.position() + 12 * mesh.vertexCount());
        out.putInt(mesh.triangleCount()).asIntBuffer().put(mesh.indices());
        out.position(out.position() + 12 * mesh.triangleCount());
    }

    private void surfaces(Surfaces surfaces, int triangleCount) throws MapException {
        u16(surfaces.names().size(), "surface names");
        for (String name : surfaces.names()) {
            string(name);
        }
        surfaceIds(surfaces, triangleCount);
    }

    private void surfaceIds(Surfaces surfaces, int triangleCount) throws MapException {
        room(2L * triangleCount);
        for (int triangle = 0; triangle < triangleCount; triangle++) {
            out.putChar((char) surfaces.idOf(triangle));
        }
    }

    private void marker(Marker marker) throws MapException {
        string(marker.name());
        string(marker.type());
        vec3(marker.position());
        Marker.Rotation rotation = marker.rotation();
        room(16).putFloat(rotation.x())
                .putFloat(rotation.y())
                .putFloat(rotation.z())
                .putFloat(rotation.w());
        vec3(marker.size());
        u16(marker.properties().size(), "properties on one marker");
        for (Map.Entry<String, Object> property : marker.properties().entrySet()) {
            string(property.getKey());
            if (property.getValue() instanceof Double number) {
                room(9).put((byte) Section.PROPERTY_NUMBER).putDouble(number);
            } else if (property.getValue() instanceof Boolean flag) {
                room(2).put((byte) Section.PROPERTY_BOOLEAN).put((byte) (flag ? 1 : 0));
            } else {
                room(1).put((byte) Section.PROPERTY_STRING);
                string((String) property.getValue());
            }
        }
        if (!marker.points().isEmpty()) {
            room(4).putInt(marker.points().size());
            for (Vec3 point : marker.points()) {
                vec3(point);
            }
        }
    }

    private interface Body {
        void write() throws MapException;
    }

    private interface ItemWriter<T> {
        void write(T item) throws MapException;
    }

    /** Writes a count, and then each item after its length, so that a later release can add fields to it. */
    private <T> void records(Collection<T> items, ItemWriter<T> writer) throws MapException {
        room(4).putInt(items.size());
        for (T item : items) {
            record(() -> writer.write(item));
        }
    }

    private void section(Section section, Body body) throws MapException {
        room(4).putInt(section.id);
        record(body);
    }

    /** Writes the body's length, and then the body. */
    private void record(Body body) throws MapException {
        int start = room(4).putInt(0).position();
        body.write();
        out.putInt(start - 4, out.position() - start);
    }

    private void vec3(Vec3 value) throws MapException {
        room(12).putFloat((float) value.x()).putFloat((float) value.y()).putFloat((float) value.z());
    }

    private void string(String text) throws MapException {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        u16(utf8.length, "bytes in one name or text");
        room(utf8.length).put(utf8);
    }

    private void u16(int count, String what) throws MapException {
        if (count > U16_MAX) {
            throw new MapException(count + " " + what + " is above the format's limit of " + U16_MAX);
        }
        room(2).putChar((char) count);
    }

    private ByteBuffer room(long bytes) throws MapException {
        long needed = out.position() + bytes;
        if (needed > CmapReader.MAX_FILE_BYTES) {
            throw new MapException("the cooked map is above the limit of 1 GiB; simplify the level or split it");
        }
        if (needed > out.capacity()) {
            out = ByteBuffer.allocate((int) (needed + needed / 4)).put(out.flip());
        }
        return out;
    }

    /** The file's CRC-32, which leaves out its own four bytes. */
    static int checksum(byte[] file, int coveredBytes, int crcOffset) {
        CRC32 crc = new CRC32();
        crc.update(file, 0, crcOffset);
        crc.update(file, crcOffset + 4, coveredBytes - crcOffset - 4);
        return (int) crc.getValue();
    }
}
