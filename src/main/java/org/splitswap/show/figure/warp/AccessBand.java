package org.splitswap.show.figure.warp;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.trace.Coverage;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.launch.LaneWords;

/** One access: what it costs, each lane's value, and an arrow from each lane to its bytes. */
record AccessBand(Sketch sketch, WarpScene scene, LaneColumns columns, WarpScene.Played played) {
    private static final double VALUES = 18;
    private static final Typeface COST = new Typeface(19, true);
    private static final Typeface VALUE = new Typeface(14, true);
    private static final double SMALLEST_VALUE = 10.5;
    private static final Typeface TIGHT = new Typeface(11.5, true);

    /** An access that only starts in the middle of a sector takes one more, which is no lesson. */
    static boolean isScattered(Coverage coverage) {
        return coverage.sectors().size() >= 2 * coverage.fewestSectors()
                && coverage.sectors().size() > coverage.fewestSectors() + (isRun(coverage) ? 1 : 0);
    }

    static Colour colour(Observer.Access kind, Palette palette) {
        return palette.series(kind == Observer.Access.READ ? 4 : kind == Observer.Access.WRITE ? 6 : 2);
    }

    void draw(Rect band, String count) {
        WarpEvent.Access access = played.access();
        sketch.line(Shape.Pen.solid(scene.palette.line(), 1), band.x(), band.y() - 2, band.right(), band.y() - 2);
        Rect values = band.band(band.y(), VALUES);
        Rect below = columns.plot(band.band(values.bottom(), band.height() - VALUES));
        MemoryLayout memory = played.region().space() == Space.LOCAL && scene.showsCosts()
                ? new BankGrid(this, below)
                : new SectorRow(this, below);
        cost(columns.names(band), count);
        memory.draw();
        long lost = overwritten();
        Map<Integer, Touch> byLane = access.touches().stream().collect(Collectors.toMap(Touch::lane, touch -> touch));
        for (Touch touch : access.touches()) {
            boolean wrong = !touch.inside() || LaneSets.contains(lost, touch.lane());
            Rect chip = columns.cell(touch.lane(), values);
            sketch.box(chip, scene.tint(wrong ? scene.palette.alert() : colour()), null);
            sketch.spot(chip, scene.target(touch.lane()), () -> tip(touch, lost));
            arrow(touch, wrong, values.bottom(), memory);
        }
        new LaneValues(sketch, scene, columns)
                .draw(
                        values,
                        access.lanes(),
                        lane -> requireNonNull(byLane.get(lane)).value(),
                        true,
                        lane -> scene.palette.text());
        LaneSets.stream(lost).forEach(lane -> cross(columns.centre(lane), values.bottom() + 7));
        access.touches().stream()
                .filter(this::isBlamed)
                .map(memory::placeOf)
                .distinct()
                .forEach(place -> sketch.halo(place.inset(-1, -1), scene.palette.alert()));
    }

    Colour colour() {
        return colour(played.access().kind(), scene.palette);
    }

    /** Fills a lane's bytes as its arrow comes to them, and returns the colour for text on them. */
    Colour touched(Rect place) {
        Colour fill = scene.palette.faded(colour(), played.progress());
        sketch.box(place, fill, null);
        return fill.ink();
    }

    /** One size in which cells so wide can show every lane's value. If only some did, those would seem to be special. */
    Optional<Typeface> valueFace(double width) {
        double widest = played.access().touches().stream()
                .flatMap(touch -> Stream.of(touch.before(), touch.value()))
                .mapToDouble(value -> VALUE.width(Fractions.rounded(value)))
                .max()
                .orElse(0);
        double size = VALUE.size() * Math.min(1, width / (1.05 * widest + 1));
        return size < SMALLEST_VALUE ? Optional.empty() : Optional.of(new Typeface(size, true));
    }

    /** Where a lane's bytes would be, if the region went on so far. */
    void outside(Rect place) {
        sketch.box(place, scene.tint(scene.palette.alert()), new Shape.Pen(scene.palette.alert(), 1.5, true));
    }

    /** What pointing at a cell says. */
    String cellTip(int index) {
        Region region = played.region();
        long lanes = played.access().touches().stream()
                .filter(touch -> region.indexAt(touch.offset()) == index)
                .mapToLong(touch -> 1L << touch.lane())
                .sum();
        return RestingMemory.words(region, index) + (lanes == 0 ? "" : "\nTouched by " + LaneWords.some(lanes));
    }

    private static boolean isRun(Coverage coverage) {
        IntSummaryStatistics offsets = coverage.touches().stream()
                .filter(Touch::inside)
                .mapToInt(Touch::offset)
                .summaryStatistics();
        return offsets.getMax() - offsets.getMin() + coverage.bytes() == coverage.distinctBytes();
    }

    private boolean isBlamed(Touch touch) {
        return played.lost().filter(lost -> lost.offset() == touch.offset()).isPresent()
                || scene.problem().stream()
                        .flatMap(problem -> problem.cell().stream())
                        .anyMatch(
                                cell -> cell.array().equals(played.region().name()) && cell.offset() == touch.offset());
    }

    /** In an access that loses updates, the lanes whose bytes a later lane writes too. */
    private long overwritten() {
        Map<Integer, Integer> lastWriter = new HashMap<>();
        long lanes = 0;
        for (Touch touch : played.lost().isPresent() ? played.access().touches() : List.<Touch>of()) {
            Integer earlier = touch.inside() ? lastWriter.put(touch.offset(), touch.lane()) : null;
            lanes |= earlier == null ? 0 : 1L << earlier;
        }
        return lanes;
    }

