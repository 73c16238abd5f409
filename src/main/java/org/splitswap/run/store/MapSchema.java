package org.splitswap.run.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.PointList;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.geo.Rings;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.Workload;

/**
 * What the map needs, in a saved run. The bundled countries and the points generated round the bundled cities are
 * left out, because every release has them. Of a frame's labels, only those that differ from the Java twin's are kept.
 */
final class MapSchema {
    private MapSchema() {}

    static ObjectNode of(MapResult map) {
        ObjectNode out = Fields.object().put("points", map.points());
        if (!(map.workload().points() instanceof CityPoints)) {
            Points sample = map.workload().sample();
            ByteBuffer xy = ByteBuffer.allocate(2 * sample.count() * Double.BYTES);
            IntStream.range(0, sample.count())
                    .forEach(i -> xy.putDouble(sample.x(i)).putDouble(sample.y(i)));
            out.put("sample", xy.array());
        }
        if (!map.atlas().equals(Atlas.world())) {
            out.set("features", Fields.array(map.atlas().features(), MapSchema::feature));
        }
        out.set(
                "kernels",
                Fields.array(
                        map.kernels(),
                        kernel -> Fields.object()
                                .put("function", kernel.function())
                                .put("source", kernel.source())
                                .set("facts", Fields.texts(kernel.facts()))));
        map.own().ifPresent(own -> out.set("ownKernel", OwnKernelSchema.of(own, map)));
        Map<IntBuffer, Integer> written = new HashMap<>();
        return out.set("frames", Fields.array(map.frames(), frame -> frame(frame, map, written)));
    }

    static MapResult record(Fields in, PipelineSpec pipeline, DeviceInfo device) {
        Atlas atlas = in.json().has("features") ? new Atlas(in.list("features", MapSchema::feature)) : Atlas.world();
        int points = in.count("points");
        Workload workload = new Workload(
                in.json().has("sample") ? points(in.bytes("sample")) : new CityPoints(points),
                atlas,
                pipeline.ownKernel()
                        .map(own -> OwnKernelSchema.labeller(in.part("ownKernel"), own))
                        .orElseGet(() -> pipeline.workload().kernel().on(atlas)));
        Optional<Fields> own = pipeline.ownKernel().map(any -> in.part("ownKernel"));
        Sample sample = new Sample(workload, pipeline.ring().readback());
        SortedMap<Integer, FrameResult> frames = new TreeMap<>();
        for (Fields stored : in.list("frames", frame -> frame)) {
            FrameResult frame = frame(stored, sample, frames);
            frames.put(frame.frame(), frame);
        }
        MapResult map = new MapResult(
                workload,
                points,
                sample,
                frames,
                in.list(
                        "kernels",
                        kernel -> new KernelListing(
                                kernel.text("function"), kernel.text("source"), kernel.textList("facts"))),
                device,
                own.map(stored ->
                        OwnKernelResult.of(workload, points, pipeline.ring(), OwnKernelSchema.times(stored))));
        own.ifPresentOrElse(
                stored -> map.noteChecked(stored.whole("checkedLabels"), stored.whole("wrongLabels")), map::check);
        return map;
    }

    private static Points points(ByteBuffer xy) {
        PointList points = new PointList();
        while (xy.hasRemaining()) {
            points.add(xy.getDouble(), xy.getDouble());
        }
        return points;
    }

    private static JsonNode feature(Feature feature) {
        return Fields.object()
                .put("name", feature.name())
                .set(
                        "polygons",
                        Fields.array(
                                feature.parts(),
                                part -> Fields.object().set("rings", Fields.array(Rings.of(part), ring -> {
                                    ByteBuffer xy = ByteBuffer.allocate(ring.capacity() * Double.BYTES);
                                    xy.asDoubleBuffer().put(ring);
                                    return Fields.object().put("xy", xy.array());
                                }))));
    }

    private static Feature feature(Fields in) {
        return new Feature(
                in.text("name"),
                in.list(
                        "polygons",
                        part -> Rings.polygon(
                                part.list("rings", ring -> ring.bytes("xy").asDoubleBuffer()))));
    }

    private static JsonNode frame(FrameResult frame, MapResult map, Map<IntBuffer, Integer> written) {
        Sample sample = map.sample();
        ObjectNode out = Fields.object()
                .put("frame", frame.frame())
                .put("panX", (double) frame.pan().x())
                .put("panY", (double) frame.pan().y());
        frame.observed().ifPresent(observed -> {
            if (map.own().isPresent()) {
                OwnKernelSchema.putLabels(frame.frame(), observed, written, out);
                return;
            }
            IntBuffer expected = sample.expected(frame.pan());
            ByteBuffer differences = ByteBuffer.allocate(sample.wrong(observed, frame.pan()) * 2 * Integer.BYTES);
            IntStream.range(0, sample.size())
                    .filter(i -> observed.get(i) != expected.get(i))
                    .forEach(i -> differences.putInt(i).putInt(observed.get(i)));
            out.put("differences", differences.array());
        });
        return out.set(
                "largest",
                Fields.array(
                        frame.largest(),
                        count -> Fields.object().put("label", count.label()).put("points", count.points())));
    }

    private static FrameResult frame(Fields in, Sample sample, Map<Integer, FrameResult> earlier) {
        Progress.stopIfCancelled();
        Pan pan = new Pan((float) in.real("panX"), (float) in.real("panY"));
        Optional<IntBuffer> observed = OwnKernelSchema.labels(in, sample.size(), earlier);
        if (in.json().has("differences")) {
            int[] labels = sample.expected(pan).array().clone();
            for (ByteBuffer differences = in.bytes("differences"); differences.hasRemaining(); ) {
                labels[differences.getInt()] = differences.getInt();
            }
            observed = Optional.of(IntBuffer.wrap(labels));
        }
        return new FrameResult(
                in.count("frame"),
                pan,
                in.list("largest", count -> new FrameResult.Count(count.count("label"), count.whole("points"))),
                observed);
    }
}
