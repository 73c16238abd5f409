package org.splitswap.course.homework;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.JsonFaults;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.marking.Student;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;

/**
 * {@code problems.json}: each student's name and scenario, from which feedback is worked out with no need of the secret.
 *
 * @param entries by a student's identity
 */
record StoredProblems(Path file, ProblemKind kind, Map<String, Entry> entries) {
    private static final int VERSION = 1;

    /** A student, and their scenario as YAML. */
    record Entry(Student student, String scenario) {}

    static Path beside(Path key) {
        return key.resolveSibling("problems.json");
    }

    static WholeFile.Content of(ProblemKind kind, List<Student> students, List<Problem> problems) {
        ObjectNode root =
                JsonNodeFactory.instance.objectNode().put("version", VERSION).put("kind", Keywords.of(kind));
        ArrayNode list = root.putArray("students");
        for (int index = 0; index < students.size(); index++) {
            list.addObject()
                    .put("id", students.get(index).id())
                    .put("name", students.get(index).name())
                    .put("scenario", ScenarioWriter.write(problems.get(index).scenario()));
        }
        return out -> out.write((root.toPrettyString() + "\n").getBytes(UTF_8));
    }

    static StoredProblems read(Path file) {
        JsonNode root;
        try (InputStream in = Inputs.open(file, Limits.SCENARIO_BYTES, Progress.NONE)) {
            root = new ObjectMapper().readTree(in);
        } catch (JsonProcessingException e) {
            throw JsonFaults.of(file.toString(), "JSON", e);
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
        int version = root.path("version").asInt();
        if (version != VERSION) {
            throw BadInputException.at(
                    file.toString(),
                    0,
                    version > VERSION ? "it is from a newer SplitSwap" : "it does not hold a class's problems");
        }
        Map<String, Entry> entries = new HashMap<>();
        for (JsonNode node : root.path("students")) {
            Student student =
                    new Student(node.path("id").asText(), node.path("name").asText());
            entries.put(
                    student.identity(), new Entry(student, node.path("scenario").asText()));
        }
        return new StoredProblems(file, ProblemKind.parse(root.path("kind").asText()), entries);
    }

    Optional<Entry> find(String id) {
        return Optional.ofNullable(entries.get(Student.identity(id)));
    }

    Problem solve(Entry entry, Runner runner) {
        Scenario scenario = ScenarioReader.parseSaved(entry.scenario(), file);
        kind.requireSuits(scenario);
        return new Solver(runner).solve(kind, scenario);
    }
}
