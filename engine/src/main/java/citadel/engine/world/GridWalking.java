package citadel.engine.world;

import citadel.api.Npc.Start;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.crowd.CrowdEvent;
import citadel.spatial.crowd.WalkOptions;
import citadel.spatial.crowd.WalkerStatus;
import citadel.spatial.crowd.grid.GridCrowd;
import citadel.spatial.crowd.grid.GridWalker;
import citadel.spatial.layered.LayeredNavigator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Walks actors on layered grids. All others, players among them, hold the cells that they are on. */
final class GridWalking implements Walking {
    /** One grid that is walked on, with every actor of the world. */
    private static final class Board {
        final GridCrowd crowd;
        final Map<WorldActor, GridWalker> members = new HashMap<>();

        Board(GridCrowd crowd) {
            this.crowd = crowd;
        }

        GridWalker add(WorldActor actor) {
            return members.computeIfAbsent(actor, key -> crowd.add(actor.id(), actor.feet()));
        }
    }

    private final WorldState world;
    private final BiConsumer<WorldActor, CrowdEvent> listener;
    private final Map<LayeredNavigator, Board> boards = new LinkedHashMap<>();

    /** For each actor that has had an order, the grid that it walks on. */
    private final Map<WorldActor, Board> homes = new HashMap<>();

    /** The walker whose own move the world is being told of. */
    private @Nullable GridWalker shown;

    /** The world is still being built, so this only keeps it. */
    GridWalking(WorldState world, BiConsumer<WorldActor, CrowdEvent> listener) {
        this.world = world;
        this.listener = listener;
    }

    @Override
    public Start join(WorldActor actor, Level level, boolean isWorlds) {
        if (world.frame().up() != UpAxis.Y) {
            return Start.NO_NAVMESH;
        }
        LayeredNavigator navigator =
                isWorlds ? Objects.requireNonNull(world.overlay()).layered() : level.layered();
        homes.put(actor, boards.computeIfAbsent(Objects.requireNonNull(navigator), this::newBoard));
        return isWalker(actor) ? Start.STARTED : Start.START_OFF_MESH;
    }

    @Override
    public boolean isWalker(WorldActor actor) {
        return walker(actor) != null;
    }

    /** One whom an obstacle covers may step out of it. */
    @Override
    public boolean isBuried(WorldActor actor) {
        return false;
    }

    @Override
    public void walkTo(WorldActor actor, Vec3 goal, WalkOptions gait) {
        GridWalker walker = walker(actor);
        if (walker != null) {
            walker.walkTo(goal, gait);
        }
    }

    @Override
    public void follow(WorldActor actor, WorldActor leader, double distance, WalkOptions gait) {
        GridWalker walker = walker(actor);
        if (walker != null) {
            walker.follow(Objects.requireNonNull(homes.get(actor)).add(leader), distance, gait);
        }
    }

    @Override
    public void stop(WorldActor actor) {
        Board home = homes.get(actor);
        if (home != null) {
            home.add(actor).stop();
        }
    }

    @Override
    public @Nullable WalkerStatus outlookOf(WorldActor actor, int maxCorners) {
        GridWalker walker = walker(actor);
        return walker == null ? null : walker.outlook(maxCorners);
    }

    @Override
    public void step(double seconds) {
        for (Board board : boards.values()) {
            board.crowd.advance(seconds, this::show);
        }
    }

    @Override
    public void spawned(WorldActor actor) {
        boards.values().forEach(board -> board.add(actor));
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        teleported(actor);
    }

    @Override
    public void teleported(WorldActor actor) {
        for (Board board : boards.values()) {
            GridWalker member = board.add(actor);
            if (member != shown) {
                member.put(actor.feet());
                if (board == homes.get(actor) && !member.isBusy()) {
                    world.bodies().takeBack(actor);
                }
            }
        }
    }

    @Override
    public void despawned(WorldActor actor) {
        homes.remove(actor);
        for (Board board : boards.values()) {
            board.crowd.remove(Objects.requireNonNull(board.members.remove(actor)));
        }
    }

    private Board newBoard(LayeredNavigator navigator) {
        GridCrowd crowd = new GridCrowd(navigator, (walker, event) -> listener.accept(actorOf(walker), event));
        Board board = new Board(crowd);
        world.actors().forEach(board::add);
        return board;
    }

    private @Nullable GridWalker walker(WorldActor actor) {
        Board home = homes.get(actor);
        GridWalker walker = home == null ? null : home.add(actor);
        return walker != null && walker.hasFooting() ? walker : null;
    }

    private WorldActor actorOf(GridWalker walker) {
        return Objects.requireNonNull(world.actor((int) walker.id()));
    }

    private void show(GridWalker walker) {
        WorldActor actor = actorOf(walker);
        actor.setDriver(WorldActor.Driver.CROWD);
        shown = walker;
        actor.moveFeetTo(walker.position());
        shown = null;
        actor.setVelocity(walker.velocity());
        // At once, since a step may be over before a gradual turn would be.
        Facing.turn(actor, UpAxis.Y, 0, 1);
        if (!walker.isBusy()) {
            world.bodies().takeBack(actor);
        }
    }
}
