package citadel.api;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Hall;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Obstacles are moved, replaced and turned at random among actors with random orders. The actors are in a cell that is 10
 * metres square, whose thin walls have more floor behind them. None may ever leave it.
 */
class RandomObstaclesTest {
    enum Kind {
        Y_UP_METERS(UpAxis.Y, 1),
        Z_UP_CENTIMETERS(UpAxis.Z, 100),
        FLAT(UpAxis.Y, 40);

        final UpAxis up;
        final double scale;

        Kind(UpAxis up, double scale) {
            this.up = up;
            this.scale = scale;
        }

        Vec3 vector(double x, double height, double z) {
            return up.vector(x, height, z).times(scale);
        }

        GameMap map() {
            double unit = this == FLAT ? scale : 1;
            Blockout cell = new Blockout();
            for (double side : new double[] {5, 15.02}) {
                cell.box((side - 0.02) * unit, 4 * unit, side * unit, 16 * unit, 0, 5 * unit);
                cell.box(4 * unit, (side - 0.02) * unit, 16 * unit, side * unit, 0, 5 * unit);
            }
            if (this == FLAT) {
                return FlatLevel.of(cell, 20 * unit, 20 * unit);
            }
            cell.floor(0, 0, 20, 20, 0).floor(0, 0, 20, 20, -4).box(4, 4, 16, 16, 5, 5.02);
            return this == Y_UP_METERS ? cell.map("cell") : Hall.asInUnreal(cell.mesh());
        }
    }

    private final Random random = new Random();

    @ParameterizedTest
    @CsvSource({"Y_UP_METERS,11", "Z_UP_CENTIMETERS,27", "FLAT,23"})
    void nothingTakesAnActorThroughAWallAFloorOrACeiling(Kind kind, long seed) {
        random.setSeed(seed);
        HallRoom room = new HallRoom(kind.map());
        World world = room.world;
        List<Long> obstacles = new ArrayList<>();
        List<Npc> npcs = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            obstacles.add(world.addObstacle(obstacle(kind)));
            Npc npc = world.spawn(ActorSpec.at(kind.vector(7 + i, 0, 10)).withSolid(i > 2));
            if (i % 3 > 0) {
                npc.attachBody(i % 3 == 1 ? BodySpec.CAPSULE : BodySpec.BOX);
            }
            npcs.add(npc);
        }
        for (int tick = 0; tick < 600; tick++) {
            int which = random.nextInt(6);
            long id = obstacles.get(which);
            switch (random.nextInt(12)) {
                case 0 -> world.moveObstacle(id, move(kind));
                case 1, 2, 3 -> world.moveObstacle(id, move(kind).over(random.nextDouble(3)));
                case 4 -> {
                    world.removeObstacle(id);
                    obstacles.set(which, world.addObstacle(obstacle(kind)));
                }
                case 5 -> npcs.get(which).walkTo(kind.vector(random.nextDouble(6, 14), 0, random.nextDouble(6, 14)));
                case 6 -> npcs.get(which).follow(npcs.get((which + 1) % 6));
                case 7 -> npcs.get(which).stop();
                default -> {}
            }
            // One obstacle goes round in a circle, by a small move at each tick.
            world.moveObstacle(
                    obstacles.get(0),
                    ObstacleMove.to(kind.vector(10 + 5 * Math.cos(tick / 9.0), 0.5, 10 + 5 * Math.sin(tick / 9.0))));
            room.run(0.05);
            for (Npc npc : npcs) {
                Vec3 middle = kind.up.upright(npc.center()).times(1 / kind.scale);
                assertThat(List.of(middle.x(), middle.z())).as("tick %d", tick).allMatch(part -> part > 5 && part < 15);
                assertThat(middle.y()).as("tick %d", tick).isBetween(0.0, 5.0);
            }
        }
    }

    private Obstacle obstacle(Kind kind) {
        double width = 0.04 + 4 * Math.pow(random.nextDouble(), 3);
        double height = 0.04 + 3 * random.nextDouble();
        return random.nextInt(3) == 0
                ? new Obstacle.Cylinder(place(kind), width * kind.scale, height * kind.scale)
                : new Obstacle.Box(place(kind), kind.vector(width, height, 4), 0);
    }

    private ObstacleMove move(Kind kind) {
        return ObstacleMove.to(place(kind)).withYaw(random.nextDouble(-7, 7));
    }

    /** A 2D map has no ceiling, so obstacles stay on its ground. */
    private Vec3 place(Kind kind) {
        double height = kind == Kind.FLAT ? 0 : random.nextDouble(-2, 5);
        return kind.vector(random.nextDouble(3, 17), height, random.nextDouble(3, 17));
    }
}
