package citadel.map.cmap;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a CMAP file. Equal maps give equal bytes. */
public final class CmapWriter {
    private static final int U16_MAX = 0xFFFF;

    private ByteBuffer out = ByteBuffer.allocate(4096);

    private CmapWriter() {}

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
        // Ahead of the collision, so that a file cut between two sections cannot pass for a whole one.
        section(Section.CHECKSUM, () -> room(8).putLong(0));
        int crcOffset = out.position() - 4;
        section(Section.COLLISION, () -> mesh(map.collision()));
        extras(map);

        // The navmesh stays outside the checksum: damage to it costs a bake, not the map.
        int covered = out.position();
        out.putInt(crcOffset - 4, covered);
        out.putInt(crcOffset, Checksum.of(out.array(), covered, crcOffset));
        BakedNavigation navigation = map.navigation();
        if (navigation != null) {
            section(Section.NAVIGATION, () -> {
                string(navigation.fingerprint());
                record(() -> room(navigation.data().length).put(navigation.data()));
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
            section(Section.MARKERS, () -> markers(map.markers()));
        }
        Grid grid = map.grid();
        if (grid != null) {
            byte flags = (byte) (grid.groundIsGuessed() ? Section.GROUND_IS_GUESSED : 0);
            section(
                    Section.GRID,
                    () -> room(9).putFloat(grid.cellWidth())
                            .putFloat(grid.cellDepth())
                            .put(flags));
        }
        Agent agent = map.agent();
        if (agent != null) {
            section(
                    Section.AGENT,
                    () -> room(40).putDouble(agent.radius())
                            .putDouble(agent.height())
                            .putDouble(agent.climb())
                            .putDouble(agent.slope())
                            .putDouble(agent.cellSize()));
        }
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
        room(2L * triangleCount);
        for (int triangle = 0; triangle < triangleCount; triangle++) {
            out.putChar((char) surfaces.idOf(triangle));
        }
    }

    private void markers(List<Marker> markers) throws MapException {
        room(4).putInt(markers.size());
        for (Marker marker : markers) {
            record(() -> marker(marker));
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
    }

    private interface Body {
        void write() throws MapException;
    }

    private void section(Section section, Body body) throws MapException {
        room(4).putInt(section.id);
        record(body);
    }

    /** Writes the body behind its length. */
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
}
