package citadel.cook.io;

import citadel.io.JsonErrors;
import citadel.map.MapException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Builds the errors that readers throw. Each gives the place, the cause and the remedy. */
public final class ReadErrors {
    /** Reads one of the files that a level needs. */
    public interface Part<T> {
        T read() throws IOException, MapException;
    }

    /** A step of reading that gives no result. */
    public interface Step {
        void run() throws MapException;
    }

    /** A place in a file, which an error can name. */
    public interface Location {
        MapException error(String message);
    }

    private ReadErrors() {}

    /** The same error, with the wider place that it arose in put first. */
    public static MapException at(String place, MapException error) {
        return new MapException(place + ": " + error.getMessage(), error);
    }

    /** Puts the place, such as the name of a linked file, before any error in reading it. */
    public static <T> T within(String place, Part<T> part) throws MapException {
        try {
            return part.read();
        } catch (IOException e) {
            throw ReadErrors.at(place, unreadable(e));
        } catch (MapException e) {
            throw ReadErrors.at(place, e);
        }
    }

    public static MapException unreadable(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new MapException("there is no such file; check its path", cause);
        }
        if (cause instanceof AccessDeniedException) {
            return new MapException("permission denied; let the user who runs Citadel read the file", cause);
        }
        if (cause instanceof CharacterCodingException || cause instanceof CharConversionException) {
            return new MapException("the file is not UTF-8 text; save it as UTF-8", cause);
        }
        return new MapException("the file cannot be read: " + cause.getMessage(), cause);
    }

    /** The place, then {@code problem}, the cause in brackets and {@code remedy}. */
    public static MapException json(JsonProcessingException e, String problem, String remedy) {
        JsonLocation at = e.getLocation();
        String place = at == null ? "" : "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": ";
        return new MapException(
                place + problem + " (" + JsonErrors.cause(e) + ")" + (remedy.isEmpty() ? "" : "; " + remedy), e);
    }

    /** Runs a step that gives no result, and puts the place before any error. */
    public static void run(String place, Step step) throws MapException {
        try {
            step.run();
        } catch (MapException e) {
            throw at(place, e);
        }
    }
}
