package citadel.engine.sync;

import java.util.ArrayList;
import java.util.List;

/** The groups of one room or of the lobby, and their share of the {@link ReplicationBudget}. Not thread-safe. */
final class ReplicationGroups {
    /** With groups of this size, the lobby's avatars use none of the budget. */
    private static final int LOBBY_GROUP_SIZE = ReplicationBudget.FREE_ACTORS;

    final List<ReplicationGroup> all = new ArrayList<>();

    private final ReplicationBudget budget;
    private final int groupSize;
    private int clients;
    private int avatars;
    /** The number of actors that every group is told of: the NPCs and the demo movers. */
    private int sharedActors;

    private long heldPairs;

    ReplicationGroups(ReplicationBudget budget, boolean isLobby, int demoMovers) {
        this.budget = budget;
        groupSize = isLobby ? LOBBY_GROUP_SIZE : Integer.MAX_VALUE;
        sharedActors = demoMovers;
    }

    /** Whether the budget allows so many more of each. */
    boolean hasSpaceFor(int moreClients, int moreAvatars, int moreActors) {
        return budget.allows(heldPairs, pairs(clients + moreClients, avatars + moreAvatars, sharedActors + moreActors));
    }

    /** Whether the budget allows so many clients, each with an avatar. A room with no subscribers needs no budget. */
    boolean canHoldPlayers(int players) {
        return clients == 0 || budget.allows(heldPairs, pairs(players, players, sharedActors));
    }

    /** Puts a member in the first group with space, unless it is in one. Returns false if the budget is spent. */
    boolean admit(SyncMember member) {
        if (member.group == null && hasSpaceFor(1, 0, 0)) {
            ReplicationGroup group = all.stream()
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

    /** The member keeps its reference to the group, so that it can still be told to despawn the actors there. */
    void remove(SyncMember member) {
        ReplicationGroup group = member.group;
        if (group != null) {
            group.members.remove(member.session.id());
            if (group.members.isEmpty()) {
                all.remove(group);
            }
            clients--;
            charge();
        }
    }

    void add(ActorReplica replica) {
        if (replica.group == null) {
            sharedActors++;
        } else {
            replica.group.avatars.put(replica.actor.id(), replica);
            avatars++;
        }
        charge();
    }

    void remove(ActorReplica replica) {
        if (replica.group == null) {
            sharedActors--;
        } else {
            replica.group.avatars.remove(replica.actor.id());
            avatars--;
        }
        charge();
    }

    private ReplicationGroup addGroup() {
        ReplicationGroup group = new ReplicationGroup();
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
