package org.splitswap.show.figure.graph;

import org.splitswap.show.figure.draw.Rect;

/**
 * Where the nodes of a task graph lie. A graph with too many columns for the width goes on in a band below, as text
 * goes on in the next line.
 *
 * @param plot the part of the figure in which the graph is seen
 * @param sheet the whole graph, which reaches past the plot when it is magnified
 * @param factor how far it is magnified; 1 shows all of it
 */
public record GraphGeometry(GraphLayout layout, Rect plot, int bandColumns, Rect sheet, double factor) {
    /** The two lines below the graph. */
    static final double CAPTIONS = 42;

    /** The rest of a column, and of a row, is for the edges. */
    private static final double NODE_WIDTH_SHARE = 0.78;

    private static final double NODE_HEIGHT_SHARE = 0.8;

    /** A row that holds a name and a time below it, both in the smallest type. */
    private static final double LEAST_ROW = 29;

    private static final double ROOMY_ROW = 56;
    private static final double MOST_ROW = 62;
    private static final double MOST_COLUMN = 190;

    /** A node is wide enough for a time, and no wider than a long name deserves. */
    private static final double LEAST_NODE = 46;

    private static final double MOST_NODE = 140;

    /** Names may be set this much smaller than they were measured. */
    private static final double SMALLEST_TYPE = 10.5 / 13;

    /** The gap between bands, in rows. */
    private static final double BAND_GAP = 0.3;

    /** All of a graph, in one band if that is legible, and otherwise in the bands that come nearest to it. */
    public static GraphGeometry whole(Rect area, GraphLayout layout) {
        Rect plot = area.band(area.y(), Math.max(1, area.height() - CAPTIONS));
        int columns = Math.max(1, layout.columns().size());
        GraphGeometry best = sized(layout, plot, columns, 1);
        for (int bands = 2; bands <= columns && layout.isDetailed() && best.legibility() < 1; bands++) {
            GraphGeometry other = sized(layout, plot, (columns + bands - 1) / bands, 1);
            best = other.legibility() > best.legibility() ? other : best;
        }
        return best;
    }

    /** A height at which every node has room for its name and its time, and few nodes have room to spare. */
    static double roomyHeight(GraphLayout layout, double width) {
        if (!layout.isDetailed()) {
            return 5 * ROOMY_ROW + CAPTIONS;
        }
        double rows = Math.max(2, rows(layout, Math.max(1, (int) (width / leastColumn(layout)))));
        // A slide may take three tenths of the height away again.
        return Math.max(rows * LEAST_ROW / 0.7, Math.min(450, rows * ROOMY_ROW)) + CAPTIONS / 0.7;
    }

    /** This graph, magnified no further than it takes for every name and time to be read. */
    public GraphGeometry legible() {
        return layout.isDetailed() && legibility() < 1
                ? zoomed(1.001 / legibility(), plot.centreX(), plot.centreY())
                : this;
    }

    /** Magnified by a further factor about a point, which keeps its place. It stops where nodes stop growing. */
    public GraphGeometry zoomed(double by, double x, double y) {
        double most = Math.max(
                MOST_COLUMN * bandColumns / plot.width(), MOST_ROW * rows(layout, bandColumns) / plot.height());
        GraphGeometry next =
                sized(layout, plot, bandColumns, layout.isDetailed() ? Math.max(1, Math.min(most, factor * by)) : 1);
        return next.placedAt(
                x - (x - sheet.x()) * next.sheet.width() / sheet.width(),
                y - (y - sheet.y()) * next.sheet.height() / sheet.height());
    }

    public GraphGeometry panned(double dx, double dy) {
        return placedAt(sheet.x() + dx, sheet.y() + dy);
    }

    /** Magnified and placed like another, which may be for an area of another size. */
    public GraphGeometry like(GraphGeometry other) {
        return sized(layout, plot, bandColumns, other.factor).placedAt(other.sheet.x(), other.sheet.y());
    }

    /** With a task in the middle, unless it is in view already. */
    public GraphGeometry showing(int task) {
        if (!layout.isDetailed()) {
            return this;
        }
        Rect box = box(layout.slots().get(task));
        return panned(
                box.x() < plot.x() || box.right() > plot.right() ? plot.centreX() - box.centreX() : 0,
                box.y() < plot.y() || box.bottom() > plot.bottom() ? plot.centreY() - box.centreY() : 0);
    }

    double columnWidth() {
        return sheet.width() / bandColumns;
    }

    int band(GraphLayout.Slot slot) {
        return slot.column() / bandColumns;
    }

    Rect box(GraphLayout.Slot slot) {
        double middle = band(slot) * (layout.rows() + BAND_GAP) + layout.rows() / 2 + slot.row();
        return new Rect(
                        sheet.x() + (slot.column() % bandColumns) * columnWidth(),
                        sheet.y() + (middle - 0.5) * rowHeight(),
                        columnWidth(),
                        rowHeight())
                .inset(columnWidth() * (1 - NODE_WIDTH_SHARE) / 2, rowHeight() * (1 - NODE_HEIGHT_SHARE) / 2);
    }

    private double rowHeight() {
        return sheet.height() / rows(layout, bandColumns);
    }

    /** At 1 and above, every name and time can be read. */
    private double legibility() {
        return Math.min(columnWidth() / leastColumn(layout), rowHeight() / LEAST_ROW);
    }

    private GraphGeometry placedAt(double x, double y) {
        Rect placed = new Rect(
                keptInView(x, sheet.width(), plot.x(), plot.width()),
                keptInView(y, sheet.height(), plot.y(), plot.height()),
                sheet.width(),
                sheet.height());
        return new GraphGeometry(layout, plot, bandColumns, placed, factor);
    }

    /** What fits is centred, and what does not fit leaves no gap at either side. */
    private static double keptInView(double start, double length, double viewStart, double viewLength) {
        double spare = viewLength - length;
        return spare >= 0 ? viewStart + spare / 2 : Math.max(viewStart + spare, Math.min(viewStart, start));
    }

    private static GraphGeometry sized(GraphLayout layout, Rect plot, int bandColumns, double factor) {
        Rect sheet = new Rect(
                0,
                0,
                Math.min(MOST_COLUMN * bandColumns, plot.width() * factor),
                Math.min(MOST_ROW * rows(layout, bandColumns), plot.height() * factor));
        return new GraphGeometry(layout, plot, bandColumns, sheet, factor).placedAt(plot.x(), plot.y());
    }

    private static double rows(GraphLayout layout, int bandColumns) {
        int bands = (layout.columns().size() + bandColumns - 1) / bandColumns;
        return Math.max(1, bands * (layout.rows() + BAND_GAP) - BAND_GAP);
    }

    private static double leastColumn(GraphLayout layout) {
        return Math.max(LEAST_NODE, Math.min(MOST_NODE, layout.nameWidth() * SMALLEST_TYPE + 6)) / NODE_WIDTH_SHARE;
    }
}
