package citadel.lua.vm;

import citadel.lua.compiler.Characters;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Matches a Lua pattern by backtracking, and counts its steps so that a slow one can be stopped. */
final class PatternMatcher {
    static final int NO_MATCH = -1;

    private static final int MAX_CAPTURES = 32;
    private static final int MAX_DEPTH = 200;

    /** Special values that are stored in place of a capture's end. */
    private static final int STILL_OPEN = -1;

    private static final int POSITION_ONLY = -2;

    /** For each byte, a bit for each letter from 'A' on that names a class which has it. */
    private static final long[] CLASSES =
            IntStream.range(0, 256).mapToLong(PatternMatcher::classesOf).toArray();

    final LuaString subject;
    final LuaString pattern;
    private final CallLimiter limiter;

    /** The start and the end of each capture, by turns. */
    private int[] captures = new int[4];

    private int captureCount;
    private int depth;

    PatternMatcher(LuaString subject, LuaString pattern, CallLimiter limiter) {
        this.subject = subject;
        this.pattern = pattern;
        this.limiter = limiter;
    }

    /** Where a match of the pattern from {@code patternStart} on, begun at {@code start}, ends. */
    int matchAt(int start, int patternStart) {
        captureCount = 0;
        depth = 0;
        return match(start, patternStart);
    }

    int captureCount() {
        return captureCount;
    }

    /** A capture of the last match, counted from 0. A pattern that has none captures the whole match. */
    LuaValue capture(int index, int matchStart, int matchEnd) {
        if (captureCount == 0) {
            return Strings.slice(subject, matchStart, matchEnd, limiter);
        }
        int start = captures[2 * index];
        int end = captures[2 * index + 1];
        if (end == STILL_OPEN) {
            throw new ScriptError("unfinished capture");
        }
        return end == POSITION_ONLY ? LuaInteger.valueOf(start + 1) : Strings.slice(subject, start, end, limiter);
    }

    LuaValue[] allCaptures(int matchStart, int matchEnd) {
        long bytes = 0;
        for (int i = 0; i < captureCount; i++) {
            bytes += Math.max(captures[2 * i + 1] - captures[2 * i], 0);
        }
        limiter.reserve(bytes);
        LuaValue[] values = new LuaValue[Math.max(captureCount, 1)];
        for (int i = 0; i < values.length; i++) {
            values[i] = capture(i, matchStart, matchEnd);
        }
        return values;
    }

    private int match(int at, int item) {
        if (++depth > MAX_DEPTH) {
            throw new ScriptError("pattern too complex");
        }
        int end = matchItems(at, item);
        depth--;
        return end;
    }

    /** Items that leave no choice are taken in the loop; the others try the rest of the pattern by recursion. */
    private int matchItems(int start, int firstItem) {
        int at = start;
        int item = firstItem;
        while (item < pattern.m_length && at != NO_MATCH) {
            limiter.step(1);
            int c = pattern.luaByte(item);
            int next = Strings.peek(pattern, item + 1);
            if (c == '(') {
                return next == ')' ? open(at, item + 2, POSITION_ONLY) : open(at, item + 1, STILL_OPEN);
            } else if (c == ')') {
                return close(at, item + 1);
            } else if (c == '$' && next < 0) {
                return at == subject.m_length ? at : NO_MATCH;
            } else if (c == '%' && next == 'b') {
                at = balanced(at, item + 2);
                item += 4;
            } else if (c == '%' && next == 'f') {
                at = frontier(at, item + 2);
                item = classEnd(item + 2);
            } else if (c == '%' && Characters.isDigit(next)) {
                at = sameAsCapture(at, next - '1');
                item += 2;
            } else {
                int end = classEnd(item);
                int quantifier = Strings.peek(pattern, end);
                boolean optional = quantifier == '*' || quantifier == '-' || quantifier == '?';
                if (!accepts(at, item, end)) {
                    at = optional ? at : NO_MATCH;
                } else if (quantifier == '*' || quantifier == '+') {
                    return longest(quantifier == '+' ? at + 1 : at, item, end);
                } else if (quantifier == '-') {
                    return shortest(at, item, end);
                } else if (quantifier == '?') {
                    int withIt = match(at + 1, end + 1);
                    if (withIt != NO_MATCH) {
                        return withIt;
                    }
                } else {
                    at++;
                }
                item = optional ? end + 1 : end;
            }
        }
        return at;
    }

    private int longest(int start, int item, int itemEnd) {
        int at = pattern.luaByte(item) == '.' ? subject.m_length : start;
        while (accepts(at, item, itemEnd)) {
            at++;
        }
        limiter.work(4L * (at - start));
        int end = NO_MATCH;
        for (; at >= start && end == NO_MATCH; at--) {
            end = match(at, itemEnd + 1);
        }
        return end;
    }

    private int shortest(int start, int item, int itemEnd) {
        int end = match(start, itemEnd + 1);
        for (int at = start; end == NO_MATCH && accepts(at, item, itemEnd); at++) {
            end = match(at + 1, itemEnd + 1);
        }
        return end;
    }

    private int open(int at, int rest, int end) {
        if (captureCount == MAX_CAPTURES) {
            throw new ScriptError("too many captures");
        }
        if (2 * captureCount == captures.length) {
            captures = Arrays.copyOf(captures, 2 * captures.length);
        }
        captures[2 * captureCount] = at;
        captures[2 * captureCount + 1] = end;
        captureCount++;
        int matchEnd = match(at, rest);
        if (matchEnd == NO_MATCH) {
            captureCount--;
        }
        return matchEnd;
    }

