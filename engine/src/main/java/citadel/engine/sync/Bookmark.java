package citadel.engine.sync;

/** How far a subscription has counted: all that it needs to go on in a room on another node. */
record Bookmark(long snapshotId, long wireTick) {}
