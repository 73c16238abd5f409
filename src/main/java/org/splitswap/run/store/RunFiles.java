package org.splitswap.run.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.store.json.Fields;

/** Reads and writes {@code .splitswap} files: gzipped JSON that starts with its format and version. */
public final class RunFiles {
    public static final String ENDING = ".splitswap";

    private static final String FORMAT = "splitswap-run";
    private static final int NEWEST_VERSION = 4;

    /** One string may be a whole scenario, or a ring with as many vertices as the limit allows. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(128 << 20).build())
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build());

    private RunFiles() {}

    public static void requireEnding(Path file) {
        if (!Inputs.hasEnding(file, ENDING)) {
            throw BadInputException.at(file.toString(), 0, "a saved run's name must end in " + ENDING);
        }
    }

    public static void write(SavedRun saved, Path file) {
        requireEnding(file);
        requireReadable(saved.run().scenario(), file);
        WholeFile.write(file, out -> {
            try (JsonGenerator json = JSON.createGenerator(new GZIPOutputStream(out, 1 << 16))) {
                json.writeStartObject();
                json.writeStringField("format", FORMAT);
                json.writeNumberField("version", RunSchema.version(saved.run()));
                for (Map.Entry<String, JsonNode> field :
                        RunSchema.of(saved, file).properties()) {
                    json.writeObjectField(field.getKey(), field.getValue());
                }
                json.writeArrayFieldStart("events");
                CallSchema.Writer calls = new CallSchema.Writer();
                for (int index = 0; index < saved.run().trace().size(); index++) {
                    json.writeTree(RunSchema.of(saved.run().trace().get(index), calls));
                }
                json.writeEndArray();
                json.writeEndObject();
            }
        });
    }

    /** Written out in full, a scenario can pass a limit that the short form it was read from kept. */
    private static void requireReadable(Scenario scenario, Path file) {
        try {
            ScenarioReader.parseSaved(RunSchema.scenarioText(scenario, file), file);
        } catch (BadInputException e) {
            throw BadInputException.at(
                    file.toString(),
                    0,
                    "this run is not saved, because its scenario would not open again: " + e.reason());
        }
    }

    /** Whether a file holds this very run, with whatever marks. */
    public static boolean holds(Path file, Run run, Progress progress) {
        Run stored = read(file, progress).run();
        return stored.trace().size() == run.trace().size()
                && IntStream.range(0, run.trace().size())
                        .allMatch(index ->
                                stored.trace().get(index).equals(run.trace().get(index)));
    }

    public static SavedRun read(Path file, Progress progress) {
        try (InputStream in = Inputs.open(file, true, Limits.INPUT_BYTES, progress)) {
            return read(in, file);
        } catch (EOFException e) {
            throw BadInputException.at(
                    file.toString(), 0, "this saved run is cut short (truncated); copy or download it again");
        } catch (ZipException | JsonProcessingException e) {
            throw BadInputException.at(file.toString(), 0, "this is not a saved run, or it is damaged");
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    /** Reads the unpacked JSON. */
    static SavedRun read(InputStream in, Path file) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            requireKnownVersion(parser, file);
            try {
                return body(parser, file);
            } catch (PastLimitException | CancellationException e) {
                throw e;
            } catch (BadInputException e) {
                throw damaged(file, e.reason());
            } catch (RuntimeException e) {
                // The file has passed its checksum, so it was edited. Whatever a replay then trips over means the same.
                throw damaged(file, "its parts do not fit together");
            }
        }
    }

    private static void requireKnownVersion(JsonParser parser, Path file) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT
                || !"format".equals(parser.nextFieldName())
                || !FORMAT.equals(parser.nextTextValue())
                || !"version".equals(parser.nextFieldName())) {
            throw BadInputException.at(file.toString(), 0, "this is not a saved run");
        }
        int version = parser.nextIntValue(0);
        if (version < 1 || version > NEWEST_VERSION) {
            throw version < 1
                    ? damaged(file, "it has no version")
                    : BadInputException.at(
                            file.toString(),
                            0,
                            "this run was saved by a newer SplitSwap, in format version %s; this one reads up to version %s"
                                    .formatted(version, NEWEST_VERSION));
        }
    }

    private static SavedRun body(JsonParser parser, Path file) throws IOException {
        ObjectNode fields = Fields.object();
        List<Entry> entries = new ArrayList<>();
        CallSchema.Reader calls = new CallSchema.Reader();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("events")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    entries.add(RunSchema.entry(new Fields(JSON.readTree(parser)), calls));
                }
            } else {
                fields.set(key, JSON.readTree(parser));
            }
        }
        parser.nextToken(); // reading to the end is what tests the checksum
        SavedRun saved = RunSchema.run(new Fields(fields), entries, file);
        EventRules.require(saved.run());
        return saved;
    }

    private static BadInputException damaged(Path file, String why) {
        return BadInputException.at(file.toString(), 0, "this saved run is damaged: " + why);
    }
}
