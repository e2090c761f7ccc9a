package citadel.engine.maps;

/** Gives the newest catalog, on any thread and without blocking. Holding a catalog keeps all its maps in memory. */
public interface MapSource {
    MapCatalog current();
}
