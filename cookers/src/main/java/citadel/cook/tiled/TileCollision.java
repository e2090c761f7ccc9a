package citadel.cook.tiled;

import citadel.cook.geometry.Footprint;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Gid;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Tileset;
import citadel.cook.tiled.model.Tilesets;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;

/** The collision of one tile with its flips, placed just where Tiled draws its image. */
final class TileCollision {
    private final int gid;
    private final int localId;
    private final Tileset tileset;
    private final Tileset.Tile tile;

    TileCollision(int gid, Tilesets tilesets) throws MapException {
        Tilesets.Found found = tilesets.find(gid);
        this.gid = gid;
        localId = found.localId();
        tileset = found.tileset();
        tile = tileset.tile(localId);
    }

    /** Footprints measured from the bottom left corner of the cell, on which the image stands. */
    List<Footprint> inCell(int cellWidth, int cellHeight, boolean solidLayer) throws MapException {
        boolean fitsGrid = tileset.drawing().fitsGrid();
        double width = fitsGrid ? cellWidth : tile.width();
        double height = fitsGrid ? cellHeight : tile.height();
        return footprints(solidLayer || isFlagged(), draw(width, height));
    }

    /** Footprints of a tile object, measured from its layer's origin. */
    List<Footprint> asObject(MapObject object, boolean solidLayer) throws MapException {
        Boolean flag = CollisionMarks.flag(object.properties()).orElse(null);
        if (Boolean.FALSE.equals(flag) && !solidLayer) {
            return List.of();
        }
        boolean whole = (flag == null ? isFlagged() : flag) || (solidLayer && !hasArea());
        double width = object.width() == 0 ? tile.width() : object.width();
        double height = object.height() == 0 ? tile.height() : object.height();
        String alignment = tileset.drawing().objectAlignment();
        if (alignment.equals("unspecified")) {
            alignment = "bottomleft";
        }
        double left = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? -width : -width / 2;
        double bottom = alignment.startsWith("bottom") ? 0 : alignment.startsWith("top") ? height : height / 2;
        return footprints(whole, draw(width, height).translate(left, bottom).compose(Shapes.placement(object)));
    }

    private boolean hasArea() throws MapException {
        return !footprints(false, new AffineTransformation()).isEmpty();
    }

    private boolean isFlagged() throws MapException {
        try {
            return CollisionMarks.flag(tile.properties()).orElse(false);
        } catch (MapException e) {
            throw Messages.at(describe(), e);
        }
    }

    /** Maps the image into a box of this size whose bottom left corner is the origin. */
    private AffineTransformation draw(double width, double height) {
        Tileset.Drawing drawing = tileset.drawing();
        double scaleX = width / tile.width();
        double scaleY = height / tile.height();
        if (drawing.keepsAspect()) {
            scaleX = Math.min(scaleX, scaleY);
            scaleY = scaleX;
        }
        AffineTransformation image = AffineTransformation.translationInstance(-tile.width() / 2.0, -tile.height() / 2.0)
                .scale(scaleX, scaleY);
        boolean turned = (gid & Gid.FLIP_DIAGONAL) != 0;
        if (turned) {
            image.compose(new AffineTransformation(0, 1, 0, 1, 0, 0));
        }
        return image.scale((gid & Gid.FLIP_X) != 0 ? -1 : 1, (gid & Gid.FLIP_Y) != 0 ? -1 : 1)
                .translate((turned ? height : width) / 2, -(turned ? width : height) / 2)
                .translate(drawing.offsetX() * scaleX, drawing.offsetY() * scaleY);
    }

    private List<Footprint> footprints(boolean whole, AffineTransformation placement) throws MapException {
        if (!whole && tile.shapes().isEmpty()) {
            return List.of();
        }
        if (tile.width() <= 0 || tile.height() <= 0) {
            throw new MapException(
                    describe() + " has no stated size; save the tileset again from Tiled, with its images in place");
        }
        List<Footprint> footprints = new ArrayList<>();
        if (whole) {
            footprints.add(Footprint.of(Footprint.rectangle(tile.width(), tile.height()))
                    .transformed(placement));
        }
        Envelope image = new Envelope(0, tile.width(), 0, tile.height());
        for (MapObject shape : tile.shapes()) {
            if (whole && image.covers(Shapes.bounds(shape))) {
                continue;
            }
            try {
                if (tileset.drawing().isometricShapes()) {
                    throw new MapException("shapes on an isometric grid are not supported; in Tiled, set the tileset's"
                            + " Orientation to Orthogonal and draw them again");
                }
                Shapes.footprint(shape).ifPresent(footprint -> footprints.add(footprint.transformed(placement)));
            } catch (MapException e) {
                throw Messages.at(describe() + ": " + Shapes.describe(shape), e);
            }
        }
        return footprints;
    }

    private String describe() {
        return "tile " + localId + " of tileset " + Messages.quote(tileset.name());
    }
}
