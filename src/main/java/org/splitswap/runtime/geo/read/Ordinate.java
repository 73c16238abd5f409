package org.splitswap.runtime.geo.read;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One of a point's two coordinates, and the words that go with it in degrees. */
enum Ordinate {
    X("longitude", 'E', 'W', "west", "w|west|western|westward|oeste|ouest|ovest"),
    Y("latitude", 'N', 'S', "south", "s|south|southern|southward|sur|sul|sud|süd");

    private final String noun;
    private final char positive;
    private final char negative;
    private final String negativeWord;
    private final Pattern negativeWords;

    Ordinate(String noun, char positive, char negative, String negativeWord, String negativeWords) {
        this.noun = noun;
        this.positive = positive;
        this.negative = negative;
        this.negativeWord = negativeWord;
        this.negativeWords = Pattern.compile(negativeWords);
    }

    Ordinate other() {
        return this == X ? Y : X;
    }

    String noun() {
        return noun;
    }

    /** The hemisphere whose degrees are below 0. */
    String negativeWord() {
        return negativeWord;
    }

    /** Whether a word in lower case names that hemisphere. */
    boolean isNegativeWord(String word) {
        return negativeWords.matcher(word).matches();
    }

    /** 1 or -1 for one of this axis's hemispheres, by letter or in English; 0 for any other text. */
    int signOf(String hemisphere) {
        String word = hemisphere.strip().toUpperCase(Locale.ROOT);
        char letter =
                word.length() == 1 || List.of("NORTH", "SOUTH", "EAST", "WEST").contains(word) ? word.charAt(0) : ' ';
        return letter == positive ? 1 : letter == negative ? -1 : 0;
    }
}
