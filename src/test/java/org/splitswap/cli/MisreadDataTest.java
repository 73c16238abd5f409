package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.pipeline.map.Workload;

/** Ordinary files that could be taken for something else: each gives the right result, or a word on why not. */
@Tag("slow")
class MisreadDataTest {
    @TempDir
    Path folder;

    @Test
    void longitudesFrom0To360FindTheirCountries() throws IOException {
        Outcome outcome =
                cluster("lat,lon/59.9,10.75/19.43,260.87/-12.05,283.2/1,-999").ok();
        assertThat(outcome.out()).isEqualTo("name,points\nMexico,1\nNorway,1\nPeru,1\n(outside),1\n");
        assertThat(outcome.err())
                .contains(
                        "from 0 to 360, so 2 points are moved by 360°: 260.87 is read as -99.13",
                        "1 of 4 points lies past");
    }

    @Test
    void polygonsFrom0To360OrAcrossThe180thMeridianFindTheirPoints() throws IOException {
        Outcome outcome = cluster(
                        "lat,lon/1,-175/1,175/1,-99/1,100",
                        box("{\"name\": \"Reef\"}", 170, 190),
                        box("{\"name\": \"Plain\"}", 250, 270))
                .ok();
        assertThat(outcome.out()).isEqualTo("name,points\nReef,2\nPlain,1\n(outside),1\n");
        assertThat(outcome.err()).contains("the polygons' longitudes run past 180, so 2 points are moved");
    }

    @Test
    void pointsInAPlaneAreNotTurnedRoundTheGlobe() throws IOException {
        Outcome outcome =
                cluster("x,y/1,1/2,2/300,1/1,200", box("{}", -100, 100)).ok();
        assertThat(outcome.out()).isEqualTo("name,points\nfeature 1,2\n(outside),2\n");
    }

