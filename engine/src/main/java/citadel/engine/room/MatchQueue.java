package citadel.engine.room;

import citadel.engine.room.Matcher.Seeker;
import citadel.engine.scheduler.Strand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The parties that wait for a room by one filter, in order of arrival. For the matcher's strand.
 *
 * <p>It offers a party the fullest room that has seats besides those already offered. Only when no room has, and no offer
 * that is under way could change that, does it have one party create a room. The room itself grants the seats, so a wrong
 * offer costs a try, but overfills nothing.
 */
final class MatchQueue {
    /** How many parties at the front are looked at, so that a small one can pass a large one that needs a new room. */
    private static final int PARTIES_IN_VIEW = 32;

    /** After this, a slow guard in a room no longer holds up the creation of the next room. */
    private static final long JOIN_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Long enough for an interceptor and a guard that both wait. */
    private static final int MAX_OFFER_SECONDS = 25;

    private final RoomManager manager;
    private final Strand strand;
    private final MatchRooms rooms;

    /** The parties that lack members, by their size and code. */
    private final Map<String, MatchParty> incomplete = new HashMap<>();

    private final Set<MatchParty> waiting = new LinkedHashSet<>();
    private final Set<MatchParty> offered = new LinkedHashSet<>();
    private boolean runPosted;

    MatchQueue(RoomManager manager, Strand strand, RoomCriteria filter) {
        this.manager = manager;
        this.strand = strand;
        rooms = new MatchRooms(manager, strand, filter);
    }

    void add(Seeker seeker, MatchQuery query) {
        MatchParty party = incomplete.computeIfAbsent(
                key(query.party(), query.partySize()), first -> new MatchParty(this, query.party(), query.partySize()));
        seeker.party = party;
        party.members.add(seeker);
        if (party.members.size() == party.size) {
            incomplete.remove(key(party.code, party.size));
            waiting.add(party);
            postRun();
        }
    }

    void onMemberGone(MatchParty party) {
        if (waiting.remove(party)) {
            // The others start again, since a newer party may have the code by now.
            party.disband();
        } else if (party.members.isEmpty()) {
            incomplete.remove(key(party.code, party.size), party);
            if (offered.remove(party) && party.roomId != 0) {
                rooms.markChanged(party.roomId);
            }
        }
        postRun();
    }

    /** Returns whether the queue is still needed. */
    boolean poll(long nowNanos) {
        List.copyOf(offered).stream()
                .filter(party -> nowNanos - party.offeredNanos >= TimeUnit.SECONDS.toNanos(MAX_OFFER_SECONDS))
                .forEach(MatchParty::disband);
        postRun();
        return rooms.poll(nowNanos) || !incomplete.isEmpty() || !waiting.isEmpty() || !offered.isEmpty();
    }

    private static String key(String code, int size) {
        return size + " " + code;
    }

    private void postRun() {
        if (!runPosted && !waiting.isEmpty()) {
            runPosted = true;
            strand.post(() -> {
                runPosted = false;
                run(0, 0);
            });
        }
    }

    /**
     * Makes the offers that it can, and then asks the next room for its state or has a room created.
     *
     * @param freshId the room that has just described itself, or 0. Only such a room is offered.
     * @param offeredBefore the seats that were on offer in it when it was asked. It may not have counted those.
     */
    private void run(long freshId, int offeredBefore) {
        if (rooms.isAsking() || waiting.isEmpty()) {
            return;
        }
        List<RoomInfo> candidates = rooms.withFreeSeats();
        Map<Long, Integer> onOffer = new HashMap<>();
        offered.forEach(party -> onOffer.merge(party.roomId, party.size, Integer::sum));
        onOffer.merge(freshId, offeredBefore, Math::max);
        long toAsk = rooms.anyChanged();
        for (MatchParty party : waiting.stream().limit(PARTIES_IN_VIEW).toList()) {
            RoomInfo room = fullest(candidates, party, onOffer);
            if (room != null && room.id() == freshId) {
                onOffer.merge(freshId, party.size, Integer::sum);
                moveToOffered(party).offer(room, manager.nanoTime());
            } else if (room != null) {
                toAsk = room.id();
                break;
            }
        }
        if (waiting.isEmpty()) {
            return;
        }
        if (toAsk != 0) {
            long id = toAsk;
            int before = offered.stream()
                    .filter(party -> party.roomId == id)
                    .mapToInt(party -> party.size)
                    .sum();
            rooms.ask(id, () -> run(id, before));
        } else if (freshId != 0) {
            // Decide with the current count of offers, and with the parties that have moved into view.
            postRun();
        } else if (needsNewRoom(waiting.iterator().next(), candidates)) {
            String name = "match-"
                    + HexFormat.of().toHexDigits(manager.game().random().nextLong());
            moveToOffered(waiting.iterator().next()).offerNewRoom(name, manager.nanoTime());
        }
    }

    /** Of equally full rooms it takes the oldest. */
    private static @Nullable RoomInfo fullest(List<RoomInfo> candidates, MatchParty party, Map<Long, Integer> onOffer) {
        RoomInfo best = null;
        int bestPlayers = -1;
        for (RoomInfo room : candidates) {
            int coming = onOffer.getOrDefault(room.id(), 0);
            int players = room.players() + room.reserved() + coming;
            if (players > bestPlayers && room.hasFreeSeats((long) party.size + coming) && party.accepts(room.id())) {
                best = room;
                bestPlayers = players;
            }
        }
        return best;
    }

    /** False while a room is being created, or a seat on offer may still turn out to be free. */
    private boolean needsNewRoom(MatchParty party, List<RoomInfo> candidates) {
        long now = manager.nanoTime();
        Set<Long> undecided = new HashSet<>();
        for (MatchParty other : offered) {
            if (other.createsRoom) {
                return false;
            } else if (now - other.offeredNanos < JOIN_PATIENCE_NANOS) {
                undecided.add(other.roomId);
            }
        }
        return candidates.stream()
                .noneMatch(room ->
                        undecided.contains(room.id()) && room.hasFreeSeats(party.size) && party.accepts(room.id()));
    }

    private MatchParty moveToOffered(MatchParty party) {
        waiting.remove(party);
        offered.add(party);
        return party;
    }
}
