package citadel.cook.floptle;

import citadel.map.Note;

/** Why a part of a scene is not in the map. */
final class FloptleReasons {
    static final Note NOT_CHOSEN = Note.info("as include and exclude choose");
    static final Note NOT_COLLIDABLE = Note.info("not collidable");
    static final Note MOVING = Note.info("a moving rigid body");
    static final Note DRAWN_SHAPE =
            Note.info("the drawn shape of a static rigid body, which blocks with the body's shape");
    static final Note NO_PARENT = Note.info("a parent that is not in the scene, so that its child is placed as a root");
    static final Note NO_SIZE = Note.info("the size of a trigger with no shape");
    static final Note EMPTY = Note.warning("collidable, but empty, so they block nothing");
    static final Note BAD_FACE =
            Note.warning("faces skipped as Floptle skips them, for under three corners or a bad index");

    private FloptleReasons() {}
}
