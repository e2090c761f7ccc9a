/** What the OBJ and glTF readers share: choosing parts by name, and naming surfaces. */
@NullMarked
package citadel.cook.mesh;

import org.jspecify.annotations.NullMarked;
