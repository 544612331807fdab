package dev.spindle.executor.process;

import dev.spindle.executor.launch.ExitCodes;

/** Why an executor's work is over. The code is one of {@link ExitCodes}. */
record Ending(int exitCode, String message) {}
