package citadel.spatial.internal.crowd;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hashed grid of the members in plan. It is updated as they move, so members that stand still cost nothing. */
final class NeighbourGrid {
    /** The key of members that are wider than a cell. Otherwise every search would have to reach as far as they do. */
    private static final long WIDE = Long.MIN_VALUE;

    /** A walker stops looking once it overlaps this many others, so that a pile does not cost quadratic time. */
    private static final int MAX_OVERLAPS = 8;

    private final double cellsPerUnit;
    private @Nullable CrowdMember[] buckets = new CrowdMember[16];
    private int size;
    private int wideCount;
    private int overlaps;
    private double largestNarrowRadius;

    NeighbourGrid(double cellSize) {
        cellsPerUnit = 1 / cellSize;
    }

    void add(CrowdMember member) {
        if (++size > buckets.length / 2) {
            grow();
        }
        if (isWide(member)) {
            wideCount++;
        } else {
            largestNarrowRadius = Math.max(largestNarrowRadius, member.radius);
        }
        link(member);
    }

    void remove(CrowdMember member) {
        size--;
        wideCount -= isWide(member) ? 1 : 0;
        unlink(member);
    }

    void update(CrowdMember member) {
        if (!member.removed && cellOf(member) != member.cell) {
            unlink(member);
            link(member);
        }
    }

    /** Lists the solid members on a walker's floor whose outline is within a gap of its own. */
    void collect(Walker walker, double gap, List<CrowdMember> found) {
        found.clear();
        overlaps = 0;
        double reach = walker.radius + gap + largestNarrowRadius;
        int firstColumn = line(walker.x - reach);
        int lastColumn = line(walker.x + reach);
        int firstRow = line(walker.z - reach);
        int lastRow = line(walker.z + reach);
        if ((lastColumn - firstColumn + 1.0) * (lastRow - firstRow + 1.0) > buckets.length) {
            for (CrowdMember first : buckets) {
                for (CrowdMember other = first; other != null && overlaps < MAX_OVERLAPS; other = other.nextInBucket) {
                    addIfNear(walker, other, gap, found);
                }
            }
            return;
        }
        // Its own cell comes first, because that is where a pile would be.
        long own = cell(line(walker.x), line(walker.z));
        collectCell(own, walker, gap, found);
        for (int row = firstRow; row <= lastRow; row++) {
            for (int column = firstColumn; column <= lastColumn; column++) {
                if (cell(column, row) != own) {
                    collectCell(cell(column, row), walker, gap, found);
                }
            }
        }
        if (wideCount > 0) {
            collectCell(WIDE, walker, gap, found);
        }
    }

    private void collectCell(long cell, Walker walker, double gap, List<CrowdMember> found) {
        for (CrowdMember other = buckets[bucket(cell)];
                other != null && overlaps < MAX_OVERLAPS;
                other = other.nextInBucket) {
            if (other.cell == cell) {
                addIfNear(walker, other, gap, found);
            }
        }
    }

    private void addIfNear(Walker walker, CrowdMember other, double gap, List<CrowdMember> found) {
        double dx = other.x - walker.x;
        double dz = other.z - walker.z;
        double reach = walker.radius + gap + other.radius;
        if (dx * dx + dz * dz < reach * reach && other != walker && other.isSolid() && walker.sharesStoreyWith(other)) {
            found.add(other);
            double touching = walker.radius + other.radius;
            overlaps += other instanceof Walker && dx * dx + dz * dz < 0.9 * touching * touching ? 1 : 0;
        }
    }

    private void grow() {
        @Nullable CrowdMember[] old = buckets;
        buckets = new CrowdMember[2 * old.length];
        for (CrowdMember first : old) {
            for (CrowdMember member = first; member != null; ) {
                CrowdMember next = member.nextInBucket;
                link(member);
                member = next;
            }
        }
    }

    private void link(CrowdMember member) {
        member.cell = cellOf(member);
        int bucket = bucket(member.cell);
        CrowdMember first = buckets[bucket];
        member.previousInBucket = null;
        member.nextInBucket = first;
        if (first != null) {
            first.previousInBucket = member;
        }
        buckets[bucket] = member;
    }

    private void unlink(CrowdMember member) {
        if (member.previousInBucket == null) {
            buckets[bucket(member.cell)] = member.nextInBucket;
        } else {
            member.previousInBucket.nextInBucket = member.nextInBucket;
        }
        if (member.nextInBucket != null) {
            member.nextInBucket.previousInBucket = member.previousInBucket;
        }
    }

    private boolean isWide(CrowdMember member) {
        return member.radius * cellsPerUnit > 1;
    }

    private long cellOf(CrowdMember member) {
        return isWide(member) ? WIDE : cell(line(member.x), line(member.z));
    }

    private int line(double coordinate) {
        return (int) Math.max(-(1 << 29), Math.min(Math.floor(coordinate * cellsPerUnit), 1 << 29));
    }

    private static long cell(int column, int row) {
        return ((long) row << 32) + column;
    }

    private int bucket(long cell) {
        return (int) ((cell * 0x9E3779B97F4A7C15L) >>> 36) & (buckets.length - 1);
    }
}
