package org.splitswap.runtime.geo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Polygon;
import org.splitswap.base.Progress;

/** Points and polygons as plain numbers, which load far sooner than text. Only the same build reads what this writes. */
public final class GeoBytes {
    private GeoBytes() {}

    public static void write(Points points, DataOutputStream out) throws IOException {
        out.writeInt(points.count());
        for (int i = 0; i < points.count(); i++) {
            if (i % 65_536 == 0) {
                Progress.stopIfCancelled();
            }
            out.writeDouble(points.x(i));
            out.writeDouble(points.y(i));
        }
    }

    public static Points points(DataInputStream in) throws IOException {
        PointList points = new PointList();
        for (int left = in.readInt(); left > 0; left--) {
            points.add(in.readDouble(), in.readDouble());
        }
        return points;
    }

    public static void write(List<Feature> features, DataOutputStream out) throws IOException {
        out.writeInt(features.size());
        for (Feature feature : features) {
            block(ByteBuffer.wrap(feature.name().getBytes(UTF_8)), out);
            out.writeInt(feature.parts().size());
            for (Polygon part : feature.parts()) {
                List<DoubleBuffer> rings = Rings.of(part);
                out.writeInt(rings.size());
                for (DoubleBuffer ring : rings) {
                    doubles(ring, out);
                }
            }
        }
    }

    public static List<Feature> features(DataInputStream in) throws IOException {
        List<Feature> features = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = new String(block(in).array(), UTF_8);
            List<Polygon> parts = new ArrayList<>();
            for (int partsLeft = in.readInt(); partsLeft > 0; partsLeft--) {
                List<DoubleBuffer> rings = new ArrayList<>();
                for (int ringsLeft = in.readInt(); ringsLeft > 0; ringsLeft--) {
                    rings.add(block(in).asDoubleBuffer());
                }
                parts.add(Rings.polygon(rings));
            }
            features.add(new Feature(name, List.copyOf(parts)));
        }
        return List.copyOf(features);
    }

    static void doubles(DoubleBuffer numbers, DataOutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.capacity() * Double.BYTES);
        bytes.asDoubleBuffer().put(numbers);
        block(bytes, out);
    }

    static void block(ByteBuffer bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.capacity());
        out.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
    }

    static ByteBuffer block(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
