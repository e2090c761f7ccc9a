package citadel.system.movement;

import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A walled yard of hills, stairs, crates and moving platforms, in metres with Y up. The server gets it as triangles and
 * a script. {@link CharacterController} reads the shapes themselves.
 */
final class Course {
    /** The kind of the script's message that the platforms have set off. Its body is "out" or "back". */
    static final int PLATFORMS_START = 100;

    /** A platform that goes from one pose to the other and back. */
    record Platform(Block home, Block away, double seconds) {
        Block at(double share) {
            return new Block(
                    home.center().lerp(away.center(), share),
                    home.size(),
                    home.yaw() + share * (away.yaw() - home.yaw()));
        }
    }

    /** It rises 12 m at 4 m/s. It is a column, so that nobody can get under it. */
    static final Platform LIFT =
            new Platform(Block.between(13, -2, 17, 2, -12.8, 0.2), Block.between(13, -2, 17, 2, -0.8, 12.2), 3);

    static final Platform FERRY =
            new Platform(Block.between(-7, 20, -3, 24, 0, 0.2), Block.between(9, 20, 13, 24, 0, 0.2), 4);

    static final Platform TURNTABLE = new Platform(
            Block.between(19, 13, 25, 19, 0, 0.2), new Block(new Vec3(22, 0.1, 16), new Vec3(6, 0.2, 6), 3), 2);

    static final List<Platform> PLATFORMS = List.of(LIFT, FERRY, TURNTABLE);
    static final List<Block> BLOCKS = blocks();
    static final Vec3 SPAWN = new Vec3(0, 0, -14);

    private static final int EDGE = 30;
    private static final int HILLS_END = -10;

    private Course() {}

    /** The height of the ground, on the same triangles as the map has. */
    static double groundAt(double x, double z) {
        int i = (int) Math.floor(x);
        int j = (int) Math.floor(z);
        double u = x - i;
        double v = z - j;
        double near = hill(i, j);
        double far = hill(i + 1, j + 1);
        return u > v
                ? near + (u - v) * (hill(i + 1, j) - near) + v * (far - near)
                : near + (v - u) * (hill(i, j + 1) - near) + u * (far - near);
    }

    /** Centimetres on the axes of the map that a character plays on. */
    static Vec3 toWire(Vec3 metres, boolean unreal) {
        return (unreal ? new Vec3(metres.z(), metres.x(), metres.y()) : metres).times(100);
    }

    static Vec3 fromWire(Vec3 cm, boolean unreal) {
        return (unreal ? new Vec3(cm.y(), cm.z(), cm.x()) : cm).times(0.01);
    }

    static String mapName(boolean unreal) {
        return unreal ? "unreal" : "metres";
    }

    static GameMap map(boolean unreal) throws MapException {
        Blockout shapes = new Blockout().floor(HILLS_END, -EDGE, EDGE, EDGE, 0);
        for (int x = -EDGE; x < HILLS_END; x++) {
            for (int z = -EDGE; z < EDGE; z++) {
                int near = shapes.vertex(x, hill(x, z), z);
                int far = shapes.vertex(x + 1, hill(x + 1, z + 1), z + 1);
                shapes.triangle(near, shapes.vertex(x, hill(x, z + 1), z + 1), far);
                shapes.triangle(near, far, shapes.vertex(x + 1, hill(x + 1, z), z));
            }
        }
        for (Block block : BLOCKS) {
            double[] outline = new double[8];
            for (int corner = 0; corner < 4; corner++) {
                double x = block.size().x() / (corner == 1 || corner == 2 ? 2 : -2);
                Vec3 point = block.fromLocal(new Vec3(x, 0, block.size().z() / (corner < 2 ? -2 : 2)));
                outline[2 * corner] = point.x();
                outline[2 * corner + 1] = point.z();
            }
            shapes.prism(outline, block.bottom(), block.top());
        }
        TriangleMesh mesh = shapes.mesh();
        float[] xyz = mesh.coordinates().clone();
        for (int at = 0; at < xyz.length; at += 3) {
            Vec3 point = toMap(new Vec3(xyz[at], xyz[at + 1], xyz[at + 2]), unreal);
            xyz[at] = (float) point.x();
            xyz[at + 1] = (float) point.y();
            xyz[at + 2] = (float) point.z();
        }
        return GameMap.of(mapName(unreal), TriangleMesh.of(xyz, mesh.indices()))
                .withFrame(unreal ? new Frame(UpAxis.Z, 100) : Frame.Y_UP_METERS)
                .withMarkers(List.of(Marker.point("start", "spawn", toMap(SPAWN, unreal))));
    }

