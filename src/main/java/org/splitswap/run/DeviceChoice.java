package org.splitswap.run;

import java.util.List;
import org.splitswap.base.Keywords;

/** The device that a user asks for: {@code auto}, {@code gpu}, {@code cpu}, {@code model} or a number. */
public record DeviceChoice(String word) {
    public static final DeviceChoice AUTO = new DeviceChoice("auto");
    public static final DeviceChoice MODEL = new DeviceChoice("model");

    public static DeviceChoice parse(String text) {
        return text.matches("\\d{1,4}")
                ? numbered(Integer.parseInt(text))
                : new DeviceChoice(Keywords.match(text, "device", List.of("auto", "gpu", "cpu", "model")));
    }

    public static DeviceChoice numbered(int number) {
        return new DeviceChoice(Integer.toString(number));
    }
}
