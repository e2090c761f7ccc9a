package citadel.cook.tiled;

import citadel.cook.geometry.GroundPaint;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.tiled.CollisionWarnings.Count;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Adds the collision of one tile layer to the walls, and its surfaces to the ground. */
final class TileWalls {
    private static final int MAX_CACHED_TILES = 1 << 16;

    /** What one tile adds, from the anchor of its cell. */
    private record TileContent(
            WallBuilder.@Nullable Batch cell,
            List<Piece> pieces,
            String groundSurface,
            TileCollision tile,
            Counter uses) {}

    private static final class Counter {
        long cells;
    }

    /** The block is null unless the footprint is one that merges. */
    private record Piece(
            WallBuilder.Batch batch,
            WallFootprint footprint,
            @Nullable Envelope block) {}

    private final PlacedLayer layer;
    private final Tilesets tilesets;
    private final TiledProjection projection;
    private final TiledCollisionRules rules;
    private final TiledAdvice advice;
    private final WallBuilder walls;
    private final GroundPaint.Cells ground;
    private final Map<Long, TileContent> tileContents = new LinkedHashMap<>();

    TileWalls(
            PlacedLayer layer,
            Tilesets tilesets,
            TiledProjection projection,
            TiledCollisionRules rules,
            TiledAdvice advice,
            WallBuilder walls) {
        this.layer = layer;
        this.tilesets = tilesets;
        this.projection = projection;
        this.walls = walls;
        this.rules = rules;
        this.advice = advice;
        this.ground = walls.paint().cells(projection.lattice());
    }

    /** Also widens {@code painted}, a box of columns and rows, to hold every tile. */
    void add(TiledLayer.Chunk chunk, CoveredTiles coveredTiles, Envelope painted) throws MapException {
        chunk.forEachTile((gid, column, row) -> {
            painted.expandToInclude(column, row);
            painted.expandToInclude(column + 1, row + 1);
            place(content(gid, coveredTiles.covers(layer.index(), column, row)), column, row);
        });
    }

    /** Call once, after the last chunk. */
    void finish() throws MapException {
        reportTiles();
        ground.paint(layer.x(), layer.y());
    }

    private void reportTiles() {
        tileContents.values().forEach(content -> content.tile().report(advice, new Count(content.uses().cells, 0)));
        tileContents.clear();
    }

    private void place(TileContent content, int column, int row) throws MapException {
        content.uses().cells++;
        if (!content.groundSurface().isEmpty()) {
            ground.add(content.groundSurface(), column, row);
        }
        if (content.cell() != null) {
            content.cell().addCell(projection.lattice(), column, row, layer.x(), layer.y());
        }
        for (Piece piece : content.pieces()) {
            Coordinate anchor = projection.lattice().anchor(column, row);
            if (piece.block() != null) {
                piece.batch().addBlock(piece.block(), layer.x() + anchor.x, layer.y() + anchor.y);
            } else {
                piece.batch().addPrism(piece.footprint(), layer.x() + anchor.x, layer.y() + anchor.y);
            }
        }
    }

    private TileContent content(int gid, boolean bridged) throws MapException {
        long key = Integer.toUnsignedLong(gid) * 2 + (bridged ? 1 : 0);
        TileContent content = tileContents.get(key);
        if (content == null) {
            TileCollision tile =
                    new TileCollision(gid, tilesets, projection, rules, LayerItem.in(layer, bridged), null);
            List<Piece> pieces = new ArrayList<>();
            for (TileCollision.Part part : tile.inCell()) {
                WallFootprint footprint = part.footprint();
                pieces.add(
                        new Piece(part.style().in(walls), footprint, isBlock(footprint) ? footprint.bounds() : null));
            }
            content = new TileContent(
                    tile.fillsCell() ? tile.style(layer.style()).in(walls) : null,
                    pieces,
                    tile.groundSurface(),
                    tile,
                    new Counter());
            if (tileContents.size() == MAX_CACHED_TILES) {
                reportTiles();
            }
            tileContents.put(key, content);
        }
        return content;
    }

    /**
     * Rectangles with fractional sizes are not merged: they seldom touch, and each would cut a whole row into more
     * strips.
     */
    private static boolean isBlock(WallFootprint footprint) {
        double height = footprint.bounds().getHeight();
        return footprint.isAlignedRectangle() && Math.abs(height - Math.rint(height)) < 1e-9;
    }
}