    private int close(int at, int rest) {
        int slot = 2 * captureCount - 1;
        while (slot > 0 && captures[slot] != STILL_OPEN) {
            slot -= 2;
        }
        if (slot < 0) {
            throw new ScriptError("invalid pattern capture");
        }
        captures[slot] = at;
        int matchEnd = match(at, rest);
        if (matchEnd == NO_MATCH) {
            captures[slot] = STILL_OPEN;
        }
        return matchEnd;
    }

    private int balanced(int start, int pair) {
        if (pair + 1 >= pattern.m_length) {
            throw new ScriptError("malformed pattern (missing arguments to " + escape('b') + ")");
        }
        int opener = pattern.luaByte(pair);
        int closer = pattern.luaByte(pair + 1);
        if (Strings.peek(subject, start) != opener) {
            return NO_MATCH;
        }
        int unclosed = 1;
        int at = start + 1;
        for (; unclosed > 0 && at < subject.m_length; at++) {
            int c = subject.luaByte(at);
            unclosed += c == closer ? -1 : c == opener ? 1 : 0;
        }
        limiter.work(at - start);
        return unclosed == 0 ? at : NO_MATCH;
    }

    private int frontier(int at, int set) {
        if (Strings.peek(pattern, set) != '[') {
            throw new ScriptError("missing '[' after " + escape('f') + " in pattern");
        }
        int end = classEnd(set);
        int before = at == 0 ? 0 : subject.luaByte(at - 1);
        int after = Math.max(Strings.peek(subject, at), 0);
        return !inSet(before, set, end) && inSet(after, set, end) ? at : NO_MATCH;
    }

    private static String escape(char letter) {
        return "'%" + letter + "'";
    }

    private int sameAsCapture(int at, int index) {
        if (index < 0 || index >= captureCount || captures[2 * index + 1] == STILL_OPEN) {
            throw new ScriptError("invalid capture index %" + (index + 1));
        }
        int length = captures[2 * index + 1] - captures[2 * index];
        if (length < 0 || length > subject.m_length - at) {
            return NO_MATCH;
        }
        limiter.work(length);
        return LuaString.equals(subject, captures[2 * index], subject, at, length) ? at + length : NO_MATCH;
    }

    /** The end of the single character, class or set that begins an item. */
    private int classEnd(int item) {
        int c = pattern.luaByte(item);
        if (c == '%' && item + 1 == pattern.m_length) {
            throw new ScriptError("malformed pattern (ends with '%')");
        }
        if (c != '[') {
            return item + (c == '%' ? 2 : 1);
        }
        int at = item + (Strings.peek(pattern, item + 1) == '^' ? 2 : 1);
        do {
            at += Strings.peek(pattern, at) == '%' ? 2 : 1;
            if (at >= pattern.m_length) {
                throw new ScriptError("malformed pattern (missing ']')");
            }
        } while (pattern.luaByte(at) != ']');
        limiter.work(at - item);
        return at + 1;
    }

    private boolean accepts(int at, int item, int itemEnd) {
        if (at >= subject.m_length) {
            return false;
        }
        int c = subject.luaByte(at);
        return switch (pattern.luaByte(item)) {
            case '.' -> true;
            case '%' -> inClass(c, pattern.luaByte(item + 1));
            case '[' -> inSet(c, item, itemEnd);
            default -> c == pattern.luaByte(item);
        };
    }

    private boolean inSet(int c, int set, int setEnd) {
        limiter.work(setEnd - set);
        boolean negated = pattern.luaByte(set + 1) == '^';
        int closing = setEnd - 1;
        int at = set + (negated ? 2 : 1);
        boolean found = false;
        while (at < closing && !found) {
            int member = pattern.luaByte(at);
            if (member == '%') {
                found = inClass(c, pattern.luaByte(at + 1));
                at += 2;
            } else if (pattern.luaByte(at + 1) == '-' && at + 2 < closing) {
                found = member <= c && c <= pattern.luaByte(at + 2);
                at += 3;
            } else {
                found = member == c;
                at++;
            }
        }
        return found != negated;
    }

    private static boolean inClass(int c, int name) {
        return Characters.isLetter(name) ? (CLASSES[c] >>> (name - 'A') & 1) != 0 : c == name;
    }

    private static long classesOf(int c) {
        long bits = 0;
        for (int name = 'A'; name <= 'z'; name++) {
            bits |= inNamedClass(c, name) ? 1L << (name - 'A') : 0;
        }
        return bits;
    }

    private static boolean inNamedClass(int c, int name) {
        boolean wanted = name >= 'a';
        boolean visible = c > ' ' && c < 0x7F;
        boolean alphanumeric = Characters.isLetter(c) || Characters.isDigit(c);
        return switch (name | 0x20) {
            case 'a' -> Characters.isLetter(c) == wanted;
            case 'c' -> (c < ' ' || c == 0x7F) == wanted;
            case 'd' -> Characters.isDigit(c) == wanted;
            case 'g' -> visible == wanted;
            case 'l' -> (c >= 'a' && c <= 'z') == wanted;
            case 'p' -> (visible && !alphanumeric) == wanted;
            case 's' -> Characters.isSpace(c) == wanted;
            case 'u' -> (c >= 'A' && c <= 'Z') == wanted;
            case 'w' -> alphanumeric == wanted;
            case 'x' -> (Character.digit(c, 16) >= 0) == wanted;
            case 'z' -> (c == 0) == wanted;
            default -> c == name;
        };
    }
}
