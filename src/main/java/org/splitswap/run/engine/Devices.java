package org.splitswap.run.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceOutcome;

/** The devices of this machine, and the choice among them. The hardware is searched only for a choice that needs it. */
public final class Devices {
    private final Hardware hardware;
    private volatile Hardware.@Nullable Inventory inventory;

    public Devices(Hardware hardware) {
        this.hardware = hardware;
    }

    /** The OpenCL devices and then the model. A device's number is its place here. */
    public List<DeviceListing> listings() {
        return Stream.concat(inventory().devices().stream(), Stream.of(ModelDevice.BACKEND.listing()))
                .toList();
    }

    /** Finds the devices ahead of a run that will need them. A run on the model does not. */
    public void prepare(DeviceChoice choice) {
        if (!choice.isModel()) {
            inventory();
        }
    }

    /** Why drivers or devices cannot be used, a sentence each. */
    public List<String> problems() {
        return inventory().problems().stream().map(clause -> clause + ".").toList();
    }

    /** The number of the device that {@code auto} takes. */
    public int preferred() {
        return best(number -> true).orElseThrow();
    }

    /**
     * Does a job on the chosen device. Where {@code auto}'s device cannot do it, the model does, and a note says why.
     *
     * @param obstacle why a real device cannot do this job, if it cannot
     */
    public <T> T use(
            DeviceChoice choice,
            Function<DeviceListing, Optional<String>> obstacle,
            Consumer<String> notes,
            DeviceJob<T> job,
            Progress progress) {
        if (choice.isModel()) {
            return job.runOn(ModelDevice.BACKEND, progress);
        }
        boolean auto = choice.equals(DeviceChoice.AUTO);
        int number = auto ? preferred() : named(choice);
        DeviceListing device = listings().get(number);
        if (device.info().isMeasured()) {
            Optional<String> why = obstacle.apply(device);
            if (why.isEmpty()) {
                try {
                    return hardware.perform(number, job, progress);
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
                        .formatted(device.info().name(), why.get()));
            }
        } else if (auto) {
            notes.accept(soModelled(inventory().problems().get(0)));
        }
        return job.runOn(ModelDevice.BACKEND, progress);
    }

    /**
     * Also runs a launch that the interpreter has been through, if the choice comes to a real device. The interpreter's result
     * stands whatever happens there, so a failure is an outcome like any other.
     */
    Optional<DeviceOutcome> tryLaunch(DeviceChoice choice, Launch launch, LaunchResult interpreted, Progress progress) {
        if (choice.isModel()) {
            return Optional.empty();
        }
        progress.report("Opening the device", Progress.UNKNOWN);
        int number = choice.equals(DeviceChoice.AUTO) ? preferred() : named(choice);
        DeviceInfo device = listings().get(number).info();
        if (!device.isMeasured()) {
            return Optional.empty();
        }
        Optional<Problem> danger = DeviceOutcome.firstDanger(interpreted.problems());
        if (danger.isPresent()) {
            return Optional.of(new DeviceOutcome.Withheld(
                    device, danger.get().kind(), danger.get().line()));
        }
        try {
            LaunchJob.Result result = hardware.perform(number, new LaunchJob(launch), progress);
            return Optional.of(new DeviceOutcome.Ran(
                    device, result.time(), BufferComparison.of(interpreted.buffers(), result.buffers())));
        } catch (DeviceException e) {
            return Optional.of(new DeviceOutcome.Failed(device, e.clause()));
        }
    }

    private static String soModelled(String clause) {
        return clause + ", so this run is modelled.";
    }

    private int named(DeviceChoice choice) {
        // After a failed search the model has number 0, which is not what someone who asks for device 0 means.
        if (inventory().failed()) {
            throw new DeviceException(inventory().problems().get(0));
        }
        List<DeviceListing> all = listings();
        return best(number -> choice.word().equals(Integer.toString(number))
                        || choice.word()
                                .equals(Keywords.of(all.get(number).info().kind())))
                .orElseThrow(() -> new BadInputException(
                        "there is no OpenCL device '%s' here; 'splitswap devices' lists what there is. %s"
                                .formatted(choice.word(), String.join(" ", problems()))
                                .strip()));
    }

    private Optional<Integer> best(IntPredicate among) {
        List<DeviceListing> all = listings();
        return IntStream.range(0, all.size())
                .filter(among)
                .boxed()
                .min(Comparator.comparing(all::get, DeviceListing.PREFERENCE));
    }

    private Hardware.Inventory inventory() {
        Hardware.Inventory known = inventory;
        if (known == null) {
            known = hardware.search();
            inventory = known;
        }
        return known;
    }
}
