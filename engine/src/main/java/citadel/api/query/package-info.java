/**
 * The map queries as data: their names, parameters, results and descriptions. The Lua calls, the HTTP routes and their
 * references are all made from {@link citadel.api.query.Query}. Game logic calls {@link citadel.api.MapQueries} directly.
 */
@NullMarked
package citadel.api.query;

import org.jspecify.annotations.NullMarked;
