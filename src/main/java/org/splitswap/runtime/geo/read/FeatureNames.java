package org.splitswap.runtime.geo.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;

/** Makes features' names differ, so that each row of the counts stands for one feature that can be found again. */
final class FeatureNames {
    /** What the counts call the points that are in no feature. */
    private static final String OUTSIDE = "(outside)";

    /**
     * A feature's name, and what else is known of it.
     *
     * @param number its place in the file, from 1
     */
    record Named(String name, int number, Map<String, String> properties) {}

    private FeatureNames() {}

    /** A name that several share gets a property that tells them apart, as in "Lake (STATE 01)", or else the feature's number. */
    static List<String> distinct(List<Named> features, Consumer<String> notes) {
        Map<String, List<Named>> namesakes = features.stream().collect(Collectors.groupingBy(Named::name));
        Map<String, Optional<String>> tellingKeys = new HashMap<>();
        Set<String> taken = new HashSet<>(namesakes.keySet());
        List<String> names = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        for (Named feature : features) {
            List<Named> group = namesakes.getOrDefault(feature.name(), List.of());
            String name = feature.name();
            if (group.size() > 1 || name.equals(OUTSIDE)) {
                String number = "feature " + feature.number();
                name += " ("
                        + tellingKeys
                                .computeIfAbsent(name, shared -> tellingKey(group))
                                .map(key -> detail(feature, key))
                                .orElse(number)
                        + ")";
                while (!taken.add(name)) {
                    name += " (" + number + ")";
                }
                changed.add(name);
            }
            names.add(name);
        }
        if (!changed.isEmpty()) {
            notes.accept("more is added to the name of %s to tell it from others, as in '%s'."
                    .formatted(
                            changed.size() == 1 ? "1 feature" : "each of " + Counts.of(changed.size(), "feature"),
                            changed.get(0)));
        }
        return names;
    }

    /** The first property that differs for all; one with "name" in its key goes before the others. */
    private static Optional<String> tellingKey(List<Named> group) {
        return group.get(0).properties().keySet().stream()
                .sorted(Comparator.comparing(
                        key -> !key.toLowerCase(Locale.ROOT).contains("name")))
                .filter(key -> group.size() > 1
                        && group.stream()
                                .allMatch(feature -> feature.properties().containsKey(key))
                        && group.stream()
                                        .map(feature -> detail(feature, key))
                                        .distinct()
                                        .count()
                                == group.size())
                .findFirst();
    }

    private static String detail(Named feature, String key) {
        String value = Excerpts.of(feature.properties().getOrDefault(key, ""));
        return key.toLowerCase(Locale.ROOT).contains("name") ? value : Excerpts.of(key) + " " + value;
    }
}
