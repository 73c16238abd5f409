package org.splitswap.runtime.geo;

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
import org.splitswap.base.Resources;

/**
 * The bundled countries and cities, made ready by the build. Reading the GeoJSON and building its index would take
 * longer than everything else in the first run, so a start only reads these numbers back.
 */
public final class World {
    public static final String FOLDER = "/org/splitswap/runtime/geo/";
    private static final String FILE = FOLDER + "world.bin";
    private static final String POLYGONS = FOLDER + "polygons.bin";

    /** What the build has made. */
    record Ready(Atlas atlas, Points cities) {}

    private static final class Loaded {
        static final Ready READY = read();
    }

    private World() {}

    static Ready ready() {
        return Loaded.READY;
    }

    /** Writes the files into a folder of classes. */
    public static void write(Atlas atlas, Points cities, Path classes) throws IOException {
        try (DataOutputStream out = create(classes, POLYGONS)) {
            GeoBytes.write(atlas.features(), out);
        }
        try (DataOutputStream out = create(classes, FILE)) {
            Bounds bounds = atlas.bounds();
            GeoBytes.doubles(
                    DoubleBuffer.wrap(new double[] {bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY()}), out);
            GeoBytes.write(cities, out);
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
            GeoBytes.block(words, out);
        }
    }

    private static DataOutputStream create(Path classes, String file) throws IOException {
        return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(classes + file))));
    }

    private static DataInputStream open(String file) {
        return new DataInputStream(new BufferedInputStream(Resources.open(file)));
    }

    private static List<Feature> countries() {
        try (DataInputStream in = open(POLYGONS)) {
            return GeoBytes.features(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Ready read() {
        try (DataInputStream in = open(FILE)) {
            DoubleBuffer sides = GeoBytes.block(in).asDoubleBuffer();
            Points cities = GeoBytes.points(in);
            List<Outline> outlines = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                outlines.add(outline(in));
            }
            float cellsPerUnit = in.readFloat();
            int columns = in.readInt();
            int rows = in.readInt();
            IntBuffer stored = GeoBytes.block(in).asIntBuffer();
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
                            World::countries),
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
            GeoBytes.block(xy, out);
        }
        out.writeInt(outline.shade());
    }

    private static Outline outline(DataInputStream in) throws IOException {
        String name = in.readUTF();
        List<float[]> rings = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            FloatBuffer xy = GeoBytes.block(in).asFloatBuffer();
            float[] ring = new float[xy.capacity()];
            xy.get(ring);
            rings.add(ring);
        }
        return new Outline(name, List.copyOf(rings), in.readInt());
    }
}
