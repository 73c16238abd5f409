import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Writes the credits, notices and licence texts of all that is bundled. The build runs it with the folder of licences, the
 * file to write, and the class path.
 */
final class ThirdPartyNotices {
    private static final Pattern LEGAL_FILE = Pattern.compile("(?i)(.*[/-])?(licen[cs]e|notice)(\\.(txt|md))?");
    private static final String NONE = "-";

    /** A paragraph of {@code libraries.txt}. */
    private record Library(String jarPattern, List<String> licences, String credit) {
        static Library parse(String paragraph) {
            String[] lines = paragraph.strip().split("\n", 3);
            return new Library(lines[0], lines[1].equals(NONE) ? List.of() : List.of(lines[1].split(" ")), lines[2]);
        }

        boolean owns(Path jar) {
            return jar.getFileName().toString().matches(jarPattern);
        }
    }

    private final StringBuilder out = new StringBuilder("SplitSwap bundles the following, each under its own terms.\n");

    /** The heading under which each text was first given, by its words. */
    private final Map<String, String> given = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Path target = Path.of(arguments[1]);
        List<Path> jars = Stream.of(arguments[2].split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .toList();
        List<Library> libraries = Stream.of(text(folder.resolve("libraries.txt")).split("\n\n"))
                .filter(paragraph -> !paragraph.startsWith("#"))
                .map(Library::parse)
                .toList();
        for (Path jar : jars) {
            if (libraries.stream().noneMatch(library -> library.owns(jar))) {
                System.err.println(jar.getFileName() + " has no paragraph in " + folder.resolve("libraries.txt"));
                System.exit(1);
            }
        }
        Files.createDirectories(target.toAbsolutePath().getParent());
        Files.writeString(target, new ThirdPartyNotices().compose(libraries, jars, folder));
    }

    /** First the credits, then the licences that they name, and then what the jars themselves carry. */
    private String compose(List<Library> libraries, List<Path> jars, Path folder) throws IOException {
        SortedSet<String> licences = new TreeSet<>();
        for (Library library : libraries) {
            List<String> lines = new ArrayList<>(List.of(library.credit()));
            jars.stream().filter(library::owns).forEach(jar -> lines.add("    " + jar.getFileName()));
            library.licences().forEach(licence -> lines.add("    Licence: " + licence));
            out.append('\n').append(String.join("\n", lines)).append('\n');
            licences.addAll(library.licences());
        }
        for (String licence : licences) {
            section(licence, text(folder.resolve(licence + ".txt")));
        }
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (LEGAL_FILE.matcher(entry.getName()).matches()) {
                        section(
                                entry.getName() + " in " + jar.getFileName(),
                                new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                    }
                }
            }
        }
        return out.toString();
    }

    private void section(String heading, String text) {
        String earlier = given.putIfAbsent(text.replaceAll("\\s+", ""), heading);
        out.append("\n\n%s\n%s\n%1$s\n\n".formatted("=".repeat(80), heading))
                .append(earlier == null ? text.replace("\r", "").stripTrailing() : "The same as " + earlier + ", above.")
                .append('\n');
    }

    private static String text(Path file) throws IOException {
        return Files.readString(file).replace("\r", "");
    }
}
