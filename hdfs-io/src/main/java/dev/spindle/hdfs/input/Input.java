package dev.spindle.hdfs.input;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import org.apache.hadoop.mapred.JobConf;

/** What every source is made with. */
record Input(Settings settings, SharedConfiguration shared) {
  JobConf conf() {
    return shared.readOnly();
  }

  ReadErrors errors() {
    return new ReadErrors(
        settings.get(InputOutputSettings.IGNORE_MISSING_FILES),
        settings.get(InputOutputSettings.IGNORE_CORRUPT_FILES),
        InputOutputSettings.IGNORE_CORRUPT_FILES.key());
  }

  InputFiles files(InputFiles.Failure failure) {
    return new InputFiles(conf(), errors().ignoresMissing(), failure);
  }

  boolean keepsSplitOf(long length) {
    return length > 0 || !settings.get(InputOutputSettings.IGNORE_EMPTY_SPLITS);
  }
}
