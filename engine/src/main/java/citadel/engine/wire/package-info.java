/**
 * The frames that carry actors and their movement, as docs/reference/protocol.md lays them out. Lengths here are in centimetres,
 * and nothing here has state that outlives a frame.
 */
@NullMarked
package citadel.engine.wire;

import org.jspecify.annotations.NullMarked;
