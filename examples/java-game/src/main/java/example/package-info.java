/** A whole game on the Java API. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