    @Test
    void aPolygonThatLeapsAcrossTheMapGetsANote() throws IOException {
        assertThat(cluster("lon,lat/0,1", box("{}", 175, -175)).ok().err())
                .contains("in 1 polygon an edge runs nearly all the way");
        assertThat(cluster("lon,lat/0,1", box("{}", -180, 180)).ok().err()).doesNotContain("edge");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        lon,lat/52.5,-1.9/47.2,-1.5/53.4,-7.5 | all 3 points lie outside every polygon. x and y seem to be swapped
        lon,lat/40.0,-78.0/36.0,-80.0/42.5,-75.5 | all 3 points lie south of 60° S. x and y seem to be swapped
        lon,lat/65,-31/70,-33.4/58,-26 | The longitudes may count degrees west
        lon,lat/145,30/148,33/140,25 | The latitudes may count degrees south
        lon,lat/0.04,0.85/0.23,0.92/-0.06,0.70 | may be radians
        lon,lat/-140,-40/-130,-45/150,-50 | all 3 points lie outside every polygon. The likely cause
        lon,lat/10.75,59.9/2.35,48.85/0,0 | 1 of 3 points lies at exactly 0, 0
        """)
    void pointsThatMissTheMapGetANoteWithTheLikelyCause(String table, String note) throws IOException {
        assertThat(cluster(table).ok().err()).contains(note);
        Path scenario = write("s.yaml", "pipeline: {points: p.csv, frames: 1}");
        assertThat(Outcome.splitswap("run", scenario, "--device", "model").ok().err())
                .contains(note);
    }

    @Test
    void nearlyAllOutsideIsNotedAndSomeOutsideIsNot() throws IOException {
        assertThat(cluster("lon,lat/10.75,59.9" + "/-140,-40".repeat(19)).ok().err())
                .contains("19 of 20 points lie outside");
        assertThat(cluster("lon,lat/10.75,59.9/-140,-40").ok().err()).startsWith("Labelled");
        assertThat(cluster("lon,lat/166.7,-82/100,-75").ok().err()).startsWith("Labelled");
    }

    @Test
    void degreesBetweenProjectedPolygonsGetANote() throws IOException {
        assertThat(cluster("lon,lat/2,4/3,5", box("{}", -7000, -900), box("{}", 800, 7000))
                        .ok()
                        .err())
                .contains("all 2 points lie outside", "the polygons projected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"name": "Pine", "zone": "a", "fips": "07"} | {"name": "Pine", "zone": "a", "fips": "09"} | Pine (fips 07) | Pine (fips 09)
        {"name": "Pine", "c": "1", "state_name": "Ohio"} | {"name": "Pine", "c": "2", "state_name": "Utah"} | Pine (Ohio) | Pine (Utah)
        {"kind": "ward", "no": 4} | {"kind": "ward", "no": 5} | ward (no 4) | ward (no 5)
        {"kind": "ward"} | {"kind": "ward"} | ward (feature 1) | ward (feature 2)
        {"name": NaN} | {"name": "pine", "area": NaN} | feature 1 | pine
        {"name": "(outside)"} | {"name": "Pine"} | (outside) (feature 1) | Pine
        {"Name": "", "description": "East"} | {"Name": "", "description": "West"} | East | West
        """)
    void everyRowOfTheCountsCanBeToldFromTheOthers(String one, String other, String first, String second)
            throws IOException {
        assertThat(cluster("lon,lat/1,1/21,1", box(one, 0, 9), box(other, 20, 29))
                        .ok()
                        .out())
                .isEqualTo("name,points\n" + first + ",1\n" + second + ",1\n(outside),0\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a.kml | x | this is KML; convert it
        a.KMZ | x | this is KMZ
        a.gpx.gz | x | this is GPX; convert it
        a.gpkg | x | this is a GeoPackage; convert it
        a.topojson | x | this is TopoJSON; convert it
        a.parquet | x | Parquet
        a.pickle | x | a Python pickle
        a.xml | <?xml version="1.0"?><kml xmlns="k"/> | this is KML; convert it
        a.json | <!DOCTYPE html><html> | this is a web page
        a.json | {"type": "Topology", "arcs": []} | TopoJSON
        """)
    void anotherFormatIsNamedWhereverItIsGiven(String name, String content, String message) throws IOException {
        Path file = write(name, content);
        Path points = write("p.csv", "lon,lat\n1,1");
        assertThat(Stream.of(
                        List.<Object>of("cluster", "--points", file),
                        List.<Object>of("cluster", "--points", points, "--polygons", file),
                        List.<Object>of("run", file),
                        List.<Object>of("run", write("t.yaml", "trace: " + name)),
                        List.<Object>of("run", write("p.yaml", "pipeline: {points: " + name + "}")),
                        List.<Object>of(
                                "run", write("c.yaml", "tasks: [{name: a, cluster: {polygons: " + name + "}}]"))))
                .allSatisfy(command -> assertThat(
                                Outcome.splitswap(Stream.concat(command.stream(), Stream.of("--device", "model"))
                                                .toArray())
                                        .refusal())
                        .contains(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"features": [{"attributes": {}, "geometry": {"x": 1, "y": 2}}]} | Esri's JSON
        {"type": "LineString", "coordinates": [[0, 0], [1, 1]]} | it has lines
        {"type": "Polygon", "coordinates": [[[0, 0], [1, 1], [1, 0]]]} | give it as the polygons
        """)
    void geoJsonWithNoPointsSaysWhatItHas(String content, String message) throws IOException {
        assertThat(Outcome.splitswap("cluster", "--points", write("a.json", content))
                        .refusal())
                .contains(message);
    }

    @Test
    void generatedPointsReachTheWestOfAWorldFrom0To360() throws IOException {
        Path map =
                write("m.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[[0,-90],[360,-90],[360,90],[0,90]]]}");
        Workload workload = WorkloadSpec.DEFAULT.withPolygons(Optional.of(map)).load(Progress.NONE, note -> {});
        assertThat(workload.sample().bounds()).matches(points -> points.minX() >= 0 && points.maxX() > 280);
    }

    /** The table's lines end at each slash. With no features, the map is the world. */
    private Outcome cluster(String table, String... features) throws IOException {
        List<Object> command = new ArrayList<>(
                List.of("cluster", "--device", "model", "--points", write("p.csv", table.replace('/', '\n'))));
        if (features.length > 0) {
            command.addAll(
                    List.of("--polygons", write("m.geojson", "{\"features\": [" + String.join(",", features) + "]}")));
        }
        return Outcome.splitswap(command.toArray());
    }

    private static String box(String properties, int from, int to) {
        return "{\"properties\": %s, \"geometry\": {\"type\": \"Polygon\", \"coordinates\": [[[%2$s,0],[%3$s,0],[%3$s,9],[%2$s,9]]]}}"
                .formatted(properties, from, to);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
