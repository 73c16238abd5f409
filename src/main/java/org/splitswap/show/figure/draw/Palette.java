package org.splitswap.show.figure.draw;

import org.splitswap.runtime.device.DeviceInfo;

/** The colours of a figure. Colour is never the only signal: everything coloured is also named or hatched. */
public enum Palette {
    // The first six of each series are Okabe and Ito's, which stay apart for colour-blind viewers.
    LIGHT(0xffffff, 0x1b1f24, 0xc4211c, 0x0072b2, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x009e73, 0xd55e00, 0x7a5cc4, 0xa8a32a),
    DARK(0x12161c, 0xe8edf3, 0xff7b72, 0x3d9be0, 0xe69f00, 0xcc79a7, 0x9ad4f5, 0x1cb88a, 0xe8752a, 0xa48be8, 0xd6cf4a),
    CONTRAST(
            0x000000, 0xffffff, 0xff8c82, 0x56b4e9, 0xffb000, 0xf0a0cc, 0xc4e8ff, 0x2be0a8, 0xff8a3d, 0xc0adff,
            0xf0e442),
    PRINT(0xffffff, 0x000000, 0x000000, 0x3a3a3a, 0xb4b4b4, 0x6c6c6c, 0xd2d2d2, 0x525252, 0x969696, 0x222222, 0xc3c3c3);

    /** How many colours a series has before it starts again. */
    public static final int SERIES = 8;

    private final int background;
    private final int text;
    private final int alert;

    @SuppressWarnings("ImmutableEnumChecker") // never written after construction
    private final int[] series;

    Palette(int background, int text, int alert, int... series) {
        this.background = background;
        this.text = text;
        this.alert = alert;
        this.series = series;
    }

    public Colour background() {
        return new Colour(background);
    }

    public Colour text() {
        return new Colour(text);
    }

    /** Lesser text, still dark enough for a dim projector. */
    public Colour muted() {
        return background().towards(text(), this == CONTRAST ? 1 : 0.72);
    }

    public Colour line() {
        return background().towards(text(), this == CONTRAST ? 0.6 : 0.3);
    }

    public Colour wash() {
        return background().towards(text(), this == CONTRAST ? 0.18 : 0.09);
    }

    /** The cursor, refusals and everything late. */
    public Colour alert() {
        return new Colour(alert);
    }

    /** The part of a gap that is past the budget. */
    public Colour late() {
        return background().towards(alert(), 0.4);
    }

    /** Something that went as hoped. */
    public Colour good() {
        return series(4).towards(text(), 0.25);
    }

    /** The colour of buffer set n, or of the nth of any other things. */
    public Colour series(int index) {
        return new Colour(series[Math.floorMod(index, series.length)]);
    }

    /** The colour for a badge: measured and modelled never look alike. */
    public Colour badge(DeviceInfo device) {
        return background().towards(series(device.isMeasured() ? 4 : 1), 0.25);
    }

    /** A colour as it looks before its time has come; {@code presence} goes from 0 to 1. */
    public Colour faded(Colour colour, double presence) {
        double least = this == CONTRAST ? 0.4 : 0.24;
        return background().towards(colour, least + (1 - least) * presence);
    }
}
