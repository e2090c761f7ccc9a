package citadel.cook.gltf.codec;

import citadel.map.MapException;

/** A limit on memory. A few compressed bytes can stand for any amount of data, so their number is no limit. */
@FunctionalInterface
public interface DecodeLimit {
    /** Called before the memory is taken. Throws if it is too much. */
    void charge(long bytes) throws MapException;
}
