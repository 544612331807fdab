package dev.spindle.sql.source.file;

import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** A listed file, with the boxed values that its partition folders name. */
public record DataFile(FileStatus status, List<@Nullable Object> partition) {}
