package org.splitswap.run.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.EvenPoints;
import org.splitswap.runtime.geo.GeoBytes;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.map.Workload;

/** The values that several {@link DeviceJob}s send. Both ends are the same build, so nothing here has a version. */
public final class Wire {
    /** Writes one item of a list. */
    @FunctionalInterface
    public interface ItemWriter<T> {
        void write(T item, DataOutputStream out) throws IOException;
    }

    /** Reads one item of a list. */
    @FunctionalInterface
    public interface ItemReader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private enum PointsKind {
        CITIES,
        EVEN,
        LISTED
    }

    private Wire() {}

    public static <T> void writeList(Collection<T> items, ItemWriter<T> writer, DataOutputStream out)
            throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item, out);
        }
    }

    public static <T> List<T> readList(ItemReader<T> reader, DataInputStream in) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.read(in));
        }
        return items;
    }

    /** Values by name, in their order. */
    public static <T> void writeMap(Map<String, T> values, ItemWriter<T> writer, DataOutputStream out)
            throws IOException {
        writeList(
                values.entrySet(),
                (entry, to) -> {
                    writeText(entry.getKey(), to);
                    writer.write(entry.getValue(), to);
                },
                out);
    }

    public static <T> Map<String, T> readMap(ItemReader<T> reader, DataInputStream in) throws IOException {
        Map<String, T> values = new LinkedHashMap<>();
        readList(from -> Map.entry(readText(from), reader.read(from)), in)
                .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return values;
    }

    public static void writeText(String text, DataOutputStream out) throws IOException {
        writeBytes(text.getBytes(UTF_8), out);
    }

    public static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }

    public static void writeDevice(DeviceInfo device, DataOutputStream out) throws IOException {
        writeText(device.name(), out);
        out.writeUTF(device.kind().name());
        out.writeLong(device.memoryBytes());
        out.writeLong(device.maxBufferBytes());
        out.writeLong(device.alignmentBytes());
    }

    public static DeviceInfo readDevice(DataInputStream in) throws IOException {
        return new DeviceInfo(
                readText(in), DeviceInfo.Kind.valueOf(in.readUTF()), in.readLong(), in.readLong(), in.readLong());
    }

    static void writeInts(IntBuffer numbers, DataOutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.capacity() * Integer.BYTES);
        bytes.asIntBuffer().put(0, numbers, 0, numbers.capacity());
        writeBytes(bytes.array(), out);
    }

    static IntBuffer readInts(DataInputStream in) throws IOException {
        IntBuffer sent = ByteBuffer.wrap(readBytes(in)).asIntBuffer();
        return IntBuffer.allocate(sent.capacity()).put(sent).flip();
    }

    /** The data itself, so that no file is read twice. What is bundled or generated goes by its description. */
    static void writeWorkload(Workload workload, DataOutputStream out) throws IOException {
        boolean bundled = workload.atlas().equals(Atlas.world());
        out.writeBoolean(bundled);
        if (!bundled) {
            GeoBytes.write(workload.atlas().features(), out);
        }
        Points points = workload.points();
        PointsKind kind = points instanceof CityPoints
                ? PointsKind.CITIES
                : points.equals(new EvenPoints(points.count(), workload.atlas().bounds()))
                        ? PointsKind.EVEN
                        : PointsKind.LISTED;
        out.writeUTF(kind.name());
        if (kind == PointsKind.LISTED) {
            GeoBytes.write(points, out);
        } else {
            out.writeInt(points.count());
        }
    }

    /** Returns the workload for a kernel. Building that kernel's index is left until then, since it takes time. */
    static Function<KernelChoice, Workload> readWorkload(DataInputStream in) throws IOException {
        Atlas atlas = in.readBoolean() ? Atlas.world() : new Atlas(GeoBytes.features(in));
        Points points =
                switch (PointsKind.valueOf(in.readUTF())) {
                    case CITIES -> new CityPoints(in.readInt());
                    case EVEN -> new EvenPoints(in.readInt(), atlas.bounds());
                    case LISTED -> GeoBytes.points(in);
                };
        return kernel -> new Workload(points, atlas, kernel.on(atlas));
    }

    static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
