package org.splitswap.run.scenario.yaml;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads a pipeline's {@code display}. */
final class DisplayReader {
    static final DisplaySettings USUAL = new DisplaySettings(60, DisplaySettings.Mode.FIFO);
    private static final int LEAST_HERTZ = 1;

    /** Above the fastest screens that are sold. */
    private static final int MOST_HERTZ = 1000;

    private static final Pattern RATE = Pattern.compile("(?i)(\\d{1,9}(?:[.,]\\d{1,15})?)\\h*(?:hz)?");

    private DisplayReader() {}

    static Optional<DisplaySettings> read(YamlValue value) {
        if (!value.isMapping()) {
            if (!(value.node() instanceof ScalarNode scalar
                    && scalar.getValue().strip().matches("(?i)none|off|false|no"))) {
                throw value.fault("display must be 'none', or keys such as {refresh: 60Hz, mode: fifo}");
            }
            return Optional.empty();
        }
        YamlValue.Section keys = value.section("refresh", "mode");
        return Optional.of(new DisplaySettings(
                keys.parse("refresh", DisplayReader::hertz).orElse(USUAL.hertz()),
                keys.parse("mode", text -> Keywords.parse(text, "mode", DisplaySettings.Mode.class))
                        .orElse(USUAL.mode())));
    }

    private static double hertz(String text) {
        Matcher rate = RATE.matcher(text);
        if (!rate.matches()) {
            throw new BadInputException(
                    "'" + text + "' is not a refresh rate; write the refreshes a second, like 60Hz or 59.94Hz");
        }
        String number = rate.group(1);
        if (number.matches("1[.,]000")) { // with any other digits, thousands would be past the limit
            throw new BadInputException("'" + number + "' could mean 1000 or 1; write one of those");
        }
        double hertz = Double.parseDouble(number.replace(',', '.'));
        if (hertz < LEAST_HERTZ) {
            throw new BadInputException(
                    "a display must refresh at %sHz or more, not at %s".formatted(LEAST_HERTZ, text));
        }
        if (hertz > MOST_HERTZ) {
            throw new PastLimitException("'%s' is past the limit of %sHz".formatted(text, MOST_HERTZ));
        }
        return hertz;
    }
}
