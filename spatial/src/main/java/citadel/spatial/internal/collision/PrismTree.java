package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A box tree that takes additions and removals in logarithmic time. A leaf goes down the side that it enlarges less, and
 * rotations keep the boxes small and the heights about level, as in Catto's dynamic tree (2009, 2019).
 */
final class PrismTree {
    /** How much the heights of two siblings may differ. A stricter balance would force boxes to overlap. */
    private static final int SLACK = 6;

    private @Nullable Node root;

    /** A box round a prism, or round two other nodes. */
    abstract static class Node {
        @Nullable
        Fork parent;

        int height;
        double minX;
        double maxX;
        double minY;
        double maxY;
        double minZ;
        double maxZ;

        final double entry(SweptBox swept) {
            return swept.entry(minX, maxX, minY, maxY, minZ, maxZ);
        }

        /** The sum of the width, height and depth of the box around both nodes. */
        final double extentWith(Node other) {
            return (Math.max(maxX, other.maxX) - Math.min(minX, other.minX))
                    + (Math.max(maxY, other.maxY) - Math.min(minY, other.minY))
                    + (Math.max(maxZ, other.maxZ) - Math.min(minZ, other.minZ));
        }

        /** The cost of inserting here is mostly how much the box must grow. If neither grows, the smaller wins. */
        final double costOf(Node other) {
            return extentWith(other) - 0.9 * extentWith(this);
        }
    }

    /** A prism, in a box that may be larger than it. The box may change only while the leaf is out of the tree. */
    static class Leaf extends Node {
        Prism prism;

        Leaf(Prism prism) {
            this.prism = prism;
            setBox(prism.centre, prism.extent);
        }

        final void setBox(Vec3 centre, Vec3 extent) {
            minX = minY = minZ = Double.POSITIVE_INFINITY;
            maxX = maxY = maxZ = Double.NEGATIVE_INFINITY;
            include(centre, extent);
        }

        final void include(Vec3 centre, Vec3 extent) {
            minX = Math.min(minX, centre.x() - extent.x());
            maxX = Math.max(maxX, centre.x() + extent.x());
            minY = Math.min(minY, centre.y() - extent.y());
            maxY = Math.max(maxY, centre.y() + extent.y());
            minZ = Math.min(minZ, centre.z() - extent.z());
            maxZ = Math.max(maxZ, centre.z() + extent.z());
        }

        final boolean holds(Vec3 centre, Vec3 extent) {
            return minX <= centre.x() - extent.x()
                    && maxX >= centre.x() + extent.x()
                    && minY <= centre.y() - extent.y()
                    && maxY >= centre.y() + extent.y()
                    && minZ <= centre.z() - extent.z()
                    && maxZ >= centre.z() + extent.z();
        }
    }

    private static final class Fork extends Node {
        Node first;
        Node second;

        Fork(Node first, Node second) {
            this.first = first;
            this.second = second;
        }

        void replace(Node child, Node with) {
            if (first == child) {
                first = with;
            } else {
                second = with;
            }
            with.parent = this;
        }

        Node other(Node child) {
            return first == child ? second : first;
        }

        void fit() {
            height = 1 + Math.max(first.height, second.height);
            minX = Math.min(first.minX, second.minX);
            maxX = Math.max(first.maxX, second.maxX);
            minY = Math.min(first.minY, second.minY);
            maxY = Math.max(first.maxY, second.maxY);
            minZ = Math.min(first.minZ, second.minZ);
            maxZ = Math.max(first.maxZ, second.maxZ);
        }

        /** Exchanges a child with a grandchild, to level the two sides or else to make a box smaller. */
        void rotate() {
            Node low = first.height < second.height ? first : second;
            if (other(low) instanceof Fork tall && tall.height > low.height + SLACK) {
                exchange(low, tall, tall.first.height < tall.second.height ? tall.second : tall.first);
            } else if (!tighten(low)) {
                tighten(other(low));
            }
        }

        private boolean tighten(Node child) {
            if (!(other(child) instanceof Fork fork)) {
                return false;
            }
            Node kept = fork.first.extentWith(child) < fork.second.extentWith(child) ? fork.first : fork.second;
            Node lifted = fork.other(kept);
            boolean better = kept.extentWith(child) < kept.extentWith(lifted)
                    && Math.abs(kept.height - child.height) <= SLACK
                    && Math.abs(1 + Math.max(kept.height, child.height) - lifted.height) <= SLACK;
            if (better) {
                exchange(child, fork, lifted);
            }
            return better;
        }

        private void exchange(Node child, Fork fork, Node grandchild) {
            replace(child, grandchild);
            fork.replace(grandchild, child);
            fork.fit();
        }
    }

    void add(Leaf leaf) {
        Node sibling = root;
        if (sibling == null) {
            root = leaf;
            leaf.parent = null;
            return;
        }
        while (sibling instanceof Fork fork) {
            sibling = fork.first.costOf(leaf) <= fork.second.costOf(leaf) ? fork.first : fork.second;
        }
        Fork pair = new Fork(sibling, leaf);
        substitute(sibling, pair);
        sibling.parent = pair;
        leaf.parent = pair;
        refit(pair);
    }

    void remove(Leaf leaf) {
        Fork pair = leaf.parent;
        if (pair == null) {
            root = null;
            return;
        }
        substitute(pair, pair.other(leaf));
        refit(pair.parent);
    }

    private void substitute(Node node, Node with) {
        if (node.parent == null) {
            root = with;
            with.parent = null;
        } else {
            node.parent.replace(node, with);
        }
    }

    private static void refit(@Nullable Fork from) {
        for (Fork fork = from; fork != null; fork = fork.parent) {
            fork.rotate();
            fork.fit();
        }
    }

    /** Visits each leaf whose box the swept box meets, nearer ones first. The visitor may lower its limit. */
    void visit(SweptBox swept, Consumer<Leaf> visitor) {
        visit(swept, Integer.MAX_VALUE, visitor);
    }

    /** Stops after so many leaves. */
    void visit(SweptBox swept, int most, Consumer<Leaf> visitor) {
        if (root != null) {
            visit(root, root.entry(swept), swept, most, visitor);
        }
    }

    /** Returns how many more leaves may be visited. */
    private static int visit(Node node, double entry, SweptBox swept, int most, Consumer<Leaf> visitor) {
        if (most == 0 || entry > swept.limit * (1 + 1e-12)) {
            return most;
        }
        if (node instanceof Fork fork) {
            double first = fork.first.entry(swept);
            double second = fork.second.entry(swept);
            Node nearer = first <= second ? fork.first : fork.second;
            int left = visit(nearer, Math.min(first, second), swept, most, visitor);
            return visit(fork.other(nearer), Math.max(first, second), swept, left, visitor);
        }
        visitor.accept((Leaf) node);
        return most - 1;
    }
}
