package citadel.api;

/** Game logic passed a value that does not fit. It names the parameter, so that a language binding can point at it. */
public final class ArgumentException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String parameter;
    private final String problem;

    /** The problem is a whole sentence, or else begins with "must" and has the parameter as its subject. */
    public ArgumentException(String parameter, String problem) {
        super(problem.startsWith("must ") ? parameter + " " + problem : problem);
        this.parameter = parameter;
        this.problem = problem;
    }

    /** The parameter's name, such as {@code radius} or {@code options}. */
    public String parameter() {
        return parameter;
    }

    /** What is wrong with it, such as {@code must not be negative}. */
    public String problem() {
        return problem;
    }
}
