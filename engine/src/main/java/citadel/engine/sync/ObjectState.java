package citadel.engine.sync;

import citadel.engine.wire.Quantised;

/**
 * An object as snapshots give it. It is made once when the object has changed, and shared by every client's stream.
 *
 * @param generation tells apart the objects that have had this id
 */
record ObjectState(long id, int generation, Quantised state) {}
