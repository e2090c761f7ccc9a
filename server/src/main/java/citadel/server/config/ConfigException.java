package citadel.server.config;

import java.util.List;

/** Settings that cannot be used. Each problem is one line for the user: the place, the cause and the remedy. */
public final class ConfigException extends Exception {
    private static final long serialVersionUID = 1;

    private final String[] problems;

    public ConfigException(List<String> problems) {
        super(String.join("\n", problems));
        this.problems = problems.toArray(String[]::new);
    }

    public ConfigException(String problem) {
        this(List.of(problem));
    }

    public List<String> problems() {
        return List.of(problems);
    }
}
