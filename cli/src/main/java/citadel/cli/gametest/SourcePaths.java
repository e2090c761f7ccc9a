package citadel.cli.gametest;

import citadel.testkit.HookFailure;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the folder before the file names in Lua's errors, so that a terminal or an editor can open them. */
final class SourcePaths {
    private static final Pattern POSITION = Pattern.compile("([^:\\n]+):\\d+:");

    private final List<Path> folders;

    /** @param folders where {@code require} looks, in order */
    SourcePaths(List<Path> folders) {
        this.folders = folders;
    }

    /** The text, with the whole path if it begins with {@code file:line:}. */
    String resolve(String text) {
        Matcher position = POSITION.matcher(text);
        if (!position.lookingAt()) {
            return text;
        }
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(position.group(1)))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(file -> file.normalize() + text.substring(position.end(1)))
                    .orElse(text);
        } catch (InvalidPathException e) {
            return text;
        }
    }

    /** An error, and a line for each call that led to it. The calls are innermost first. */
    String describe(String error, List<String> calls) {
        Matcher position = POSITION.matcher(error);
        String place = position.lookingAt() ? position.group() : "\n";
        StringBuilder text = new StringBuilder(resolve(error));
        calls.stream()
                .dropWhile(call -> call.startsWith(place))
                .forEach(call -> text.append(call.startsWith("...") ? "\n  " : "\n  called from ")
                        .append(resolve(call)));
        return text.toString();
    }

    String describe(HookFailure failure) {
        return "the game failed in " + failure.hook() + ":\n  "
                + describe(failure.error(), failure.calls()).replace("\n", "\n  ");
    }
}
