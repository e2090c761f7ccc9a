package citadel.cook.tiled;

import citadel.cook.select.Selectors;
import citadel.cook.tiled.Labels.Mark;
import citadel.map.MapException;
import java.util.List;
import java.util.Optional;

/** Decides what is solid, from the marks in a map and the user's settings. */
final class TiledCollisionRules {
    /** How much of a tile is solid. A shape is solid in the first two cases. */
    enum Extent {
        WHOLE,
        SHAPES_OR_WHOLE,
        SHAPES,
        NOTHING
    }

    /** The rule that gave the verdict. */
    enum Reason {
        FLAG,
        SELECTOR,
        COLLISION_LAYER,
        CONVENTION,
        DEFAULT
    }

    record Verdict(Extent extent, Reason reason) {
        boolean isSolid() {
            return extent == Extent.WHOLE || extent == Extent.SHAPES_OR_WHOLE;
        }

        /** Whether {@code citadel_collision} or a selector decided it, so that no warning is needed. */
        boolean isExplicit() {
            return reason == Reason.FLAG || reason == Reason.SELECTOR;
        }
    }

    private final Selectors selectors;

    TiledCollisionRules(Selectors selectors) {
        this.selectors = selectors;
    }

    Verdict decide(LayerItem item) throws MapException {
        Optional<Boolean> selected = selectors.select(item);
        Optional<Boolean> flag = Labels.flag(item.labels());
        if (flag.orElse(false)) {
            return new Verdict(Extent.WHOLE, Reason.FLAG);
        }
        if (!selected.orElse(true)) {
            return new Verdict(Extent.NOTHING, Reason.SELECTOR);
        }
        if (item.layer().solid()) {
            return selected.isPresent() && flag.isEmpty()
                    ? new Verdict(Extent.WHOLE, Reason.SELECTOR)
                    : new Verdict(
                            item.object() == null ? Extent.WHOLE : Extent.SHAPES_OR_WHOLE, Reason.COLLISION_LAYER);
        }
        if (Labels.flag(item.allLabels()).isPresent()) {
            return new Verdict(Labels.flag(item.ownLabels()).isPresent() ? Extent.NOTHING : Extent.SHAPES, Reason.FLAG);
        }
        if (selected.isPresent()) {
            return new Verdict(Extent.WHOLE, Reason.SELECTOR);
        }
        if (Labels.marks(item.allLabels()).stream().anyMatch(Mark::solid)) {
            // If a colliding tile has shapes, such as a slope, they are its collision.
            return new Verdict(Extent.SHAPES_OR_WHOLE, Reason.CONVENTION);
        }
        return Labels.marks(item.ownLabels()).isEmpty()
                ? new Verdict(Extent.SHAPES, Reason.DEFAULT)
                : new Verdict(Extent.NOTHING, Reason.CONVENTION);
    }

    /** A collision shape of a tile is solid unless its own properties or a setting say otherwise. */
    Verdict decideShape(LayerItem shape) throws MapException {
        Optional<Boolean> selected = selectors.select(shape);
        Optional<Boolean> own = Labels.flag(shape.ownLabels());
        if (own.isPresent() || Labels.flag(shape.labels()).orElse(false)) {
            return new Verdict(own.orElse(true) ? Extent.WHOLE : Extent.NOTHING, Reason.FLAG);
        }
        if (selected.isPresent()) {
            return new Verdict(selected.get() ? Extent.WHOLE : Extent.NOTHING, Reason.SELECTOR);
        }
        List<Mark> marks = Labels.marks(shape.ownLabels());
        boolean solid = marks.isEmpty() || marks.stream().anyMatch(Mark::solid);
        return new Verdict(solid ? Extent.WHOLE : Extent.NOTHING, Reason.DEFAULT);
    }
}
