package dev.spindle.hdfs.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.hdfs.Engine;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A second run of a driver that was lost. */
class OutputJournalTest {
  @TempDir Path folder;
  private Engine engine;
  private OutputJournal journal;
  private Path out;

  @BeforeEach
  void start() throws IOException {
    out = folder.resolve("a %".repeat(60) + "out");
    engine = new Engine("spindle.output.journal", folder.resolve("journal").toUri().toString());
    journal = new OutputJournal(folder.resolve("journal").toUri(), engine.conf);
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aHalfWrittenFolderIsRemoved() throws Exception {
    journal.begun(FileSystems.qualify(out.toString(), engine.conf));
    Engine.write(out.resolve("part-00000"), "half");

    journal.recover();
    assertThat(out).doesNotExist();
  }

  @Test
  void aCompleteFolderStaysUntilTheNextRunSavesItOnce() throws Exception {
    save("first");
    assertThatThrownBy(() -> save("again")).isInstanceOf(FileAlreadyExistsException.class);

    journal.recover();
    assertThat(engine.lines(out)).containsExactly("first");
    save("second");
    assertThat(engine.lines(out)).containsExactly("second");
    assertThatThrownBy(() -> save("again")).isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void aFolderThatWasCommittedButNotYetNotedCountsAsComplete() throws Exception {
    journal.begun(FileSystems.qualify(out.toString(), engine.conf));
    Engine.write(out.resolve("_SUCCESS"), "");

    journal.recover();
    assertThat(out).exists();
    save("second");
    assertThat(engine.lines(out)).containsExactly("second");
  }

  @Test
  void aFolderThatOthersMadeOrChangedIsKept() throws Exception {
    save("first");
    Files.setLastModifiedTime(out, FileTime.fromMillis(1000));
    journal.recover();

    assertThatThrownBy(() -> save("second")).isInstanceOf(FileAlreadyExistsException.class);
    journal.recover();
    assertThat(engine.lines(out)).containsExactly("first");
  }

  private void save(String line) throws Exception {
    engine.outputs.saveAsTextFile(
        engine.parallelize(List.of(line), 1), engine.conf, out.toString(), null);
  }
}