    /** It moves the platforms and prints each refusal. It leaves every limit at its default. */
    static String script() {
        return """
                local platforms = {metres = {%s}, unreal = {%s}}
                citadel.on_room_create(function(ctx, name) return {map = name:match("^%%a+")} end)
                citadel.on_match_created(function(match)
                  local list, out = platforms[match.name:match("^%%a+")], false
                  for _, p in ipairs(list) do p.id = citadel.add_obstacle{center = p.home, size = p.size} end
                  citadel.every(4.5, function()
                    out = not out
                    for _, p in ipairs(list) do
                      citadel.move_obstacle(p.id, {
                        center = out and p.away or p.home, yaw = out and p.yaw or 0, seconds = p.seconds,
                      })
                    end
                    citadel.broadcast(%d, out and "out" or "back")
                  end)
                end)
                citadel.on_move_rejected(function(ctx, move)
                  print(ctx.sender, move.reason, table.concat(move.from, " "), table.concat(move.to, " "))
                end)
                """.formatted(platformsInLua(false), platformsInLua(true), PLATFORMS_START);
    }

    private static String platformsInLua(boolean unreal) {
        StringBuilder lua = new StringBuilder();
        for (Platform platform : PLATFORMS) {
            lua.append("{home = %s, away = %s, size = %s, yaw = %s, seconds = %s},"
                    .formatted(
                            inLua(platform.home.center(), unreal),
                            inLua(platform.away.center(), unreal),
                            inLua(platform.home.size(), unreal),
                            platform.away.yaw(),
                            platform.seconds));
        }
        return lua.toString();
    }

    private static String inLua(Vec3 metres, boolean unreal) {
        Vec3 v = toMap(metres, unreal);
        return "{" + v.x() + ", " + v.y() + ", " + v.z() + "}";
    }

    private static Vec3 toMap(Vec3 metres, boolean unreal) {
        return unreal ? toWire(metres, true) : metres;
    }

    /** Up to 4 m high, and about 38 degrees steep. */
    private static double hill(int x, int z) {
        return x >= HILLS_END ? 0 : 2 * Math.pow(Math.sin(Math.PI * (x + EDGE) / 20), 2) * (1 + Math.sin(z / 2.6));
    }

    private static List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(List.of(
                Block.between(-30, -30, 30, -29, -1, 30),
                Block.between(-30, 29, 30, 30, -1, 30),
                Block.between(-30, -30, -29, 30, -1, 30),
                Block.between(29, -30, 30, 30, -1, 30),
                // A terrace between the two flights of stairs, and a tower beside the lift.
                Block.between(4.9, -24, 12, -13, 0, 6),
                Block.between(17.05, -3, 22, 3, 0, 12.2),
                // A low roof and a thin wall.
                Block.between(-8, 13, -2, 16, 2.3, 2.5),
                Block.between(2, 14, 8, 14.1, 0, 4)));
        for (int step = 0; step < 33; step++) {
            blocks.add(Block.between(-5 + 0.3 * step, -21, -4.7 + 0.3 * step, -17, 0, 0.18 * (step + 1)));
        }
        for (int step = 0; step < 24; step++) {
            blocks.add(Block.between(12 + 0.3 * step, -21, 12.3 + 0.3 * step, -17, 0, 5.76 - 0.24 * step));
        }
        Random random = new Random(1);
        for (int x = -7; x <= 8; x += 4) {
            for (int z = -9; z <= 10; z += 4) {
                Vec3 size =
                        new Vec3(random.nextDouble(0.3, 2), random.nextDouble(0.15, 2.4), random.nextDouble(0.3, 2));
                blocks.add(new Block(new Vec3(x, size.y() / 2, z), size, random.nextDouble(Math.PI)));
            }
        }
        return List.copyOf(blocks);
    }
}
