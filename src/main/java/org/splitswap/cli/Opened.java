package org.splitswap.cli;

import org.splitswap.base.InputFiles;
import org.splitswap.run.engine.RunSource;

/** What a command was given to run, and every file that went into it. */
record Opened(RunSource source, InputFiles inputs) {}
