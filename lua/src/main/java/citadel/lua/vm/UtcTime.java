package citadel.lua.vm;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A second of the Gregorian calendar, and C99's {@code strftime} conversions of it. C's years go beyond Java's, so the
 * time is kept within one cycle of 400 years, after which dates and weekdays repeat.
 *
 * @param inCycle the same date and time in the cycle that begins in 1970
 * @param yearOffset what to add to its year
 */
record UtcTime(LocalDateTime inCycle, long yearOffset) {
    /** C counts years from this one, in an {@code int}. */
    static final int YEAR_BASE = 1900;

    private static final int CYCLE_YEARS = 400;
    private static final long CYCLE_DAYS = 146_097;
    private static final long CYCLE_SECONDS = CYCLE_DAYS * 86_400;

    /** Null if C cannot hold the year. */
    static @Nullable UtcTime of(long unixSeconds) {
        UtcTime time = new UtcTime(
                LocalDateTime.ofEpochSecond(Math.floorMod(unixSeconds, CYCLE_SECONDS), 0, ZoneOffset.UTC),
                Math.floorDiv(unixSeconds, CYCLE_SECONDS) * CYCLE_YEARS);
        long counted = time.year() - YEAR_BASE;
        return counted == (int) counted ? time : null;
    }

    /** The days from 1 January 1970 to the start of a month, which is counted from January of the year 0. */
    static long firstDayOf(long months) {
        int inCycle = Math.floorMod(months, 12 * CYCLE_YEARS);
        return LocalDate.of(inCycle / 12, inCycle % 12 + 1, 1).toEpochDay()
                + Math.floorDiv(months, 12 * CYCLE_YEARS) * CYCLE_DAYS;
    }

    long year() {
        return inCycle.getYear() + yearOffset;
    }

    int daysSinceSunday() {
        return inCycle.getDayOfWeek().getValue() % 7;
    }

    /** The text in the C locale, or null if there is no such conversion. {@code %Z} is left to the caller. */
    @Nullable
    String convert(char letter) {
        return switch (letter) {
            case 'a' -> name(inCycle.getDayOfWeek()).substring(0, 3);
            case 'A' -> name(inCycle.getDayOfWeek());
            case 'b', 'h' -> name(inCycle.getMonth()).substring(0, 3);
            case 'B' -> name(inCycle.getMonth());
            case 'c' -> expand("a b e T Y");
            case 'C' -> Long.toString(Math.floorDiv(year(), 100));
            case 'd' -> twoDigits(inCycle.getDayOfMonth());
            case 'D', 'x' -> expand("m/d/y");
            case 'e' -> (inCycle.getDayOfMonth() < 10 ? " " : "") + inCycle.getDayOfMonth();
            case 'F' -> expand("Y-m-d");
            case 'g' -> twoDigits(inCycle.get(IsoFields.WEEK_BASED_YEAR) % 100);
            case 'G' -> Long.toString(inCycle.get(IsoFields.WEEK_BASED_YEAR) + yearOffset);
            case 'H' -> twoDigits(inCycle.getHour());
            case 'I' -> twoDigits((inCycle.getHour() + 11) % 12 + 1);
            case 'j' -> inCycle.getDayOfYear() / 100 + twoDigits(inCycle.getDayOfYear() % 100);
            case 'm' -> twoDigits(inCycle.getMonthValue());
            case 'M' -> twoDigits(inCycle.getMinute());
            case 'n' -> "\n";
            case 'p' -> inCycle.getHour() < 12 ? "AM" : "PM";
            case 'r' -> expand("I:M:S p");
            case 'R' -> expand("H:M");
            case 'S' -> twoDigits(inCycle.getSecond());
            case 't' -> "\t";
            case 'T', 'X' -> expand("H:M:S");
            case 'u' -> Integer.toString(inCycle.getDayOfWeek().getValue());
            case 'U' -> week(daysSinceSunday());
            case 'V' -> twoDigits(inCycle.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case 'w' -> Integer.toString(daysSinceSunday());
            case 'W' -> week(inCycle.getDayOfWeek().getValue() - 1);
            case 'y' -> twoDigits(inCycle.getYear() % 100);
            case 'Y' -> Long.toString(year());
            case 'z' -> "+0000";
            case '%' -> "%";
            default -> null;
        };
    }

    /** Each letter is a conversion. */
    private String expand(String pattern) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            String converted = convert(pattern.charAt(i));
            text.append(converted != null ? converted : pattern.substring(i, i + 1));
        }
        return text.toString();
    }

    /** The days before the year's first whole week are week 0. */
    private String week(int daysIntoWeek) {
        return twoDigits((inCycle.getDayOfYear() + 6 - daysIntoWeek) / 7);
    }

    private static String name(Enum<?> dayOrMonth) {
        return dayOrMonth.name().charAt(0) + dayOrMonth.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String twoDigits(int value) {
        return (value < 10 ? "0" : "") + value;
    }
}
