package citadel.lua.vm;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/**
 * C's floating-point conversions, for finite numbers that are not negative.
 *
 * <p>Java's formatter rounds the shortest decimal form, half up. C rounds the exact binary value, half to even.
 * {@code keepPoint} is C's {@code #} flag.
 */
final class FloatFormat {
    private static final int FRACTION_BITS = 52;

    /** All those that a double holds exactly. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

    private FloatFormat() {}

    /** {@code %f} */
    static String fixed(double value, int precision, boolean keepPoint) {
        String text = toDecimals(value, precision).toPlainString();
        return precision == 0 && keepPoint ? text + "." : text;
    }

    /** {@code %e} */
    static String scientific(double value, int precision, boolean keepPoint) {
        return scientific(rounded(value, precision + 1), precision, keepPoint);
    }

    /** {@code %g} */
    static String general(double value, int precision, boolean keepPoint) {
        int significant = Math.max(precision, 1);
        BigDecimal rounded = rounded(value, significant);
        int exponent = exponent(rounded);
        if (!keepPoint) {
            rounded = rounded.stripTrailingZeros();
            significant = rounded.precision();
        }
        if (exponent < -4 || exponent >= Math.max(precision, 1)) {
            return scientific(rounded, significant - 1, keepPoint);
        }
        int decimals = Math.max(significant - 1 - exponent, 0);
        String text = rounded.setScale(decimals, RoundingMode.UNNECESSARY).toPlainString();
        return decimals == 0 && keepPoint ? text + "." : text;
    }

    /** {@code %a} without its {@code 0x}. A negative precision gives as many digits as it takes. */
    static String hexadecimal(double value, int precision, boolean keepPoint) {
        long mantissa = Double.doubleToRawLongBits(value) & ((1L << FRACTION_BITS) - 1);
        if (value >= Double.MIN_NORMAL) {
            mantissa |= 1L << FRACTION_BITS;
        }
        int available = FRACTION_BITS / 4;
        int digits = precision >= 0 ? precision : Math.max(available - Long.numberOfTrailingZeros(mantissa) / 4, 0);
        if (digits < available) {
            int dropped = 4 * (available - digits);
            mantissa = (long) Math.rint(Math.scalb((double) mantissa, -dropped)) << dropped;
        }
        String all = Long.toHexString(mantissa | 1L << 56).substring(1) + "0".repeat(digits);
        int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
        return withPoint(all, digits, keepPoint) + (exponent < 0 ? "p" : "p+") + exponent;
    }

    private static BigDecimal rounded(double value, int significant) {
        int decimals = significant - 1 - (int) Math.floor(Math.log10(value));
        if (value > 0 && isQuick(value, decimals)) {
            BigDecimal quick = toDecimals(value, decimals);
            // Beside a power of ten, the logarithm or the rounding may be off by one digit.
            if (quick.precision() == significant
                    && quick.unscaledValue().longValue() > POWERS_OF_TEN[significant - 1]) {
                return quick;
            }
        }
        return new BigDecimal(value).round(new MathContext(significant, RoundingMode.HALF_EVEN));
    }

    private static BigDecimal toDecimals(double value, int decimals) {
        if (!isQuick(value, decimals)) {
            return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN);
        }
        // The product is rounded, but the fused operation gives exactly what that lost, which settles a seeming tie.
        double scaled = value * POWERS_OF_TEN[decimals];
        double lost = Math.fma(value, POWERS_OF_TEN[decimals], -scaled);
        double below = Math.floor(scaled);
        double whole = scaled - below != 0.5 || lost == 0 ? Math.rint(scaled) : lost > 0 ? below + 1 : below;
        return BigDecimal.valueOf((long) whole, decimals);
    }

    /** Whether doubles are exact enough to round to so many decimals. */
    private static boolean isQuick(double value, int decimals) {
        return decimals >= 0 && decimals < POWERS_OF_TEN.length && value * POWERS_OF_TEN[decimals] < 1e15;
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String scientific(BigDecimal rounded, int decimals, boolean keepPoint) {
        int exponent = exponent(rounded);
        return withPoint(rounded.unscaledValue() + "0".repeat(decimals), decimals, keepPoint)
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static String withPoint(String digits, int decimals, boolean keepPoint) {
        return digits.charAt(0) + (decimals > 0 || keepPoint ? "." : "") + digits.substring(1, 1 + decimals);
    }
}
