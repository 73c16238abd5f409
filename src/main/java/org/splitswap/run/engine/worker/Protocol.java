package org.splitswap.run.engine.worker;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.splitswap.run.bench.PairBench;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.LabelJob;
import org.splitswap.run.engine.LaunchJob;
import org.splitswap.run.engine.ScenarioJob;
import org.splitswap.run.engine.Wire;
import org.splitswap.runtime.device.DeviceListing;
import org.splitswap.runtime.lang.SourceException;

/** The first byte of each message between the worker and its parent. */
final class Protocol {
    /** To the worker. A job is followed by its device's number and name and its time limit, and then by itself. */
    enum Request {
        SCENARIO,
        LABEL,
        LAUNCH,
        BENCH,
        PAIRS,
        /** What the watcher of a live job wants. */
        STEER;

        static Request of(DeviceJob<?> job) {
            if (job instanceof ScenarioJob) {
                return SCENARIO;
            }
            if (job instanceof LabelJob) {
                return LABEL;
            }
            if (job instanceof LaunchJob) {
                return LAUNCH;
            }
            return job instanceof PairBench ? PAIRS : BENCH;
        }
    }

    /** From the worker, after the inventory with which it begins. Each of the last six ends a job. */
    enum Reply {
        PROGRESS,
        GLIMPSE,
        RESULT,
        BAD_PROGRAM,
        BAD_INPUT,
        DEVICE_FAILED,
        PAST_TIME_LIMIT,
        FAILED
    }

    private Protocol() {}

    static void writeInventory(Hardware.Inventory inventory, DataOutputStream out) throws IOException {
        Wire.writeList(
                inventory.devices(),
                (device, to) -> {
                    Wire.writeDevice(device.info(), to);
                    to.writeBoolean(device.translated());
                    to.writeBoolean(device.sharesHostMemory());
                },
                out);
        Wire.writeList(inventory.problems(), Wire::writeText, out);
    }

    static Hardware.Inventory readInventory(DataInputStream in) throws IOException {
        return new Hardware.Inventory(
                Wire.readList(
                        device ->
                                new DeviceListing(Wire.readDevice(device), device.readBoolean(), device.readBoolean()),
                        in),
                Wire.readList(Wire::readText, in),
                false);
    }

    static void writeFault(SourceException fault, DataOutputStream out) throws IOException {
        Wire.writeText(fault.file(), out);
        out.writeInt(fault.line());
        out.writeInt(fault.column());
        out.writeInt(fault.length());
        Wire.writeText(fault.reason(), out);
    }

    static SourceException readFault(DataInputStream in) throws IOException {
        return new SourceException(Wire.readText(in), in.readInt(), in.readInt(), in.readInt(), Wire.readText(in));
    }
}
