package citadel.testkit;

import citadel.api.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The game's messages that a {@link FakePlayer} has received and the test has not taken, oldest first. */
final class ReceivedMessages {
    private static final int MAX_KINDS_SHOWN = 20;

    private final TestEngine engine;
    private final List<Message> messages = new ArrayList<>();

    ReceivedMessages(TestEngine engine) {
        this.engine = engine;
    }

    void add(Message message) {
        messages.add(message);
        engine.countUnread(message, 1);
    }

    Message await(int kind, Duration limit) {
        if (!engine.tickUntil(() -> indexOf(kind) >= 0, limit)) {
            List<Integer> kinds = messages.stream()
                    .map(Message::kind)
                    .distinct()
                    .limit(MAX_KINDS_SHOWN)
                    .toList();
            throw new AssertionError("no message of kind " + kind + " came within " + limit.toMillis()
                    + " ms of game time; the player has " + (kinds.isEmpty() ? "no messages" : "the kinds " + kinds));
        }
        Message message = messages.remove(indexOf(kind));
        engine.countUnread(message, -1);
        return message;
    }

    List<Message> take(Predicate<Message> wanted) {
        List<Message> taken = messages.stream().filter(wanted).toList();
        messages.removeIf(wanted);
        taken.forEach(message -> engine.countUnread(message, -1));
        return taken;
    }

    private int indexOf(int kind) {
        for (int i = 0; i < messages.size(); i++) {
            if (messages.get(i).kind() == kind) {
                return i;
            }
        }
        return -1;
    }
}
