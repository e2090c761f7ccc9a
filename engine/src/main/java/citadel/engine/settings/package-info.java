/** The settings that the engine runs by. */
@NullMarked
package citadel.engine.settings;

import org.jspecify.annotations.NullMarked;
