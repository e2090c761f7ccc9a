/**
 * Collision, navigation and movement on a map. {@link citadel.spatial.Level#bake} makes a map ready for queries, and an
 * {@link citadel.spatial.Overlay} adds one room's obstacles and links to it. The library reads no files.
 */
@NullMarked
package citadel.spatial;

import org.jspecify.annotations.NullMarked;
