/** The maps over HTTP: the catalog, queries, batches and downloads, and the OpenAPI description of all of {@code /v1}. */
@NullMarked
package citadel.console.api;

import org.jspecify.annotations.NullMarked;
