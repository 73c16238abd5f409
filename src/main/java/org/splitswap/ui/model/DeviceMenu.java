package org.splitswap.ui.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Failures;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;

/**
 * The device that the user has chosen, and those that there are to choose from. Only the user changes the choice.
 *
 * <p>Looking for devices starts the drivers, which can take seconds. So it is done off the window's thread, and only
 * when the menu opens or has to name a device.
 */
public final class DeviceMenu {
    /** A line of the menu. */
    public record Item(DeviceChoice choice, String name) {}

    /**
     * What the search found.
     *
     * @param problems why drivers or devices cannot be used, a sentence each
     */
    public record Found(List<Item> devices, List<String> problems) {}

    /** @param forLesson whether a lesson's modelled run is on screen, changes to which stay on the model */
    private record Choice(DeviceChoice users, boolean forLesson) {}

    private static final Item AUTO = new Item(DeviceChoice.AUTO, "Automatic");
    private static final Item MODEL = new Item(DeviceChoice.MODEL, "The model");

    private final Devices devices;
    private final Executor windowThread;
    private final ObjectProperty<Choice> choice;
    private final ObjectProperty<Optional<Found>> found = new SimpleObjectProperty<>(Optional.empty());
    private boolean searching;

    DeviceMenu(Devices devices, DeviceChoice first, Executor windowThread) {
        this.devices = devices;
        this.windowThread = windowThread;
        choice = new SimpleObjectProperty<>(new Choice(first, false));
    }

    /** Calls a listener now, and whenever the choice or the list changes. */
    public void onChange(Runnable listener) {
        choice.addListener((property, old, now) -> listener.run());
        found.addListener((property, old, now) -> listener.run());
        listener.run();
    }

    /** Where the next change to the run on screen will run. */
    public DeviceChoice current() {
        return choice.get().forLesson() ? DeviceChoice.MODEL : users();
    }

    /** Where the next file will run. */
    DeviceChoice users() {
        return choice.get().users();
    }

    void choose(DeviceChoice device) {
        choice.set(new Choice(device, false));
    }

    void holdOnModelForLesson(boolean hold) {
        choice.set(new Choice(users(), hold));
    }

    /** What the closed menu says. */
    public String name() {
        if (!current().equals(users())) {
            return "The model (lesson)";
        }
        return items().stream()
                .filter(item -> item.choice().equals(current()))
                .map(Item::name)
                .findFirst()
                .orElseGet(() -> current().word().toUpperCase(Locale.ROOT));
    }

    public List<Item> items() {
        return Stream.of(List.of(AUTO), found.get().map(Found::devices).orElse(List.of()), List.of(MODEL))
                .flatMap(List::stream)
                .toList();
    }

    /** Empty until a search has ended. */
    public Optional<Found> found() {
        return found.get();
    }

    /** Looks for devices if the menu cannot name the chosen one without that. */
    public void searchIfUnnamed() {
        if (found.get().isEmpty()
                && !current().equals(AUTO.choice())
                && !current().equals(MODEL.choice())) {
            search();
        }
    }

    /** It has a thread of its own, because a driver that hangs would otherwise hold up exports and the editor. */
    public void search() {
        if (searching) {
            return;
        }
        searching = true;
        Thread thread = new Thread(
                () -> {
                    Found result = ask();
                    windowThread.execute(() -> {
                        searching = false;
                        found.set(Optional.of(result));
                    });
                },
                "splitswap-device-search");
        thread.setDaemon(true);
        thread.start();
    }

    private Found ask() {
        try {
            List<DeviceInfo> all =
                    devices.listings().stream().map(DeviceListing::info).toList();
            return new Found(
                    IntStream.range(0, all.size())
                            .filter(number -> all.get(number).isMeasured())
                            .mapToObj(number -> new Item(
                                    DeviceChoice.numbered(number),
                                    all.get(number).kind() + ": "
                                            + all.get(number).name()))
                            .toList(),
                    devices.problems());
        } catch (DeviceException e) {
            return new Found(List.of(), List.of(Failures.explain(e)));
        }
    }
}
