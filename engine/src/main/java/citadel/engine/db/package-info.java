/** A game's database, apart from how it is kept: checks, the order of calls, updates, and a database in memory. */
@NullMarked
package citadel.engine.db;

import org.jspecify.annotations.NullMarked;
