package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.Displacement;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.nav.Navigator;
import org.jspecify.annotations.Nullable;

/** The rules of a layered grid, where everything moves by the steps that a walker could take. */
public final class GridRules extends MovementRules {
    private final LevelCollision collision;
    private final GridNavigator navigator;

    public GridRules(LevelCollision collision, GridNavigator navigator) {
        super(collision);
        this.collision = collision;
        this.navigator = navigator;
    }

    @Override
    public @Nullable String whyUnsupported(Feature feature) {
        return switch (feature) {
            case SURF -> null;
            case COSTS -> "a layered grid has no surfaces, and every step on it costs the same";
            case LINKS -> "a layered grid takes no links; for a warp, move the actor when it reaches the cell";
        };
    }

    @Override
    public Navigator navigator(String agent, boolean surf) {
        return navigator.surfing(surf);
    }

    @Override
    public Vec3 footing(Vec3 feet, boolean mustStand) {
        if (!mustStand && (feet.y() < Layers.JOIN || feet.y() > Layers.BRIDGE)) {
            return feet;
        }
        GridPosition position = navigator.positionAt(feet);
        return position == null && !mustStand
                ? feet
                : new Vec3(feet.x(), position == null ? Layers.JOIN : position.height(), feet.z());
    }

    @Override
    public Body newBody(BodyOptions options, Vec3 centre, Vec3 feet, Vec3 velocity, int actor) {
        return new GridBody(collision, navigator, options, centre, feet, velocity, actor, 0);
    }

    @Override
    protected Body newPlayerBody(BodyOptions options, Vec3 centre, Vec3 feet, int actor, boolean surf) {
        // A ledge may have walls, which a player must cross. So the grid alone stops it, but a little short of each
        // edge.
        double margin = Math.min(options.shape().radius(), Layers.CELL / 3.0);
        return new GridBody(
                collision.withoutWalls(), navigator.surfing(surf), options, centre, feet, Vec3.ZERO, actor, margin);
    }

    @Override
    public MoveValidator newMoveValidator(MoveLimits limits, Vec3 position, double now) {
        return new GridMoveValidator(collision, navigator, limits, position, now);
    }

    @Override
    public @Nullable Displacement followObstacles(Vec3 feet, double radius, double height) {
        Vec3 pushed = GridPush.from(collision, navigator, feet, false);
        return pushed == null ? null : new Displacement(pushed.minus(feet), 0, false, false);
    }

    @Override
    public Crowd newCrowd() {
        return new GridCrowd(navigator);
    }
}
