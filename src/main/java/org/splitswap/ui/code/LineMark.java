package org.splitswap.ui.code;

/** What can be said of a line. Each has a colour and a sign; of several signs, the first here is shown. */
public enum LineMark {
    PROBLEM("has a mistake"),
    HAZARD("is one side of a hazard"),
    FAULTY("has had a problem"),
    BLOCKED("is where something waits"),
    LIT("is what this moment is about"),
    BREAKPOINT("has a breakpoint");

    /** What follows "Line 12". */
    final String words;

    LineMark(String words) {
        this.words = words;
    }
}
