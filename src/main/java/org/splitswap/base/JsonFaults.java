package org.splitswap.base;

import com.fasterxml.jackson.core.JsonProcessingException;

/** The JSON parser's complaints, in a user's terms. */
public final class JsonFaults {
    /** The parts of its messages that are meant for programmers. */
    private static final String PARSER_TALK =
            "(?s) \\(code [^)]*\\)|, from `[^`]*`|(: enable `| \\((start marker|not recognized|for \\w+ starting)).*";

    private JsonFaults() {}

    public static BadInputException of(String source, String format, JsonProcessingException fault) {
        String complaint = fault.getOriginalMessage().replaceAll(PARSER_TALK, "");
        String reason = complaint.startsWith("Invalid UTF-8")
                ? "this is not UTF-8 text; save it as UTF-8"
                : "this is not valid " + format + ": "
                        + (complaint.startsWith("Unexpected end-of-input") ? "it is cut short (truncated)" : complaint);
        return BadInputException.at(
                source, fault.getLocation() == null ? 0 : fault.getLocation().getLineNr(), reason);
    }
}
