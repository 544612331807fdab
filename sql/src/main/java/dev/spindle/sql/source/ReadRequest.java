package dev.spindle.sql.source;

import dev.spindle.sql.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table to read.
 *
 * @param paths files, folders and globs, or none if an option names the place
 * @param schema the user's, or null for the source to find one
 */
public record ReadRequest(
    SourceContext context, List<String> paths, @Nullable List<Field> schema, Options options) {}
