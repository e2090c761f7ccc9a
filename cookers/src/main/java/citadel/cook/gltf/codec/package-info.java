/**
 * Decoders for Draco and meshopt, written from their specifications.
 *
 * <p>No library is used. The makers' decoders are native code, which needs a build for each platform, and a fault in
 * which ends the server. Their WebAssembly builds come from npm, not Maven, and would need a runtime. Drako 1.4.2, a Java
 * port of Draco, fails on about one in eight of the streams that Draco's encoder writes over its range of settings, and
 * can loop for ever on a damaged one.
 */
@NullMarked
package citadel.cook.gltf.codec;

import org.jspecify.annotations.NullMarked;
