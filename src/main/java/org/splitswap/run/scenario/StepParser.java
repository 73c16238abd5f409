package org.splitswap.run.scenario;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;

/**
 * Reads a line of steps, in SplitSwap's words or a textbook's.
 *
 * @param page the size of a page, if the pool has one
 * @param isName whether a block has a name, which settles whether {@code free A,B} frees one block or two
 * @param notes takes a note on a size that could be meant another way
 */
public record StepParser(OptionalLong page, Predicate<String> isName, Consumer<String> notes) {
    private static final List<String> VERBS = List.of("alloc", "reserve", "realloc", "free", "defrag", "empty-cache");
    private static final Map<String, String> SPELLINGS = Map.of(
            "request",
            "alloc",
            "malloc",
            "alloc",
            "release",
            "free",
            "compact",
            "defrag",
            "empty_cache",
            "empty-cache");
    private static final Pattern REPEATED = Pattern.compile("(?is)(\\d[\\d,_]*)\\s*[x×]\\s+(.*)");
    private static final Pattern ON_STREAM = Pattern.compile("(?i)(.+?) on (?:stream )?(\\S+)");
    private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");
    private static final Pattern BETWEEN_NAMES = Pattern.compile(",? and | ?, ?");

    /** One operation or several: {@code free A, B} is two, and {@code 3 x alloc p 1K} is for p1, p2 and p3. There is room for so many more. */
    public List<Operation> parse(String line, int room) {
        Matcher repeated = REPEATED.matcher(line);
        boolean repeats = repeated.matches();
        int count = repeats ? Counts.parse(repeated.group(1), "pool operations", 1, Limits.POOL_OPERATIONS) : 1;
        List<Operation> once = operations(repeats ? repeated.group(2) : line, repeats ? "1" : "");
        if ((long) count * once.size() > room) {
            throw Operation.tooMany();
        }
        return repeats
                ? IntStream.rangeClosed(1, count)
                        .boxed()
                        .flatMap(number -> once.stream().map(one -> numbered(one, number)))
                        .toList()
                : once;
    }

    /** Whether a line can begin with a word. */
    public static boolean isVerb(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return VERBS.contains(lower) || SPELLINGS.containsKey(lower);
    }

    private List<Operation> operations(String line, String firstNumber) {
        List<String> words =
                List.of(SPACES.matcher(line).replaceAll(" ").strip().split(" ", 2));
        String typed = words.get(0).toLowerCase(Locale.ROOT);
        String verb = Keywords.match(SPELLINGS.getOrDefault(typed, words.get(0)), "operation", VERBS);
        String rest = words.size() == 1 ? "" : words.get(1);
        return switch (verb) {
            case "defrag", "empty-cache" -> {
                if (!rest.isEmpty()) {
                    throw new BadInputException(typed + " takes nothing after it");
                }
                yield List.of(verb.equals("defrag") ? new Operation.Defrag() : new Operation.EmptyCache());
            }
            case "free" ->
                frees(typed, isName.test(rest + firstNumber) ? List.of(rest) : List.of(BETWEEN_NAMES.split(rest, -1)));
            default -> List.of(request(typed, Keywords.parse(verb, "operation", Operation.Verb.class), rest));
        };
    }

    private static List<Operation> frees(String typed, List<String> names) {
        if (names.stream().anyMatch(name -> name.isEmpty() || name.contains(" "))) {
            throw new BadInputException(
                    "%1$s needs one name, as in '%1$s A', or several with commas between them".formatted(typed));
        }
        return names.stream().<Operation>map(Operation.Free::new).toList();
    }

    private Operation request(String typed, Operation.Verb verb, String rest) {
        List<String> words = List.of(rest.split(" ", 2));
        if (words.size() != 2) {
            throw new BadInputException("%1$s needs a name and a size, as in '%1$s A 100K'".formatted(typed));
        }
        Matcher on = ON_STREAM.matcher(words.get(1));
        boolean hasStream = on.matches();
        return new Operation.Request(
                verb,
                words.get(0),
                Sizes.parse(hasStream ? on.group(1) : words.get(1), page, notes),
                hasStream ? stream(on.group(2)) : 0);
    }

    private static int stream(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new BadInputException("'" + text + "' is not a stream; give its number, as in 'alloc A 3M on 1'");
        }
        return Integer.parseInt(text);
    }

    private static Operation numbered(Operation one, int number) {
        if (one instanceof Operation.Request request) {
            return new Operation.Request(request.verb(), request.name() + number, request.bytes(), request.stream());
        }
        return one instanceof Operation.Free free ? new Operation.Free(free.name() + number) : one;
    }
}
