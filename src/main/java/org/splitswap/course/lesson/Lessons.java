package org.splitswap.course.lesson;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Resources;
import org.splitswap.run.scenario.yaml.Examples;

/** Finds lessons: the bundled course, and a teacher's own. */
public final class Lessons {
    private static final String FOLDER = "/lessons/";
    private static final String ENDING = ".md";

    /** The short lessons that a first launch offers. They belong to no track. */
    public static final String BUDDY_TOUR = "tour-of-buddy";

    public static final String SWAP_TOUR = "tour-of-the-swap";
    private static final List<String> TOURS = List.of(BUDDY_TOUR, SWAP_TOUR);

    /** A lesson that has not been read yet. {@code name} opens it. */
    public record Listed(Path name, String title) {}

    private Lessons() {}

    /** Lessons that can be taken in turn, and without any others. */
    public record Track(String title, String summary, List<LessonOutline> lessons) {}

    /** The bundled lessons, by their numbers. */
    public static List<Listed> course() {
        return courseNames().stream()
                .map(name -> new Listed(Path.of(name), title(text(name), name)))
                .toList();
    }

    /** Read when they are first asked for. */
    private static final class Bundled {
        static final List<Track> TRACKS = index().map(line -> new Track(
                        line.title(),
                        line.summary(),
                        line.lessons().stream().map(Lessons::outline).toList()))
                .toList();
    }

    public static List<Track> tracks() {
        return Bundled.TRACKS;
    }

    /** The same without reading any lesson. */
    public static List<List<Path>> trackNames() {
        return index().map(IndexLine::lessons).toList();
    }

    /** One that cannot be read goes by its title alone. Opening it says what is wrong. */
    public static LessonOutline outline(Listed lesson) {
        try {
            return outline(lesson.name());
        } catch (BadInputException e) {
            return new LessonOutline(lesson.name(), lesson.title(), lesson.title(), "");
        }
    }

    /** The bundled exercises. A lesson gives up its short name to one of them, as it does to an example. */
    public static List<String> exerciseNames() {
        return Resources.text(FOLDER + "exercises/index.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    public static boolean isTour(Path name) {
        return bundled(name).filter(TOURS::contains).isPresent();
    }

    /** The Markdown files of a folder, by name, but for a README or a glossary. */
    public static List<Listed> in(Path folder) {
        if (isLesson(folder) && !Files.isDirectory(folder)) {
            return List.of(new Listed(folder, open(folder).title()));
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Listed> found = files.filter(file -> Inputs.hasEnding(file, ENDING) && Files.isRegularFile(file))
                    .filter(file -> !String.valueOf(file.getFileName()).matches("(?i)(readme|glossary)\\.md|\\..*"))
                    .sorted()
                    .map(Lessons::listed)
                    .toList();
            if (found.isEmpty()) {
                throw BadInputException.at(folder.toString(), 0, "there is no lesson (.md) in this folder");
            }
            return found;
        } catch (NotDirectoryException e) {
            throw BadInputException.at(folder.toString(), 0, "this is neither a folder nor a lesson (.md)");
        } catch (IOException e) {
            throw BadInputException.of(folder, e);
        }
    }

    public static boolean isLesson(Path name) {
        return Inputs.hasEnding(name, ENDING) || bundled(name).isPresent();
    }

    /** A lesson's file, or a bundled lesson's name or number. */
    public static Lesson open(Path name) {
        return read(name, LessonReader::parse);
    }

    private static LessonOutline outline(Path name) {
        return read(name, LessonReader::outline);
    }

    private static <T> T read(Path name, BiFunction<String, Path, T> reader) {
        return bundled(name)
                .map(own -> reader.apply(text(own), Path.of(own)))
                .orElseGet(() -> reader.apply(Inputs.text(name), name));
    }

    private static String text(String bundledName) {
        return Resources.text(FOLDER + bundledName + ENDING);
    }

    private static Optional<String> bundled(Path name) {
        String wanted = name.toString()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.md$", "")
                .replaceFirst("^0", "");
        if (Files.isRegularFile(name)
                || Examples.names().contains(wanted)
                || exerciseNames().contains(wanted)) {
            return Optional.empty();
        }
        return Stream.concat(courseNames().stream(), TOURS.stream())
                .filter(own -> List.of(
                                own.replaceFirst("^0", ""),
                                own.replaceFirst("^0?(\\d+)-.*", "$1"),
                                own.replaceFirst("^\\d+-", ""))
                        .contains(wanted))
                .findFirst();
    }

    private static List<String> courseNames() {
        return trackNames().stream()
                .flatMap(List::stream)
                .map(Path::toString)
                .sorted()
                .toList();
    }

    /** A track in the index, where colons part its three fields and spaces its lessons. */
    private record IndexLine(String title, String summary, List<Path> lessons) {}

    private static Stream<IndexLine> index() {
        return Resources.text(FOLDER + "index.txt")
                .lines()
                .map(line -> line.split(": ", 3))
                .map(parts -> new IndexLine(
                        parts[0],
                        parts[1],
                        Stream.of(parts[2].split(" ", -1)).map(Path::of).toList()));
    }

    /** One unreadable file must not keep the others from being listed. Opening it says what is wrong. */
    private static Listed listed(Path file) {
        String name = String.valueOf(file.getFileName());
        try {
            return new Listed(file, title(Inputs.text(file), name));
        } catch (BadInputException e) {
            return new Listed(file, name);
        }
    }

    /** The first heading of some Markdown, found without reading the rest. */
    public static String title(String text, String otherwise) {
        return text.lines()
                .map(String::strip)
                .filter(line -> line.startsWith("# "))
                .findFirst()
                .map(line -> Markdown.words(Markdown.blocks(line).get(0)))
                .orElse(otherwise);
    }
}
