package dev.spindle.sql.source;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Settings;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;

/**
 * What a source uses of a session.
 *
 * @param settings the session's, as they are now
 * @param hadoop only to be read
 */
public record SourceContext(Driver driver, Settings settings, Configuration hadoop, ZoneId zone) {}
