package citadel.cook.godot;

import citadel.map.MapException;

/** A scene was read to its end, and nothing in it is solid. */
final class NoCollision extends MapException {
    private static final long serialVersionUID = 1;

    NoCollision(String message) {
        super(message);
    }
}
