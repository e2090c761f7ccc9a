/** Jazzer's targets, one for each parser. See docs/internals/fuzzing.md. */
@NullMarked
package citadel.fuzz;

import org.jspecify.annotations.NullMarked;
