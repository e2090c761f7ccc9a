package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import citadel.lua.compiler.Characters;
import java.util.List;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code find}, {@code match}, {@code gmatch} and {@code gsub}. */
final class PatternFunctions {
    private static final LuaString MAGIC = Lua.string("^$*+?.([%-");

    private PatternFunctions() {}

    /** {@code find} if the positions are wanted, else {@code match}. */
    static Varargs find(Args args, boolean positions) {
        LuaString subject = args.string(1);
        LuaString pattern = args.scannedString(2);
        long first = Strings.startIndex(args.integerOr(3, 1), subject.m_length);
        if (first > subject.m_length) {
            return NIL;
        }
        if (positions && (args.flag(4) || pattern.indexOfAny(MAGIC) < 0)) {
            return findPlain(subject, pattern, (int) first, args.state.limiter);
        }
        PatternMatcher matcher = new PatternMatcher(subject, pattern, args.state.limiter);
        boolean anchored = isAnchored(pattern);
        for (int start = (int) first; start <= (anchored ? first : subject.m_length); start++) {
            int end = matcher.matchAt(start, anchored ? 1 : 0);
            if (end != PatternMatcher.NO_MATCH) {
                Varargs captures =
                        positions && matcher.captureCount() == 0 ? NONE : varargsOf(matcher.allCaptures(start, end));
                return positions
                        ? varargsOf(LuaInteger.valueOf(start + 1), LuaInteger.valueOf(end), captures)
                        : captures;
            }
        }
        return NIL;
    }

    private static boolean isAnchored(LuaString pattern) {
        return Strings.peek(pattern, 0) == '^';
    }

    private static Varargs findPlain(LuaString subject, LuaString needle, int first, CallLimiter limiter) {
        for (int start = first; start <= subject.m_length - needle.m_length; start++) {
            int same = 0;
            while (same < needle.m_length && subject.luaByte(start + same) == needle.luaByte(same)) {
                same++;
            }
            if (same > 0 || start % 64 == 0) {
                limiter.work(same);
            }
            if (same == needle.m_length) {
                return varargsOf(LuaInteger.valueOf(start + 1), LuaInteger.valueOf(start + same));
            }
        }
        return NIL;
    }

    static Varargs gmatch(Args args) {
        LuaString subject = args.string(1);
        PatternMatcher matcher = new PatternMatcher(subject, args.string(2), args.state.limiter);
        long first = Strings.startIndex(args.integerOr(3, 1), subject.m_length);
        return Library.function("for iterator", new Matches(matcher, (int) Math.min(first, subject.m_length + 1L)));
    }

    private static final class Matches implements StatefulFunction {
        private final PatternMatcher matcher;
        private int next;
        private int previousEnd = PatternMatcher.NO_MATCH;

        Matches(PatternMatcher matcher, int first) {
            this.matcher = matcher;
            next = first;
        }

        @Override
        public Varargs call(Args args) {
            for (int start = next; start <= matcher.subject.m_length; start++) {
                int end = matcher.matchAt(start, 0);
                // An empty match directly after another match does not count.
                if (end != PatternMatcher.NO_MATCH && end != previousEnd) {
                    LuaValue[] captures = matcher.allCaptures(start, end);
                    next = end;
                    previousEnd = end;
                    return varargsOf(captures);
                }
            }
            return NONE;
        }

        @Override
        public List<LuaValue> held() {
            return List.of(matcher.subject, matcher.pattern);
        }
    }

    static Varargs gsub(Args args) {
        if (args.get(3).isfunction() && !args.state.stack.isComplete()) {
            return args.onStack(PatternFunctions::gsub);
        }
        LuaString subject = args.string(1);
        PatternMatcher matcher = new PatternMatcher(subject, args.string(2), args.state.limiter);
        long most = args.integerOr(4, Long.MAX_VALUE);
        LuaValue replacement = Strings.isStringOrNumber(args.get(3)) ? args.string(3) : args.get(3);
        if (!replacement.isstring() && !replacement.istable() && !replacement.isfunction()) {
            throw args.typeError(3, "string/function/table");
        }
        boolean anchored = isAnchored(matcher.pattern);
        Bytes result = new Bytes(args.state.limiter);
        int count = 0;
        boolean changed = false;
        int copied = 0;
        int previousEnd = PatternMatcher.NO_MATCH;
        int start = 0;
        while (count < most && start <= subject.m_length) {
            int end = matcher.matchAt(start, anchored ? 1 : 0);
            if (end == PatternMatcher.NO_MATCH || end == previousEnd) {
                start++;
            } else {
                result.add(subject, copied, start);
                changed |= addReplacement(result, matcher, start, end, replacement, args.state);
                count++;
                copied = end;
                previousEnd = end;
                start = end;
            }
            if (anchored) {
                break;
            }
        }
        LuaString text = !changed
                ? subject
                : result.add(subject, copied, subject.m_length).toLua();
        return varargsOf(text, LuaInteger.valueOf(count));
    }

    /** Returns false if the match was kept. */
    private static boolean addReplacement(
            Bytes result, PatternMatcher matcher, int start, int end, LuaValue replacement, LuaState state) {
        if (replacement instanceof LuaString template) {
            state.limiter.work(4L * template.m_length);
            addTemplate(result, matcher, start, end, template);
            return true;
        }
        LuaValue value = replacement.istable()
                ? state.operators.index(replacement, matcher.capture(0, start, end))
                : state.stack.call(replacement, matcher.allCaptures(start, end));
        if (!value.toboolean()) {
            result.add(matcher.subject, start, end);
        } else if (Strings.isStringOrNumber(value)) {
            result.add(Strings.display(value));
        } else {
            throw new ScriptError("invalid replacement value (a " + value.typename() + ")");
        }
        return value.toboolean();
    }

    private static void addTemplate(Bytes result, PatternMatcher matcher, int start, int end, LuaString template) {
        int at = 0;
        while (at < template.m_length) {
            int c = template.luaByte(at++);
            int escaped = c == '%' ? Strings.peek(template, at++) : '%';
            if (escaped == '%') {
                result.add(c);
            } else if (escaped == '0') {
                result.add(matcher.subject, start, end);
            } else if (!Characters.isDigit(escaped)) {
                throw new ScriptError("invalid use of '%' in replacement string");
            } else if (escaped - '0' > Math.max(matcher.captureCount(), 1)) {
                throw new ScriptError("invalid capture index %" + (escaped - '0'));
            } else {
                result.add(Strings.display(matcher.capture(escaped - '1', start, end)));
            }
        }
    }
}
