package org.splitswap.run.engine;

import java.util.List;
import org.splitswap.base.Keywords;

/** The device that a user asks for: {@code auto}, {@code gpu}, {@code cpu}, {@code model} or a number.
 *
 * @param strict whether a scenario that the device cannot run as written is refused, and not modelled
 */
public record DeviceChoice(String word, boolean strict) {
    public static final DeviceChoice AUTO = new DeviceChoice("auto");
    public static final DeviceChoice MODEL = new DeviceChoice("model");

    private DeviceChoice(String word) {
        this(word, !word.equals("auto"));
    }

    public boolean isModel() {
        return word.equals(MODEL.word);
    }

    public DeviceChoice orModel() {
        return new DeviceChoice(word, false);
    }

    public static DeviceChoice parse(String text) {
        return text.matches("\\d{1,4}")
                ? numbered(Integer.parseInt(text))
                : new DeviceChoice(Keywords.match(text, "device", List.of("auto", "gpu", "cpu", "model")));
    }

    public static DeviceChoice numbered(int number) {
        return new DeviceChoice(Integer.toString(number));
    }
}
