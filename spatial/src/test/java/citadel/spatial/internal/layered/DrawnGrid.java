package citadel.spatial.internal.layered;

import citadel.fixtures.LayeredLevel;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A layered grid, with the rules of a step worked out from its picture alone. */
public final class DrawnGrid {
    private static final int[] DX = {1, -1, 0, 0};
    private static final int[] DY = {0, 0, -1, 1};
    private static final String LEDGES = "><^v";
    private static final int SIDE = 10;

    public record Place(int x, int y, int height) {
        public Vec3 point() {
            return new Vec3(16 * x + 8, height, 16 * y + 8);
        }

        public int cellsTo(Place other) {
            return Math.abs(x - other.x) + Math.abs(y - other.y);
        }
    }

    public final Overlay room;

    private final String[] rows;

    /** Each as the sum of the two cells that it parts. */
    private final Set<List<Integer>> walls = new HashSet<>();

    private final Set<List<Integer>> crates = new HashSet<>();

    /** Patches of two levels and of water, strewn with stairs, bridges, ledges, walls and crates. */
    public DrawnGrid(Random random) {
        rows = new String[SIDE];
        String patches = "3334" + "3" + "34~".charAt(random.nextInt(3)) + "443";
        for (int y = 0; y < SIDE; y++) {
            StringBuilder row = new StringBuilder();
            for (int x = 0; x < SIDE; x++) {
                int draw = random.nextInt(36);
                row.append(draw < 14 ? "###00fffff><^v".charAt(draw) : patches.charAt(y / 4 * 3 + x / 4));
            }
            rows[y] = row.toString();
        }
        LayeredLevel level = new LayeredLevel(rows);
        for (int i = 0; i < 8; i++) {
            int x = random.nextInt(SIDE);
            int y = random.nextInt(SIDE);
            int side = random.nextInt(4);
            level.traits(x, y, Traits.wall(Heading.ALL.get(side)));
            walls.add(List.of(2 * x + DX[side], 2 * y + DY[side]));
        }
        room = new Overlay(Level.withoutNavigation(level.map("drawn")));
        for (int i = 0; i < 3; i++) {
            Place crate = anyPlace(random);
            crates.add(List.of(crate.x, crate.y));
            room.addObstacle(new Obstacle.Box(crate.point(), new Vec3(14, 40, 14), 0));
        }
    }

    /** On dry land, and not under a crate. */
    public Place anyPlace(Random random) {
        while (true) {
            int x = random.nextInt(SIDE);
            int y = random.nextInt(SIDE);
            if ("034".indexOf(at(x, y)) >= 0 && !crates.contains(List.of(x, y))) {
                return new Place(x, y, at(x, y) - '0');
            }
        }
    }

    /** Where one step on foot can lead. */
    public List<Place> steps(Place from) {
        List<Place> places = new ArrayList<>();
        for (int side = 0; side < 4; side++) {
            boolean jump = at(from.x + DX[side], from.y + DY[side]) == LEDGES.charAt(side);
            int x = from.x + (jump ? 2 : 1) * DX[side];
            int y = from.y + (jump ? 2 : 1) * DY[side];
            if ("034f".indexOf(at(x, y)) < 0 || crates.contains(List.of(x, y))) {
                continue;
            }
            int height = at(x, y) == 'f' ? from.height : at(x, y) - '0';
            boolean level = height == from.height || height == 0 || from.height == 0;
            if (jump || (level && !walls.contains(List.of(from.x + x, from.y + y)))) {
                places.add(new Place(x, y, height));
            }
        }
        return places;
    }

    /** All that can be reached by entering at most so many cells. */
    public Set<Place> within(Place from, int cells) {
        List<Set<Place>> byCells = new ArrayList<>(List.of(Set.of(from), new HashSet<>(), new HashSet<>()));
        Set<Place> all = new HashSet<>();
        for (int i = 0; i <= cells; i++) {
            byCells.add(new HashSet<>());
            for (Place place : byCells.get(i)) {
                if (all.add(place)) {
                    for (Place next : steps(place)) {
                        byCells.get(i + place.cellsTo(next)).add(next);
                    }
                }
            }
        }
        return all;
    }

    /** Whether the cell is a ledge. */
    public boolean isLedge(int x, int y) {
        return LEDGES.indexOf(at(x, y)) >= 0;
    }

    private char at(int x, int y) {
        return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? '#' : rows[y].charAt(x);
    }
}
