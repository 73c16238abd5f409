package org.splitswap.base;

import com.fasterxml.jackson.core.JsonProcessingException;

/** The JSON parser's complaints, in a user's terms. */
public final class JsonFaults {
    /** The parts of its messages that are meant for programmers. */
    private static final String PARSER_TALK =
            "(?s) \\(code [^)]*\\)|, from `[^`]*`|(: enable `| \\((start marker|not recognized|for \\w+ starting)).*";

    private JsonFaults() {}

    public static BadInputException of(String source, String format, JsonProcessingException fault) {
        return BadInputException.at(
                source,
                fault.getLocation() == null ? 0 : fault.getLocation().getLineNr(),
                "this is not valid " + format + ": "
                        + fault.getOriginalMessage().replaceAll(PARSER_TALK, ""));
    }
}
