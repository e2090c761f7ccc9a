package citadel.engine.sync;

import java.util.ArrayList;
import java.util.List;

/** The groups of one place, and what they take of the {@link ReplicationBudget}. For that place's thread. */
final class Groups {
    /** So that the lobby's avatars take nothing of the budget. */
    private static final int LOBBY_GROUP_SIZE = ReplicationBudget.FREE_ACTORS;

    final List<Group> all = new ArrayList<>();

    private final ReplicationBudget budget;
    private final int groupSize;
    private int clients;
    private int avatars;
    /** Those that every group is told of: the script's actors and the demo movers. */
    private int sharedActors;

    private long heldPairs;

    Groups(ReplicationBudget budget, boolean isLobby, int demoMovers) {
        this.budget = budget;
        groupSize = isLobby ? LOBBY_GROUP_SIZE : Integer.MAX_VALUE;
        sharedActors = demoMovers;
    }

    /** Whether the budget allows so many more of each. */
    boolean haveSpaceFor(int moreClients, int moreAvatars, int moreActors) {
        return budget.allows(heldPairs, pairs(clients + moreClients, avatars + moreAvatars, sharedActors + moreActors));
    }

    /** Whether it allows so many clients in all, each with an avatar. A room in which nobody subscribes needs none of it. */
    boolean canHoldPlayers(int players) {
        return clients == 0 || budget.allows(heldPairs, pairs(players, players, sharedActors));
    }

    /** Puts a member in the first group that has a seat, unless it has one. False if the budget is spent. */
    boolean admit(Member member) {
        if (member.group == null && haveSpaceFor(1, 0, 0)) {
            Group group = all.stream()
                    .filter(each -> each.members.size() < groupSize)
                    .findFirst()
                    .orElseGet(this::addGroup);
            group.members.put(member.session.id(), member);
            member.group = group;
            clients++;
            charge();
        }
        return member.group != null;
    }

    /** The member keeps its reference to the group, by which it can still be told what it no longer sees. */
    void remove(Member member) {
        Group group = member.group;
        if (group != null) {
            group.members.remove(member.session.id());
            if (group.members.isEmpty()) {
                all.remove(group);
            }
            clients--;
            charge();
        }
    }

    void add(Replica replica) {
        if (replica.group == null) {
            sharedActors++;
        } else {
            replica.group.avatars.put(replica.actor.id(), replica);
            avatars++;
        }
        charge();
    }

    void remove(Replica replica) {
        if (replica.group == null) {
            sharedActors--;
        } else {
            replica.group.avatars.remove(replica.actor.id());
            avatars--;
        }
        charge();
    }

    private Group addGroup() {
        Group group = new Group();
        all.add(group);
        return group;
    }

    private void charge() {
        long pairs = pairs(clients, avatars, sharedActors);
        budget.add(pairs - heldPairs);
        heldPairs = pairs;
    }

    private long pairs(long clientCount, int avatarCount, long actorCount) {
        return clientCount * Math.max(0, Math.min(avatarCount, groupSize) + actorCount - ReplicationBudget.FREE_ACTORS);
    }
}
