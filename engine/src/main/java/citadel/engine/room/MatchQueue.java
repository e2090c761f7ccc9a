package citadel.engine.room;

import citadel.engine.room.Matcher.Seeker;
import citadel.engine.scheduler.Strand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The parties that wait for a room, in order of arrival. For the matcher's strand.
 *
 * <p>It offers a party the fullest room that fits and has seats besides those already offered. Only when no room has, and
 * no offer that is under way could change that, does it have the party create a room. The room itself grants the seats, so
 * a wrong offer costs a try, but overfills nothing.
 */
final class MatchQueue {
    /** After this, an offer that a slow guard holds up no longer keeps other parties from creating a room. */
    private static final int SLOW_OFFER_SECONDS = 3;

    private static final long SLOW_OFFER_NANOS = TimeUnit.SECONDS.toNanos(SLOW_OFFER_SECONDS);

    /** Long enough for an interceptor and a guard that both wait. */
    private static final int MAX_OFFER_SECONDS = 25;

    private record PartyKey(RoomCriteria filter, String code, int size) {
        PartyKey(MatchQuery query) {
            this(query.criteria(), query.party(), query.partySize());
        }
    }

    private final RoomManager manager;
    private final Strand strand;
    private final MatchRooms rooms;
    private final Map<PartyKey, MatchParty> incomplete = new HashMap<>();
    private final Set<MatchParty> waiting = new LinkedHashSet<>();

    /** A party stays here after its offer has ended, until its room has said how many seats are left. */
    private final Set<MatchParty> offered = new LinkedHashSet<>();

    private boolean runPosted;

    MatchQueue(RoomManager manager, Strand strand) {
        this.manager = manager;
        this.strand = strand;
        rooms = new MatchRooms(manager, strand);
    }

    void add(Seeker seeker, MatchQuery query) {
        MatchParty party = incomplete.computeIfAbsent(new PartyKey(query), first -> new MatchParty(this, query));
        seeker.party = party;
        party.members.add(seeker);
        if (party.members.size() == party.size) {
            incomplete.remove(new PartyKey(query));
            party.queuedNanos = manager.nanoTime();
            waiting.add(party);
            postRun();
        }
    }

    void onMemberGone(MatchParty party) {
        if (waiting.remove(party)) {
            // The others start again, since a newer party may have the code by now.
            party.disband();
        } else if (party.members.isEmpty()) {
            incomplete.remove(new PartyKey(party.query), party);
            if (party.roomId != 0) {
                rooms.ask(party.roomId, () -> {
                    rooms.doubtReservedSeats(party.roomId);
                    endOffer(party);
                });
            } else {
                endOffer(party);
            }
        }
    }

    private void endOffer(MatchParty party) {
        if (offered.remove(party)) {
            postRun();
        }
    }

    /** Returns whether it must be polled again. */
    boolean poll(long nowNanos) {
        List.copyOf(offered).stream()
                .filter(party -> nowNanos - party.offeredNanos >= TimeUnit.SECONDS.toNanos(MAX_OFFER_SECONDS))
                .forEach(MatchParty::disband);
        postRun();
        return rooms.poll(nowNanos) || !incomplete.isEmpty() || !waiting.isEmpty() || !offered.isEmpty();
    }

    private void postRun() {
        if (!runPosted) {
            runPosted = true;
            strand.post(() -> {
                runPosted = false;
                if (!waiting.isEmpty() || offered.stream().anyMatch(MatchParty::awaitsItsRoom)) {
                    new Round().run();
                }
                rooms.forgetFresh();
            });
        }
    }

    /** One pass over the queue. It offers only rooms that have just described themselves, and asks any other first. */
    private final class Round {
        final long now = manager.nanoTime();
        final List<RoomInfo> candidates = rooms.withFreeSeats();
        final List<RoomInfo> fresh = candidates.stream().filter(rooms::isFresh).toList();

        /** By room: the seats that are on offer, or that will be if the room confirms them. */
        final Map<Long, Integer> onOffer = new HashMap<>();

        /** The rooms with a seat on offer that may yet turn out to be free. */
        final Set<RoomInfo> undecided = new HashSet<>();

        final List<MatchParty> creators = new ArrayList<>();

        void run() {
            Set<Long> undecidedIds = new HashSet<>();
            for (MatchParty party : offered) {
                onOffer.merge(party.roomId, party.size, Integer::sum);
                if (now - party.offeredNanos < SLOW_OFFER_NANOS) {
                    undecidedIds.add(party.roomId);
                    if (party.newRoomName != null) {
                        creators.add(party);
                    }
                }
            }
            candidates.stream().filter(room -> undecidedIds.contains(room.id())).forEach(undecided::add);
            List<MatchParty> earlierOffers = List.copyOf(offered);
            List.copyOf(waiting).forEach(this::place);
            earlierOffers.stream().filter(MatchParty::awaitsItsRoom).forEach(this::callOffIfOvertaken);
        }

        void place(MatchParty party) {
            boolean mustWait = undecided.stream().anyMatch(room -> party.accepts(room, 0))
                    || creators.stream().anyMatch(creator -> waitsFor(party, creator));
            // A long queue would otherwise search all rooms for each party in each round.
            RoomInfo room = takeSeats(party, mustWait && party.foundNoRoom ? fresh : candidates);
            party.foundNoRoom = room == null;
            if (room != null) {
                undecided.add(room);
                if (rooms.isFresh(room)) {
                    moveToOffered(party).offer(room, now);
                } else if (!rooms.isAsking(room.id())) {
                    rooms.ask(room.id(), MatchQueue.this::postRun);
                }
            } else if (!mustWait) {
                creators.add(party);
                moveToOffered(party)
                        .offerNewRoom(
                                party.query.nameForNewRoom(
                                        manager.game().random().nextLong()),
                                now);
            }
        }

        /** A creator that came much later does not count, or a stream of them could keep a party waiting for ever. */
        boolean waitsFor(MatchParty party, MatchParty creator) {
            return creator.queuedNanos - party.queuedNanos < SLOW_OFFER_NANOS && party.query.overlaps(creator.query);
        }

        /** A creator asks again if seats have appeared that nobody else needs, so that it does not play alone. */
        void callOffIfOvertaken(MatchParty creator) {
            if (takeSeats(creator, fresh) != null
                    && candidates.stream().noneMatch(room -> room.name().equals(creator.newRoomName))) {
                creator.disband();
            }
        }

        /** Counts the party into the fullest room that takes it, or the oldest of several. */
        @Nullable
        RoomInfo takeSeats(MatchParty party, List<RoomInfo> among) {
            RoomInfo best = null;
            int most = 0;
            for (RoomInfo room : among) {
                int coming = onOffer.getOrDefault(room.id(), 0);
                int players = room.players() + room.reserved() + coming;
                if ((best == null || players > most || (players == most && room.id() < best.id()))
                        && party.accepts(room, coming)) {
                    best = room;
                    most = players;
                }
            }
            if (best != null) {
                onOffer.merge(best.id(), party.size, Integer::sum);
            }
            return best;
        }

        MatchParty moveToOffered(MatchParty party) {
            waiting.remove(party);
            offered.add(party);
            return party;
        }
    }
}
