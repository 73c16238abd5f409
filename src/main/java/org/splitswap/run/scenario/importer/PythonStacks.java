package org.splitswap.run.scenario.importer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.splitswap.runtime.memory.caching.PythonLine;

/** Picks from a stack of frames the line that its programmer would call the one that asked. */
final class PythonStacks {
    /** Whose code a frame is in, the most telling first. */
    private enum Author {
        USER,
        LIBRARY,
        TORCH,
        NOT_PYTHON
    }

    private static final Pattern PYTHON = Pattern.compile("\\.pyw?$|\\.ipynb$|^<.+>");

    /** Where a snapshot has been stripped of its folders, the names of PyTorch's busiest files still tell. */
    private static final Pattern TORCH =
            Pattern.compile("(^|/)torch/|^(module|functional|function|_tensor|_ops|_contextlib"
                    + "|linear|conv|sparse|container|activation|dropout|batchnorm|normalization)\\.py$");

    private static final Pattern LIBRARY =
            Pattern.compile("(site|dist)-packages/|/lib/python\\d|^<(frozen|eval_with_key|string)");

    private final Map<PythonLine, PythonLine> distinct = new HashMap<>();
    private final Map<String, Author> authors = new HashMap<>();

    /** A dictionary that is a frame, as one object for all that are equal. Any other stays as it is. */
    Object shrink(Map<?, ?> dictionary) {
        return dictionary.get("filename") instanceof String file
                        && dictionary.get("line") instanceof Number line
                        && dictionary.get("name") instanceof String function
                ? distinct.computeIfAbsent(new PythonLine(file, line.intValue(), function), frame -> frame)
                : dictionary;
    }

    /** The innermost frame of the user's own code; failing that, of a library's; failing that, of PyTorch's. */
    Optional<PythonLine> asker(List<?> innermostFirst) {
        Optional<PythonLine> best = Optional.empty();
        Author bestAuthor = Author.NOT_PYTHON;
        for (Object item : innermostFirst) {
            if ((item instanceof Map<?, ?> fields ? shrink(fields) : item) instanceof PythonLine frame) {
                Author author = authors.computeIfAbsent(frame.file(), PythonStacks::authorOf);
                // A library's model counts as the user's, or one call of a trainer would seem to hold everything.
                if (author == Author.USER
                        || (author == Author.LIBRARY && frame.function().equals("forward"))) {
                    return Optional.of(frame);
                }
                if (author.compareTo(bestAuthor) < 0) {
                    best = Optional.of(frame);
                    bestAuthor = author;
                }
            }
        }
        return best;
    }

    private static Author authorOf(String file) {
        String path = file.replace('\\', '/');
        if (!PYTHON.matcher(path).find()) {
            return Author.NOT_PYTHON;
        }
        // A user's environment or project may itself be called torch.
        if (TORCH.matcher(path.replaceFirst(".*-packages/", "/")).find()) {
            return Author.TORCH;
        }
        return LIBRARY.matcher(path).find() ? Author.LIBRARY : Author.USER;
    }
}
