package citadel.cook.gltf.codec;

import citadel.map.MapException;

/**
 * Limits the memory that decoding takes. The input's size is no limit, since a few bytes can expand to any amount of
 * data.
 */
@FunctionalInterface
public interface DecodeLimit {
    /** Called before the memory is taken. Throws if it is too much. */
    void charge(long bytes) throws MapException;
}
