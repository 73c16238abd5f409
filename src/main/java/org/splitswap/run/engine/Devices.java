package org.splitswap.run.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.device.opencl.OpenCl;

/** The devices of this machine, and the choice among them. OpenCL is loaded only when it is asked for. */
public final class Devices {
    private static final Devices INSTALLED = new Devices(OpenCl::search);

    private final Supplier<OpenCl.Found> search;
    private OpenCl.@Nullable Found found;

    public Devices(Supplier<OpenCl.Found> search) {
        this.search = search;
    }

    public static Devices installed() {
        return INSTALLED;
    }

    /** The OpenCL devices and then the model. A device's number is its place here. */
    public List<Backend> all() {
        return Stream.concat(found().devices().stream(), Stream.of(ModelDevice.BACKEND))
                .toList();
    }

    /** Finds the devices ahead of a run that will need them. A run on the model does not. */
public void prepare(DeviceChoice choice) { if (!choice.word().equals(DeviceChoice.MODEL.word())) { found(); } }

/** Why drivers or devices cannot be used, a sentence each. */
    public List<String> problems() {
        return found().problems().stream().map(clause -> clause + ".").toList();
    }

    /** What {@code auto} takes: a GPU, else an OpenCL CPU, else the model. */
    public Backend preferred() {
        return all().stream()
                .min(Comparator.comparing(backend -> backend.info().kind()))
                .orElseThrow();
    }

    /**
     * Does some work on the chosen device. Where {@code auto}'s device cannot do it, the model does, and a note says why.
     *
     * @param obstacle why a real device cannot do this work, if it cannot
     */
    public <T> T use(
            DeviceChoice choice,
            Function<DeviceInfo, Optional<String>> obstacle,
            Consumer<String> notes,
            Function<Device, T> work) {
        boolean auto = choice.equals(DeviceChoice.AUTO);
        Backend backend = auto ? preferred() : named(choice);
        if (backend.info().isMeasured()) {
            Optional<String> why = obstacle.apply(backend.info());
            if (why.isEmpty()) {
                try (Device device = backend.open()) {
                    return work.apply(device);
                } catch (DeviceException e) {
                    if (!auto) {
                        throw e;
                    }
                    notes.accept(soModelled(e.clause()));
                }
            } else if (!choice.strict()) {
                notes.accept("This run is modelled, because " + why.get() + ".");
            } else {
                throw new BadInputException("%s cannot run this, because %s; use the model"
                        .formatted(backend.info().name(), why.get()));
            }
        } else if (auto) {
            notes.accept(soModelled(found().problems().get(0)));
        }
        try (Device device = ModelDevice.BACKEND.open()) {
            return work.apply(device);
        }
    }

    private static String soModelled(String clause) {
        return clause + ", so this run is modelled.";
    }

    private Backend named(DeviceChoice choice) {
        if (choice.word().equals(DeviceChoice.MODEL.word())) {
            return ModelDevice.BACKEND;
        }
        List<Backend> all = all();
        return IntStream.range(0, all.size())
                .filter(i -> choice.word().equals(Integer.toString(i))
                        || choice.word().equals(Keywords.of(all.get(i).info().kind())))
                .mapToObj(all::get)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "there is no OpenCL device '%s' here; 'splitswap devices' lists what there is. %s"
                                .formatted(choice.word(), String.join(" ", problems()))
                                .strip()));
    }

    private synchronized OpenCl.Found found() {
        if (found == null) {
            found = search.get();
        }
        return found;
    }
}
