package citadel.system.movement;

import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a capsule over the {@link Course} as a game engine's controller does. It shares no code with the server's
 * collision: it has no sweeps and no triangles, and works from the blocks' footprints and the height of the ground.
 */
final class CharacterController {
    private static final Vec3 UP = new Vec3(0, 1, 0);
    private static final double ACCELERATION = 30;

    /** How long after walking off an edge it can still jump, in seconds. Many games add this. */
    private static final double LATE_JUMP = 0.12;

    private final Starter starter;
    private List<Block> platforms;
    private Vec3 feet;
    private Vec3 run = Vec3.ZERO;

    /** The level part of the velocity that it has kept from a platform. */
    private Vec3 drift = Vec3.ZERO;

    private double rise;
    private double airTime;
    private boolean jumped;
    private boolean grounded = true;

    /** What it last stood on. Null is the ground. */
    private Block floor;

    /** The index of the platform that it stands on, or -1. */
    private int riding = -1;

    CharacterController(Starter starter, Vec3 feet, List<Block> platforms) {
        this.starter = starter;
        this.feet = feet;
        this.platforms = platforms;
    }

    Vec3 feet() {
        return feet;
    }

    Vec3 velocity() {
        return run.plus(drift).plus(UP.times(rise));
    }

    /** The point that its engine calls its position. */
    Vec3 position() {
        return feet.plus(UP.times(starter.hover() + (starter.isUnreal() ? starter.height() / 2 : 0)));
    }

    String activity() {
        if (!grounded) {
            return jumped && rise > -starter.jumpSpeed() ? "jumping" : "falling";
        }
        if (riding >= 0) {
            return riding == 0 ? "on the lift" : "on another platform";
        }
        if (floor == null) {
            return feet.y() > 0.05 ? "on hills" : "running";
        }
        return Math.abs(floor.center().z() + 19) < 0.1 ? "on stairs" : "running";
    }

    /** @param stick the wanted direction, no longer than 1 */
    void step(Vec3 stick, boolean jump, double seconds, List<Block> platformsNow) {
        Vec3 carried = Vec3.ZERO;
        if (riding >= 0) {
            carried = platformsNow
                    .get(riding)
                    .fromLocal(platforms.get(riding).toLocal(feet))
                    .minus(feet);
            feet = feet.plus(carried);
        }
        platforms = platformsNow;
        run = run.plus(stick.times(starter.speed()).minus(run).capped(ACCELERATION * seconds));
        boolean wasGrounded = grounded;
        if (jump && !jumped && airTime <= LATE_JUMP) {
            rise = starter.jumpSpeed();
            jumped = true;
            grounded = false;
        }
        // No part of a frame may go so far that it passes an edge.
        int parts = 1 + (int) (velocity().length() * seconds / 0.08);
        double before = rise;
        rise -= grounded ? 0 : starter.gravity() * seconds;
        // Unreal moves by the mean velocity of a frame, and the others by the new one, except in the frame of a jump.
        double climb = (starter.isUnreal() ? (before + rise) / 2 : wasGrounded ? before : rise) * seconds;
        List<Block> near = near(1 + velocity().length() * seconds);
        for (int part = 0; part < parts; part++) {
            move(run.plus(drift).times(seconds / parts), grounded ? 0 : climb / parts, near);
        }
        airTime = grounded ? 0 : airTime + seconds;
        if (wasGrounded && !grounded && starter.keepsPlatformVelocity()) {
            drift = carried.without(UP).times(1 / seconds);
            rise += Math.max(0, carried.y() / seconds);
        }
    }

    private List<Block> near(double distance) {
        List<Block> near = new ArrayList<>(platforms);
        for (Block block : Course.BLOCKS) {
            if (block.offsetOf(feet).length() < distance) {
                near.add(block);
            }
        }
        return near;
    }

    private void move(Vec3 level, double climb, List<Block> blocks) {
        double radius = starter.radius();
        double perch = starter.perch() * radius;
        // The highest top that it can get on to. In the air, that is one that its round base can rest on.
        double reach =
                grounded ? (floor == null ? feet.y() : standingOn(blocks)) + starter.step() : feet.y() + sag(perch);
        Vec3 next = feet.plus(level).plus(UP.times(climb));
        for (Block block : blocks) {
            double distance = block.offsetOf(next).length();
            boolean overhead = block.bottom() >= feet.y() + starter.height() - 1e-9;
            if (distance >= radius || block.top() <= reach || (distance == 0 && !overhead)) {
                continue;
            }
            if (!overhead) {
                next = clearOf(block, next);
            } else if (next.y() + starter.height() > block.bottom()) {
                next = new Vec3(next.x(), block.bottom() - starter.height(), next.z());
                rise = Math.min(rise, 0);
            }
        }
        land(next, reach, blocks);
        // It slips off an edge that touches its base too far out to hold it.
        for (Block block : blocks) {
            if (block.top() <= reach && block.offsetOf(feet).length() > perch) {
                feet = clearOf(block, feet);
            }
        }
    }

    private Vec3 clearOf(Block block, Vec3 point) {
        Vec3 offset = block.offsetOf(point);
        return point.plus(offset.times(Math.max(0, widthAt(block.top() - point.y()) / offset.length() - 1)));
    }

    /** The height of what holds it, which at an edge is above its feet. */
    private double standingOn(List<Block> blocks) {
        return (riding >= 0 ? blocks.get(riding) : floor).top();
    }

    /** Puts it on the highest thing under it, if it has come down on to that or can step down to it. */
    private void land(Vec3 next, double reach, List<Block> blocks) {
        double ground = Course.groundAt(next.x(), next.z());
        double east = (Course.groundAt(next.x() + 0.1, next.z()) - ground) / 0.1;
        double south = (Course.groundAt(next.x(), next.z() + 0.1) - ground) / 0.1;
        // On a slope, a capsule touches with its side, which holds its lowest point off the ground.
        double rest = ground + starter.radius() * (Math.sqrt(1 + east * east + south * south) - 1);
        int support = -1;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            double distance = block.offsetOf(next).length();
            boolean under = block.top() <= reach || (distance == 0 && block.bottom() < next.y() + starter.step());
            // It climbs an edge as soon as its base touches it.
            double widest = starter.radius()
                    * (grounded
                                    && block.top() > feet.y()
                                    && distance < block.offsetOf(feet).length()
                            ? 1
                            : starter.perch());
            if (under && distance <= widest && block.top() - sag(distance) > rest) {
                rest = block.top() - sag(distance);
                support = i;
            }
        }
        grounded = grounded ? next.y() - rest <= starter.step() : next.y() <= rest && rise <= 0;
        feet = new Vec3(next.x(), grounded ? rest : Math.max(rest, next.y()), next.z());
        riding = grounded && support < platforms.size() ? support : -1;
        if (grounded) {
            floor = support < 0 ? null : blocks.get(support);
            rise = 0;
            drift = Vec3.ZERO;
            jumped = false;
        }
    }

    /** How far its lowest point is below an edge that touches it at this distance from its axis. */
    private double sag(double distance) {
        return starter.radius() - Math.sqrt(starter.radius() * starter.radius() - distance * distance);
    }

    /** The capsule's radius at a height above its lowest point. */
    private double widthAt(double height) {
        double below = starter.radius() - Math.max(0, Math.min(height, starter.radius()));
        return Math.sqrt(starter.radius() * starter.radius() - below * below);
    }
}
