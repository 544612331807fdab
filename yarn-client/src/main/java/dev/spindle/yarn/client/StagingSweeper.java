package dev.spindle.yarn.client;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Removes the staging folders of applications that ended with nobody there to do it.
 *
 * @param current an id that the ResourceManager has just given out
 */
record StagingSweeper(
    FileSystem files, ApplicationId current, StagingSweeper.Applications applications) {
  interface Applications {
    boolean hasEnded(ApplicationId id) throws IOException, YarnException;
  }

  private static final Logger LOG = LogManager.getLogger(StagingSweeper.class);
  private static final Pattern ID = Pattern.compile("application_[0-9]{1,18}_[0-9]{1,9}");

  /** YARN does not know an application while its files are being uploaded. */
  private static final Duration LONGEST_UPLOAD = Duration.ofDays(1);

  /**
   * Names no application above debug level, since schedulers take any id in the output for ours.
   */
  void sweep(Path parent, Instant now) {
    try {
      for (FileStatus folder : files.listStatus(parent)) {
        try {
          if (isLeftOver(folder, now)) {
            files.delete(folder.getPath(), true);
          }
        } catch (IOException | YarnException e) {
          LOG.debug("Leaving {}.", folder.getPath(), e);
        }
      }
    } catch (IOException e) {
      LOG.debug("Could not list {}.", parent, e);
    }
  }

  private boolean isLeftOver(FileStatus folder, Instant now) throws IOException, YarnException {
    String name = folder.getPath().getName();
    if (!ID.matcher(name).matches() || name.equals(current.toString())) {
      return false;
    }
    ApplicationId id = ApplicationId.fromString(name);
    try {
      return applications.hasEnded(id);
    } catch (ApplicationNotFoundException e) {
      // An id from another ResourceManager may be running there, on this same file system.
      return id.getClusterTimestamp() == current.getClusterTimestamp()
          && Instant.ofEpochMilli(folder.getModificationTime()).plus(LONGEST_UPLOAD).isBefore(now);
    }
  }
}
