package org.splitswap.runtime.geo.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** Tables as people and programs write them. In these texts ¶ ends a line and → is a tab. */
class TablesTest {
    private final List<String> notes = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        12.05S | 77.04W
        S12.05 | W 77.04
        12,05° s | 77,04 °W
        -12.05° | −77.04º
        -12.05 S | -77.04 W
        12.05 South | West 77.04
        12°03'S | 77°02.4'W
        12°03'00"S | 77°02'24"W
        12° 3′ 0″ S | W 77° 2′ 24.0″
        12 deg 3' 0.00" S | 77°2’24’’W
        -12 03 00 | -77:02:24
        12-03-00.0S | 077-02-24.0W
        12\uFFFD03'S | 77.04\uFFFDW
        '-12.05 | ="-77.04"
        """)
    void everyWayToWriteDegreesGivesTheSamePoint(String latitude, String longitude) {
        assertThat(read("lat;lon¶" + latitude + ";" + longitude)).containsExactly("-77.04 -12.05");
        assertThat(notes).isEmpty();
    }

    @Test
    void aSignCoversTheMinutesOfADegreeThatIsZero() {
        assertThat(read("lat,lon¶51°30'N,-0°06'")).containsExactly("-0.1 51.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,decimalLatitude,decimalLongitude,verbatimLatitude,verbatimLongitude¶1,59.9,10.75,1,2",
                "startLat,startLng¶59.9,10.75",
                "GPSLatitude,GPSLongitude¶59.9,10.75",
                "INTPTLAT→INTPTLONG   ¶+59.9→+010.75",
                "Lattitude,Longtitude¶59.9,10.75",
                "latitudine;longitudine¶59,9;10,75",
                "XCoord,YCoord¶10.75,59.9",
                "Easting,Northing¶10.75,59.9",
                "long_name,site_lat,site_long¶Oslo,59.9,10.75",
                "lat_error,lon_error,siteLat,siteLon¶1,2,59.9,10.75",
                "lat_lon,lat_dd,lon_dd¶7,59.9,10.75",
                "Stations, lat, lon¶id;lat;lon¶1;59,9;10,75",
                "latitude,longitude¶degrees_north,degrees_east¶59.9,10.75",
                "\"Latitude¶(deg)\",\"Longitude¶(deg)\"¶59.9,10.75",
                "# lon lat¶  10.75   59.9 ",
                "\"name\" \"lat\" \"lon\"¶\"Old town\" 59.9 10.75",
                "WKT,name¶POINT (10.75 59.9),Oslo",
                "Latitude (N/S),Longitude (E/W)¶59.9,10.75",
                "Latitude(s),Longitude (-W)¶59.9,10.75",
                "lat_s,lon_s¶59.9,10.75",
                "lat;lon (east positive west negative)¶59.9;10.75",
                "southBoundLatitude,westBoundLongitude¶59.9,10.75",
                "x (m),y (s)¶10.75,59.9",
                "lat,status,lon¶59.9,S,10.75"
            })
    void everyUsualHeaderIsFound(String text) {
        assertThat(read(text)).containsExactly("10.75 59.9");
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Latitude (°S),Longitude (°W)¶12.05,77.04 | 'Longitude (°W)' counts degrees west
        lat_south,lon_deg_west¶12.05,77.04 | 'lat_south' counts degrees south
        South Latitude,West Longitude¶12.05,77.04 | counts degrees west
        LatS,LongW¶12.05,77.04 | counts degrees west
        Lat (south positive);Lon (positive west, negative east)¶12.05;77.04 | counts degrees west
        Latitud Sur,Longitud Oeste¶12.05,77.04 | counts degrees west
        lat,lon¶degrees_south,degrees_west¶12.05,77.04 | counts degrees west
        Lat (S),Lon (W)¶-12.05,-77.04 | negative already
        Lat,Lon (W)¶12.05S,77.04 | counts degrees west
        lat,a,lon,b¶12.05,S,77.04,W | the hemisphere of each longitude is taken from column 4
        lat,lon,lat_dir,lon_dir¶12.05,77.04,S,W | the hemisphere of each latitude is taken from column 3
        """)
    void westAndSouthAreTakenFromWhereverTheTableSaysThem(String text, String note) {
        assertThat(read(text)).containsExactly("-77.04 -12.05");
        assertThat(notes).anyMatch(sentence -> sentence.contains(note));
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "→", "|"})
    void aStrayQuoteSwallowsNoRow(String separator) {
        for (String text : List.of(
                "place,lat,lon¶\"Kiln,1,2¶ford,3,4¶pipe 9\",5,6",
                "place,lat,lon¶\"Kiln,1,2¶ford,3,4¶weir,5,6",
                "place,lat,lon¶\",1,2¶\",3,4¶\",5,6",
                "place,lat,lon¶\"Kiln,1,2¶\"ford\",3,4¶weir,5,6",
                "a,lat,b,lon¶\"Kiln,1,x,2¶\",3,9\",4¶\"a,5,\"b,6",
                "lat,lon,place¶1,2,\"Kiln¶3,4,ford¶¶5,6,pipe 9\"")) {
            notes.clear();
            assertThat(read(text.replace(",", separator))).as(text).containsExactly("2 1", "4 3", "6 5");
            assertThat(notes).singleElement().asString().startsWith("f.csv:2: a quote opens a field");
        }
    }

    @Test
    void aStrayQuoteAboveThousandsOfRowsSwallowsNone() {
        assertThat(read("place,lat,lon¶\"Kiln,1,2¶" + "ford,3,4¶".repeat(3_000) + "pipe 9\",5,6"))
                .hasSize(3_002);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,lat,lon¶\"Kiln\" north,x,1,2",
                "a,b,lat,lon¶\"Kiln, old\" north,x,1,2",
                "a,b,lat,lon¶\"Kiln,\"x\",1,2",
                "a,b,lat,lon¶\"a \"\"b\"\", c\" , \"x\",\"1\",\"2\"",
                "a,b,lat,lon¶\"a \\\"b\\\", c\",\"9\\\"\",1,2",
                "a,b,lat,lon¶\"Kiln,¶¶north\",\"one¶two\",1,2",
                "lat,lon,a¶1,2,\"Kiln,¶north\"",
                "a,lat,lon,¶\"Kiln, old\",1,2",
                "a→b→lat→lon→height¶\"Kiln→9\"→1→2→300"
            })
    void quotesOfEveryKindLeaveTheCoordinatesInTheirColumns(String text) {
        assertThat(read(text)).containsExactly("2 1");
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a,lat,lon¶"see¶ford,3,4¶above",1,2 | f.csv:2: a quoted field takes in lines that look like rows
        a,b,lat,lon,c¶"Kiln,9",7,1,2 | f.csv:2: this row is short of fields
        id,lat,lon,height¶7,1,2 | f.csv:2: this row is short of fields
        Lon,Alt,Lat,Min¶2,0,1,30 | f.csv: column 'Lat' has whole degrees, and the minutes
        lat,lon¶1,2¶lat,lon | f.csv:3: this row repeats the header
        lat,lon¶# surveyed, twice, here¶1,2¶Source: the county | f.csv: skipped 2 rows
        """)
    void whatGivesNoPointIsNeverDroppedInSilence(String text, String note) {
        assertThat(read(text)).containsExactly("2 1");
        assertThat(notes).singleElement().asString().startsWith(note);
    }

    @Test
    void aSouthernNorthingStaysPositive() {
        assertThat(read("x,y,hemisphere¶280000,8660000,S")).containsExactly("280000 8660000");
    }

    @Test
    void aRowOfMeansIsNoPoint() {
        assertThat(read("a,lat,lon¶b,1,2¶c,3,4¶Average,2,3")).containsExactly("2 1", "4 3");
        assertThat(notes).containsExactly("f.csv: skipped 1 row with no coordinates.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        7,"Plot, A",1,2¶8,B,3,4 | 4 | 3
        7;A;1,0;2,0¶8;B;3,0;4,0 | 4 | 3
        4,3,1,2¶8,9,3,4 | 4 | 3
        1 2¶3 4 | 2 | 1
        Plots¶a,b¶1,2¶3,4 | 2 | 1
        a,b¶1,2¶3,4 | b | 1
        0,1,2¶9,1,2¶9,3,4 | 2 | 1
        lat→long¶"a"→1→2¶"b"→3→4 | 3 | 2
        lat,lon,lat,lon¶9,9,1,2¶9,9,3,4 | 4 (lon) | 3 (lat)
        """)
    void columnsAreChosenByNumberWithOrWithoutAHeader(String text, String x, String y) {
        assertThat(read(text, new Columns(Optional.of(x), Optional.of(y), Optional.empty()), Longitudes.GLOBE))
                .containsExactly("2 1", "4 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        7,Plot,1.5,2.5¶8,Yard,3.5,4.5 | 3 (1.5)/4 (2.5)/1 (7)/2 (Plot)
        lat,lon,lat,lon¶1,2,3,4 | 2 (lon)/1 (lat)/4 (lon)/3 (lat)
        ,a,b¶1,2.5,3.5 | a/b/1 (empty)
        """)
    void theColumnsToChooseFromCanBeToldApart(String text, String candidates) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOfSatisfying(
                        AmbiguousFileException.class,
                        unclear -> assertThat(unclear.candidates()).containsExactly(candidates.split("/")));
    }

    @Test
    void ofDegreesAndMetresThoseThatSuitTheMapAreTaken() {
        String text = "lat,lon,X,Y¶1,2,500 000,6100000";
        assertThat(read(text)).containsExactly("2 1");
        assertThat(read(text, Columns.USUAL, new Bounds(4e5, 6e6, 6e5, 7e6))).containsExactly("500000 6100000");
        assertThat(notes)
                .containsExactly("f.csv: the polygons are projected, so the points are taken from columns X and Y.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        lat→long¶"a"→1→2 | as R writes it, put a tab before the header
        a→lat→lon¶b→1→2¶c→d→1→2 | f.csv:3: this row has 4 fields and the header has 3; quote any field that contains a tab
        lat,lon¶59,9,10,75 | a number with a decimal comma
        a lat lon b¶c 1 2 3¶1 2 3 | between spaces no field may be empty
        lat,lon¶10E,59N | '59N' in column lon is a latitude; the columns seem to be swapped
        lat,lon¶59N,10O | has a letter that is not N, S, E or W
        lat,lon¶59°75'N,10E | is neither a decimal number nor degrees
        lat,lon¶1e999,1 | is neither a decimal number nor degrees
        lat;lon¶59.912.345;10 | nothing between the thousands
        name,place¶Oslo,"59.9, 10.75" | give each a column of its own
        ¶   ¶¶ | it is empty
        "lat,lon"¶"1,2" | each line is quoted as one field
        """)
    void aTableThatCannotBeReadNamesItsCause(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private List<String> read(String text) {
        return read(text, Columns.USUAL, Longitudes.GLOBE);
    }

    /** Each point as "x y". */
    private List<String> read(String text, Columns chosen, Bounds map) {
        byte[] bytes = text.replace('¶', '\n').replace('→', '\t').getBytes(StandardCharsets.UTF_8);
        Points points = CsvPoints.read(new ByteArrayInputStream(bytes), "f.csv", chosen, map, notes::add);
        return IntStream.range(0, points.count())
                .mapToObj(i -> rounded(points.x(i)) + " " + rounded(points.y(i)))
                .toList();
    }

    private static String rounded(double value) {
        return BigDecimal.valueOf(value)
                .setScale(8, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
