/**
 * Encodes and decodes the frames of docs/reference/protocol.md. {@link citadel.engine.wire.MessageKind} names them.
 * Lengths here are in centimetres, and nothing here has state that outlives a frame.
 */
@NullMarked
package citadel.engine.wire;

import org.jspecify.annotations.NullMarked;
