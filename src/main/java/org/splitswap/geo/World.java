package org.splitswap.geo;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Resources;

/**
 * The bundled countries and cities, made ready by the build. Reading the GeoJSON and building its index would take
 * longer than everything else in the first run, so a start only reads these numbers back.
 */
public final class World {
    private static final String FOLDER = "/org/splitswap/geo/";
    private static final String FILE = FOLDER + "world.bin";

    /** What the build has made. */
    record Ready(Atlas atlas, Points cities) {}

    private static final class Loaded {
        static final Ready READY = read();
    }

    private World() {}

    static Ready ready() {
        return Loaded.READY;
    }

    /** Writes the file into the folder of classes that is given. */
    public static void main(String[] arguments) throws IOException {
        Atlas atlas = countries();
        Points cities = CsvPoints.read(Resources.open(FOLDER + "cities.csv"), "cities", Columns.USUAL, note -> {});
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[0] + FILE))))) {
            Bounds bounds = atlas.bounds();
            doubles(DoubleBuffer.wrap(new double[] {bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY()}), out);
            doubles(
                    DoubleBuffer.wrap(IntStream.range(0, 2 * cities.count())
                            .mapToDouble(i -> i % 2 == 0 ? cities.x(i / 2) : cities.y(i / 2))
                            .toArray()),
                    out);
            out.writeInt(atlas.outlines(1).size());
            for (Outline outline : atlas.outlines(1)) {
                write(outline, out);
            }
            CellIndex index = atlas.index();
            out.writeFloat(index.cellsPerUnit());
            out.writeInt(index.columns());
            out.writeInt(index.rows());
            ByteBuffer words = ByteBuffer.allocate((int) index.bytes());
            words.asIntBuffer().put(index.words().duplicate());
            block(words, out);
        }
    }

    private static Atlas countries() {
        return GeoJsonPolygons.read(
                Resources.open(FOLDER + "countries-50m.geojson"), "world", Optional.empty(), note -> {});
    }

    private static Ready read() {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Resources.open(FILE)))) {
            DoubleBuffer sides = block(in).asDoubleBuffer();
            PointList cities = new PointList();
            for (DoubleBuffer xy = block(in).asDoubleBuffer(); xy.hasRemaining(); ) {
                cities.add(xy.get(), xy.get());
            }
            List<Outline> outlines = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                outlines.add(outline(in));
            }
            float cellsPerUnit = in.readFloat();
            int columns = in.readInt();
            int rows = in.readInt();
            IntBuffer stored = block(in).asIntBuffer();
            CellIndex index = new CellIndex(
                    IntBuffer.allocate(stored.capacity()).put(stored).flip().asReadOnlyBuffer(),
                    cellsPerUnit,
                    columns,
                    rows);
            return new Ready(
                    new Atlas(
                            new Bounds(sides.get(0), sides.get(1), sides.get(2), sides.get(3)),
                            index,
                            List.copyOf(outlines),
                            () -> countries().features()),
                    cities);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Outline outline, DataOutputStream out) throws IOException {
        out.writeUTF(outline.name());
        out.writeInt(outline.rings().size());
        for (float[] ring : outline.rings()) {
            ByteBuffer xy = ByteBuffer.allocate(ring.length * Float.BYTES);
            xy.asFloatBuffer().put(ring);
            block(xy, out);
        }
        out.writeInt(outline.shade());
    }

    private static Outline outline(DataInputStream in) throws IOException {
        String name = in.readUTF();
        List<float[]> rings = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            FloatBuffer xy = block(in).asFloatBuffer();
            float[] ring = new float[xy.capacity()];
            xy.get(ring);
            rings.add(ring);
        }
        return new Outline(name, List.copyOf(rings), in.readInt());
    }

    private static void doubles(DoubleBuffer numbers, DataOutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.capacity() * Double.BYTES);
        bytes.asDoubleBuffer().put(numbers);
        block(bytes, out);
    }

    private static void block(ByteBuffer bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.capacity());
        out.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
    }

    private static ByteBuffer block(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
