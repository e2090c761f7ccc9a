/** Floor plans. {@code FloorPlan} makes a {@code Drawing}, which {@code Png} and {@code Svg} write out. */
@NullMarked
package citadel.console.preview;

import org.jspecify.annotations.NullMarked;
