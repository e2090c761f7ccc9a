/** The map queries, with their parameters, options and reasons, for scripts and HTTP alike. It knows neither Lua nor JSON. */
@NullMarked
package citadel.engine.query;

import org.jspecify.annotations.NullMarked;
