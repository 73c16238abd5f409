package org.splitswap.run.scenario.launch;

import java.util.regex.Pattern;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.LaunchParameter;

/** Guesses arguments from a signature, so that a kernel can run before anyone has chosen them. */
final class UsualArguments {
    /** The names that a length usually has. */
    private static final Pattern LENGTH =
            Pattern.compile("(?i)n|len|(.*_)?(count|size|length|points|items|words|elements)|n(um)?_.*");

    private static final Pattern WIDTH = Pattern.compile("(?i)w|width|cols|columns|nx");
    private static final Pattern HEIGHT = Pattern.compile("(?i)h|height|rows|ny");

    private UsualArguments() {}

    /** A buffer has an element for each work-item, and an input counts up. A length is the launch's, and any other number is 1. */
    static ArgumentSpec of(LaunchParameter parameter, KernelLaunch.Range range) {
        int items = range.globalX() * range.globalY();
        String name = parameter.name();
        if (parameter.space() == Space.LOCAL) {
            return new ArgumentSpec.Counted(range.groupSize(), Fill.ZERO);
        }
        if (parameter.space() != Space.PRIVATE) {
            boolean input = parameter.readOnly()
                    || parameter.space() == Space.CONSTANT
                    || name.matches("(?i)in(put)?(_.*)?|src|source|data");
            return new ArgumentSpec.Counted(items, input ? Fill.INDEX : Fill.ZERO);
        }
        long number = LENGTH.matcher(name).matches()
                ? items
                : WIDTH.matcher(name).matches()
                        ? range.globalX()
                        : HEIGHT.matcher(name).matches() ? range.globalY() : 1;
        ArgumentSpec guess = new ArgumentSpec.Single(number);
        return ArgumentRules.fits(parameter, guess) ? guess : new ArgumentSpec.Single(1L);
    }
}
