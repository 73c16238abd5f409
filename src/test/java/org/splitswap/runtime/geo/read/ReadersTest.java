package org.splitswap.runtime.geo.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.EdgeList;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.Points;

class ReadersTest {
    private final List<String> notes = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,latitude,longitude\nOslo,59.9,10.75\n",
                "\uFEFFLon,Lat\r\n10.75,59.9",
                "Towns by latitude and longitude\n\nname;Long_;LAT\n;;\nOslo;10,75;59,9\n",
                "geo.latitude\tgeo.longitude\r59.9\t10.75\r",
                "X, Y\n\"10,75\", 5.99E+01\n"
            })
    void tablesAsPeopleSaveThemGiveTheSamePoint(String text) {
        Points points = points(text);
        assertThat(List.of(points.count(), points.x(0), points.y(0))).containsExactly(1, 10.75, 59.9);
        assertThat(notes).isEmpty();
    }

    @Test
    void rowsWithNoCoordinatesAreSkippedAndCounted() {
        assertThat(points("name,lat,lon\na,1,2\nb,,\nc,N/A,3\n").count()).isEqualTo(1);
        assertThat(notes).containsExactly("f.csv: skipped 2 rows with no coordinates.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lat,lon/1,2/north,3 | f.csv:3: 'north' in column lat
            lat,lon/59,9,10,75 | f.csv:2: this row has 4 fields
            a,b/1,2 | the columns seem to be: a, b
            from_lat,from_lon,to_lat,to_lon/1,2,3,4 | several columns
            lat,lon | no row has coordinates
            """)
    void aBadTableNamesItsCause(String text, String message) {
        assertThatThrownBy(() -> points(text.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void holesCollectionsHeightsAndOpenRingsAreRead() {
        Atlas atlas = polygons("""
                {"features": [
                  {"properties": {"NAME": "Ring"}, "geometry": {"type": "Polygon", "coordinates":
                    [[[-4,-4,9],[-4,4,9],[0,4,9],[0,-4,9]], [[-3,-1],[-1,-1],[-1,1],[-3,1],[-3,-1]]]}},
                  {"properties": {"name": "Nowhere"}, "geometry": null},
                  {"geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [0,0]},
                    {"type": "MultiPolygon", "coordinates": [[[[1,0],[4,0],[4,4],[1,0]]]]}]}}
                ], "type": "FeatureCollection"}""");

        assertThat(atlas.features()).extracting(Feature::name).containsExactly("Ring", "feature 3");
        assertThat(List.of(
                        atlas.index().label(-2, 3),
                        atlas.index().label(-2, 0),
                        atlas.index().label(3, 1)))
                .containsExactly(0, Atlas.OUTSIDE, 1);
        assertThat(notes).containsExactly("f.json: skipped 1 feature with no polygon.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type": "Topology"} | TopoJSON
            {"features": [ | f.json:1: this is not valid GeoJSON
            {"type": "Point", "coordinates": [1, 2]} | no Polygon
            {"type": "Polygon", "coordinates": [[[0,0],[1,"a"],[1,1]]]} | two numbers
            """)
    void badGeoJsonNamesItsCause(String text, String message) {
        assertThatThrownBy(() -> polygons(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private Points points(String text) {
        return CsvPoints.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "f.csv", Columns.USUAL, notes::add);
    }

    private Atlas polygons(String text) {
        return GeoJsonPolygons.read(
                new ByteArrayInputStream(text.getBytes(UTF_8)), "f.json", Optional.empty(), notes::add);
    }

    @Test
    void aHoleThatReachesOutsideItsPolygonCountsByCrossings() {
        Atlas atlas = polygons(
                "{\"type\": \"Polygon\", \"coordinates\": [[[-8,0],[0,0],[0,4],[-8,4]], [[-2,1],[8,1],[8,3],[-2,3]]]}");
        assertThat(List.of(
                        atlas.index().label(-1, 0),
                        atlas.index().label(6, 0),
                        EdgeList.of(atlas).label(6, 0)))
                .containsExactly(Atlas.OUTSIDE, 0, 0);
    }
}
