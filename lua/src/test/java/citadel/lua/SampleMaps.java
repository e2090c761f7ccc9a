package citadel.lua;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.server.catalog.CatalogLoader;

/** The sample game's levels, baked once for all tests. */
final class SampleMaps {
    static final MapCatalog ALL = CatalogLoader.load(Corpus.projectRoot().resolve("maps"), null);

    private SampleMaps() {}
}
