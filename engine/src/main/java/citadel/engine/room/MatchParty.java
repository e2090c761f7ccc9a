package citadel.engine.room;

import citadel.engine.room.MatchChannel.Step;
import citadel.engine.room.Matcher.Seeker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tickets that are seated all or none. A player alone is a party of one. Each member asks the room for a seat, and takes it
 * only when all have one. For the matcher's strand.
 */
final class MatchParty {
    /** That of its first member. The others can differ only in their timeout. */
    final MatchQuery query;

    final int size;
    final List<Seeker> members = new ArrayList<>();

    /** The room that it has been offered. It is 0 until then, and while its first member is still creating the room. */
    long roomId;

    /** The name of the room that it has been told to create, or null. */
    @Nullable
    String newRoomName;

    long queuedNanos;
    long offeredNanos;

    /** Whether the last search found no room for it. */
    boolean foundNoRoom;

    private final MatchQueue queue;
    private final Set<Seeker> seated = new HashSet<>();
    private boolean offered;

    MatchParty(MatchQueue queue, MatchQuery query) {
        this.queue = queue;
        this.query = query;
        size = query.partySize();
    }

    /** Whether it may be offered that room, in which so many seats are on offer to others. */
    boolean accepts(RoomInfo room, int onOffer) {
        return room.hasFreeSeats((long) size + onOffer)
                && query.criteria().matches(room)
                && members.stream()
                        .noneMatch(member -> member.avoided.contains(room.id())
                                || member.avoided.size() >= MatchTicket.MAX_AVOIDED_ROOMS);
    }

    /** Whether it has been told to create a room, and has not reported its id yet. */
    boolean awaitsItsRoom() {
        return newRoomName != null && roomId == 0;
    }

    void offer(RoomInfo room, long nowNanos) {
        offered = true;
        offeredNanos = nowNanos;
        roomId = room.id();
        members.forEach(member -> member.toTicket.send(Step.JOIN, room.id(), room.name()));
    }

    void offerNewRoom(String name, long nowNanos) {
        offered = true;
        offeredNanos = nowNanos;
        newRoomName = name;
        members.get(0).toTicket.send(Step.CREATE, 0, name);
    }

    void onStep(Seeker member, Step step, long room, String text) {
        switch (step) {
            case SEATED -> onSeated(member, room);
            case ENTERED -> {
                roomId = room;
                drop(member);
            }
            case FAILED -> {
                if (seated.size() == size) {
                    drop(member);
                } else {
                    members.forEach(each -> each.toTicket.send(Step.FAILED, 0, text));
                    disband();
                }
            }
            default -> throw new IllegalStateException(step + " is not a step for a matcher");
        }
    }

    void onLeft(Seeker member) {
        if (offered && seated.size() < size) {
            disband();
        } else {
            drop(member);
        }
    }

    /** Makes the members give back any seats. Those that still want a room then ask again. */
    void disband() {
        for (Seeker member : List.copyOf(members)) {
            member.toTicket.close();
            drop(member);
        }
    }

    private void onSeated(Seeker member, long room) {
        if (roomId == 0) {
            roomId = room;
            String name = Objects.requireNonNull(newRoomName);
            members.stream().skip(1).forEach(other -> other.toTicket.send(Step.JOIN_NEW, room, name));
        } else if (room != roomId) {
            // The new room's node was lost, and the creator's join has made the room again elsewhere.
            disband();
            return;
        }
        if (seated.add(member) && seated.size() == size) {
            members.forEach(each -> each.toTicket.send(Step.ENTER, room, ""));
        }
    }

    private void drop(Seeker member) {
        member.party = null;
        members.remove(member);
        queue.onMemberGone(this);
    }
}