    private void arrow(Touch touch, boolean wrong, double top, MemoryLayout memory) {
        OptionalInt followed = scene.followed();
        boolean own = followed.equals(OptionalInt.of(touch.lane()));
        Colour colour = wrong ? scene.palette.alert() : own ? scene.palette.text() : colour();
        double width = own ? 3 : columns.pitch() > 40 ? 2.2 : 1.4;
        double x = columns.centre(touch.lane());
        sketch.arrow(
                new Shape.Pen(followed.isPresent() && !own ? scene.palette.faded(colour, 0.35) : colour, width, wrong),
                x,
                top,
                x + (memory.arrowX(touch) - x) * played.progress(),
                top + (memory.top() - 1 - top) * played.progress(),
                3.5 + 2 * width);
    }

    private void cross(double x, double y) {
        double arm = Math.min(5.5, columns.pitch() / 3);
        Shape.Pen pen = Shape.Pen.solid(scene.palette.alert(), 2.6);
        sketch.line(pen, x - arm, y - arm, x + arm, y + arm);
        sketch.line(pen, x - arm, y + arm, x + arm, y - arm);
    }

    private void cost(Rect names, String count) {
        Coverage coverage = played.access().coverage();
        Region region = played.region();
        String title = verb() + " " + region.name() + played.access().part();
        Typeface face = Typeface.STRONG.width(title) <= names.width() ? Typeface.STRONG : TIGHT;
        sketch.text(
                face.shorten(title, names.width()),
                names.x(),
                names.y() + VALUES / 2,
                Shape.Anchor.START,
                face,
                scene.palette.text());
        if (played.progress() < 0.5 || (!scene.showsCosts() && played.lost().isEmpty())) {
            return;
        }
        int sectors = coverage.sectors().size();
        int ways = coverage.bankWays();
        if (played.lost().isPresent()) {
            figure(
                    names,
                    played.lost().get().count() + " lost",
                    played.lost().get().count() == 1 ? "update" : "updates",
                    count,
                    true,
                    "Lanes read the same cell, and each wrote its own result. Only the last write stays. An atomic would count them all.");
        } else if (region.space() == Space.LOCAL) {
            figure(
                    names,
                    ways + (ways > 1 ? "-way" : " way"),
                    ways > 1 ? "bank conflict" : "no conflict",
                    count,
                    ways > 1,
                    "Modelled: local memory has 32 banks of 4-byte words, and a bank serves one word at a time. Lanes that want the same word share it.");
        } else if (region.space() == Space.GLOBAL) {
            figure(
                    names,
                    Counts.of(sectors, "sector"),
                    sectors == 0
                            ? "all outside"
                            : Counts.percent((double) coverage.distinctBytes() / (sectors * Footprint.SECTOR_BYTES))
                                    + " of it used",
                    count,
                    isScattered(coverage),
                    "Modelled: global memory moves in whole sectors of 32 bytes. The lanes ask for %s of the %s bytes moved."
                            .formatted(coverage.distinctBytes(), sectors * Footprint.SECTOR_BYTES));
        } else {
            figure(
                    names,
                    "constant",
                    "memory",
                    count,
                    false,
                    "Constant memory is cached, so the model counts no sectors for it.");
        }
    }

    private void figure(Rect names, String large, String small, String count, boolean bad, String tip) {
        Typeface face = new Typeface(COST.size() * Math.min(1, names.width() / COST.width(large)), true);
        sketch.text(
                large,
                names.x(),
                names.y() + 31,
                Shape.Anchor.START,
                face,
                bad ? scene.palette.alert() : scene.palette.text());
        sketch.text(
                small,
                names.x(),
                names.y() + 50,
                Shape.Anchor.START,
                Typeface.BODY,
                bad ? scene.palette.alert() : scene.palette.muted());
        if (names.height() > 72) {
            sketch.text(
                    "modelled" + count,
                    names.x(),
                    names.y() + 66,
                    Shape.Anchor.START,
                    Typeface.SMALL,
                    scene.palette.muted());
        }
        sketch.spot(
                names,
                Target.none(),
                () -> "The warp %s %s%s.\n%s"
                        .formatted(
                                played.access().kind() == Observer.Access.ATOMIC ? "makes an atomic on" : verb(),
                                played.region().name(),
                                played.access().part(),
                                tip));
    }

    private String verb() {
        return switch (played.access().kind()) {
            case READ -> "reads";
            case WRITE -> "writes";
            case ATOMIC -> "atomic on";
        };
    }

    private String tip(Touch touch, long lost) {
        String cell = played.region().nameOf(played.region().indexAt(touch.offset()))
                + played.access().part();
        if (!touch.inside()) {
            return "%s: %s is outside %s, so a read gives 0 and a write is dropped."
                    .formatted(scene.name(touch.lane()), cell, played.region().name());
        }
        return scene.name(touch.lane())
                + switch (played.access().kind()) {
                    case READ -> ", reads %s from %s.".formatted(touch.value(), cell);
                    case WRITE ->
                        ", writes %s to %s.%s"
                                .formatted(
                                        touch.value(),
                                        cell,
                                        LaneSets.contains(lost, touch.lane()) ? " A later lane writes over it." : "");
                    case ATOMIC ->
                        ", has %s to itself, and takes it from %s to %s."
                                .formatted(cell, touch.before(), touch.value());
                };
    }
}
