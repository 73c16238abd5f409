package org.splitswap.ui;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.Fields;
import org.splitswap.show.figure.draw.Palette;

/**
 * How the user has left the window.
 *
 * @param textSize 1 for the usual size
 * @param layout sizes and places, by the name of what they belong to
 * @param recent files, the latest first
 * @param welcomed whether the first start has made its offer
 */
public record Settings(
        Palette theme,
        double textSize,
        boolean reducedMotion,
        SortedMap<String, Double> layout,
        List<String> recent,
        boolean welcomed) {
    public static final Settings USUAL = new Settings(Palette.LIGHT, 1, false, new TreeMap<>(), List.of(), false);

    private static final double SMALLEST_TEXT = 0.8;
    private static final double LARGEST_TEXT = 1.6;
    private static final int MOST_RECENT = 8;

    public Settings {
        textSize = Math.round(10 * Math.max(SMALLEST_TEXT, Math.min(LARGEST_TEXT, textSize))) / 10.0;
        SortedMap<String, Double> known = new TreeMap<>(layout);
        known.values().removeIf(place -> !Double.isFinite(place)); // a window that was never placed; JSON has no NaN
        layout = Collections.unmodifiableSortedMap(known);
        recent = recent.stream().distinct().limit(MOST_RECENT).toList();
    }

    public Settings withAppearance(Palette newTheme, double newTextSize, boolean newReducedMotion) {
        return new Settings(newTheme, newTextSize, newReducedMotion, layout, recent, welcomed);
    }

    public Settings withLayout(Map<String, Double> changes) {
        SortedMap<String, Double> changed = new TreeMap<>(layout);
        changed.putAll(changes);
        return new Settings(theme, textSize, reducedMotion, changed, recent, welcomed);
    }

    public Settings withRecent(Path file) {
        return new Settings(
                theme,
                textSize,
                reducedMotion,
                layout,
                Stream.concat(Stream.of(file.toAbsolutePath().normalize().toString()), recent.stream())
                        .toList(),
                welcomed);
    }

    public Settings afterWelcome() {
        return new Settings(theme, textSize, reducedMotion, layout, recent, true);
    }

    static Settings read(Fields in) {
        SortedMap<String, Double> layout = new TreeMap<>();
        Fields places = in.part("layout");
        places.json().fieldNames().forEachRemaining(name -> layout.put(name, places.real(name)));
        Palette theme = in.word("theme", Palette.class);
        return new Settings(
                theme == Palette.PRINT ? Palette.LIGHT : theme,
                in.real("textSize"),
                in.flag("reducedMotion"),
                layout,
                in.textList("recent"),
                in.flag("welcomed"));
    }

    ObjectNode toJson() {
        ObjectNode out = Fields.object()
                .put("theme", Keywords.of(theme))
                .put("textSize", textSize)
                .put("reducedMotion", reducedMotion)
                .put("welcomed", welcomed);
        layout.forEach(out.putObject("layout")::put);
        return out.set("recent", Fields.texts(recent));
    }
}
