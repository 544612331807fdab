package org.apache.spark;

import dev.spindle.api.context.ActiveContext;
import dev.spindle.api.context.ApiSettings;
import dev.spindle.api.context.EngineBroadcast;
import dev.spindle.api.context.JobLabels;
import dev.spindle.api.context.LogLevels;
import dev.spindle.api.context.Persistence;
import dev.spindle.api.context.SettingValues;
import dev.spindle.api.context.SparkErrors;
import dev.spindle.api.files.HadoopFiles;
import dev.spindle.api.listener.ListenerAdapter;
import dev.spindle.api.source.NumberRange;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.scheduler.JobRequest;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * An application's connection to its executors: what {@code JavaSparkContext.sc()} returns. One can
 * be open in a JVM. Thread-safe.
 */
public class SparkContext {
  private final long startTime = System.currentTimeMillis();
  private final SparkConf conf;
  private final Driver driver;
  private final Persistence persistence;
  private final Object hadoopLock = new Object();
  private @Nullable HadoopFiles hadoop;

  /** For the engine: makes an RDD that has no parent. */
  public interface Creation<T> {
    dev.spindle.core.lineage.RDD<T> apply(Driver driver) throws Exception;
  }

  public SparkContext() {
    this(new SparkConf());
  }

  public SparkContext(String master, String appName) {
    this(master, appName, new SparkConf());
  }

  public SparkContext(String master, String appName, String sparkHome) {
    this(master, appName, new SparkConf().setSparkHome(sparkHome));
  }

  public SparkContext(String master, String appName, SparkConf conf) {
    this(conf.clone().setMaster(master).setAppName(appName));
  }

  @SuppressWarnings("this-escape") // Only once every field is set.
  public SparkContext(SparkConf given) {
    conf = given.clone().setIfMissing(CoreSettings.APP_NAME.key(), "unnamed");
    synchronized (ActiveContext.LOCK) {
      driver = ActiveContext.startAlone(new Settings(conf.getAllAsJavaMap()));
      persistence = new Persistence(driver);
      conf.set("spark.app.id", driver.applicationId());
      ActiveContext.opened(this);
    }
    try {
      driver.settings().get(ApiSettings.FILES).forEach(this::addFile);
    } catch (Exception e) {
      stop();
      throw e;
    }
  }

  public static SparkContext getOrCreate() {
    return getOrCreate(new SparkConf());
  }

  /** Returns the open context, whatever its settings, or else a new one. */
  public static SparkContext getOrCreate(SparkConf conf) {
    return ActiveContext.getOrCreate(conf);
  }

  /** For the engine. */
  public final Driver driver() {
    SparkErrors.refuseInTask("The SparkContext");
    return driver;
  }

  /** For the engine. */
  public final Persistence persistence() {
    return persistence;
  }

  /**
   * For the engine. Hadoop's classes are first loaded here, so a program that touches no file
   * starts without them.
   */
  public final HadoopFiles hadoop() {
    synchronized (hadoopLock) {
      if (hadoop == null) {
        hadoop = new HadoopFiles(driver);
      }
      return hadoop;
    }
  }

  /** For the engine. */
  public final <T> RDD<T> create(Creation<T> creation) {
    assertNotStopped();
    return new RDD<>(this, SparkErrors.translating(() -> creation.apply(driver())));
  }

  public String version() {
    return Compatibility.API_VERSION;
  }

  /** The listener hears of what happens from now on, on a thread of its own. */
  public void addSparkListener(SparkListenerInterface listener) {
    driver.events().addListener(new ListenerAdapter(listener, driver.status(), driver.isLocal()));
  }

  public void removeSparkListener(SparkListenerInterface listener) {
    driver
        .events()
        .removeListener(new ListenerAdapter(listener, driver.status(), driver.isLocal()));
  }

  public long startTime() {
    return startTime;
  }

  /** Returns a copy. */
  public SparkConf getConf() {
    return conf.clone();
  }

  /** Changing it does not reach the engine. */
  public SparkConf conf() {
    return conf;
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return conf;
  }

  public SparkEnv env() {
    return SparkEnv.ofDriver(driver.settings());
  }

  public String master() {
    return driver.settings().get(CoreSettings.MASTER);
  }

  public String appName() {
    return driver.settings().get(CoreSettings.APP_NAME);
  }

  public String deployMode() {
    return conf.get("spark.submit.deployMode", "client");
  }

  public boolean isLocal() {
    return SettingValues.isLocalMaster(master());
  }

  public String applicationId() {
    return driver.applicationId();
  }

  /** The driver's own address, which on YARN redirects to the proxy. */
  public Option<String> uiWebUrl() {
    return Option.apply(driver.webUiUrl().orElse(null));
  }

  public String sparkUser() {
    return SparkErrors.translating(() -> hadoop().user());
  }

  public int defaultParallelism() {
    return driver.defaultParallelism();
  }

  public int defaultMinPartitions() {
    return Math.min(defaultParallelism(), 2);
  }

  public SparkStatusTracker statusTracker() {
    return new SparkStatusTracker(driver.status());
  }

  /** Changes reach the reads and writes that are set up afterwards. */
  public Configuration hadoopConfiguration() {
    return hadoop().configuration();
  }

  /** Applies to the driver's JVM. */
  public void setLogLevel(String level) {
    LogLevels.set(level);
  }

  /** The longs from {@code start} to just before {@code end}. */
  public RDD<Object> range(long start, long end, long step, int numSlices) {
    return new NumberRange(start, end, step, numSlices)
        .toJavaRDD(new JavaSparkContext(this))
        .rdd()
        .retag(Unchecked.cast(long.class));
  }

  public RDD<String> textFile(String path, int minPartitions) {
    return this.<String>create(open -> hadoop().text(path, minPartitions)).retag(String.class);
  }

  public <T> RDD<T> emptyRDD(@Nullable ClassTag<T> classTag) {
    return create(open -> open.lineage().union(List.of()));
  }

  public <T> Broadcast<T> broadcast(T value, @Nullable ClassTag<T> classTag) {
    assertNotStopped();
    if (value instanceof RDD<?> || value instanceof JavaRDDLike<?, ?>) {
      throw new IllegalArgumentException(
          "An RDD cannot be broadcast. Collect it, and broadcast the result.");
    }
    return SparkErrors.translating(
        () -> new EngineBroadcast<>(driver, driver().storage().broadcast(value)));
  }

  public void register(AccumulatorV2<?, ?> accumulator) {
    register(accumulator, null);
  }

  public void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    accumulator.register(this, Option.apply(name), false);
  }

  public LongAccumulator longAccumulator() {
    return longAccumulator(null);
  }

  public LongAccumulator longAccumulator(@Nullable String name) {
    return registered(new LongAccumulator(), name);
  }

  public DoubleAccumulator doubleAccumulator() {
    return doubleAccumulator(null);
  }

  public DoubleAccumulator doubleAccumulator(@Nullable String name) {
    return registered(new DoubleAccumulator(), name);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator() {
    return collectionAccumulator(null);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator(@Nullable String name) {
    return registered(new CollectionAccumulator<>(), name);
  }

  public void addFile(String path) {
    addFile(path, false);
  }

  /**
   * Copies a file, or with {@code recursive} a folder, to every executor, where {@link SparkFiles}
   * finds it by its name.
   */
  public void addFile(String path, boolean recursive) {
    assertNotStopped();
    hadoop().addFile(path, recursive);
  }

  /** Puts a jar on the class path of the tasks of later jobs. */
  public void addJar(String path) {
    assertNotStopped();
    hadoop().addJar(path);
  }

  public void setCheckpointDir(String directory) {
    hadoop().setCheckpointFolder(directory);
  }

  public Option<String> getCheckpointDir() {
    return Option.apply(hadoop().checkpointFolder());
  }

  /**
   * Sets, or with null removes, a property of this thread's jobs. Threads that it starts afterwards
   * inherit it.
   */
  public void setLocalProperty(String key, @Nullable String value) {
    JobLabels.set(driver.localProperties(), key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return driver.localProperties().get(key);
  }

  /** Names the jobs of this thread, in place of the line that starts each. */
  public void setCallSite(String shortCallSite) {
    setLocalProperty(Driver.CALL_SITE, shortCallSite);
  }

  public void clearCallSite() {
    setLocalProperty(Driver.CALL_SITE, null);
  }

  public void setJobDescription(@Nullable String description) {
    setLocalProperty(JobRequest.DESCRIPTION, description);
  }

  public void setInterruptOnCancel(boolean interruptOnCancel) {
    setLocalProperty(JobRequest.INTERRUPT_ON_CANCEL, String.valueOf(interruptOnCancel));
  }

  /** Puts this thread's later jobs in a group, which can be cancelled as a whole. */
  public void setJobGroup(String groupId, @Nullable String description, boolean interruptOnCancel) {
    setLocalProperty(JobRequest.GROUP, groupId);
    setJobDescription(description);
    setInterruptOnCancel(interruptOnCancel);
  }

  public void clearJobGroup() {
    List.of(JobRequest.GROUP, JobRequest.DESCRIPTION, JobRequest.INTERRUPT_ON_CANCEL)
        .forEach(driver.localProperties()::remove);
  }

  public void addJobTag(String tag) {
    JobLabels.setTag(driver.localProperties(), tag, true);
  }

  public void removeJobTag(String tag) {
    JobLabels.setTag(driver.localProperties(), tag, false);
  }

  public void clearJobTags() {
    setLocalProperty(JobRequest.TAGS, null);
  }

  public void cancelJobGroup(String groupId) {
    cancelJobGroup(groupId, "its group " + groupId + " was cancelled");
  }

  public void cancelJobGroup(String groupId, String reason) {
    driver.cancelJobs(
        properties -> Objects.equals(groupId, properties.get(JobRequest.GROUP)), reason);
  }

  public void cancelJobsWithTag(String tag) {
    cancelJobsWithTag(tag, "the jobs with the tag " + tag + " were cancelled");
  }

  public void cancelJobsWithTag(String tag, String reason) {
    JobLabels.checkTag(tag);
    driver.cancelJobs(properties -> JobLabels.tags(properties).contains(tag), reason);
  }

  public void cancelAllJobs() {
    driver.cancelJobs(properties -> true, "all jobs were cancelled");
  }

  public void cancelJob(int jobId) {
    cancelJob(jobId, "the program asked for it");
  }

  public void cancelJob(int jobId, String reason) {
    driver.cancelJob(jobId, reason);
  }

  public void cancelStage(int stageId) {
    cancelStage(stageId, "the program cancelled stage " + stageId);
  }

  public void cancelStage(int stageId, String reason) {
    driver.cancelStage(stageId, reason);
  }

  public boolean isStopped() {
    return driver.isClosed();
  }

  public void assertNotStopped() {
    if (isStopped()) {
      throw new IllegalStateException("This SparkContext has been stopped. Make a new one.");
    }
  }

  /**
   * Fails the running jobs, ends the executors and deletes local files. A second call does nothing.
   */
  public void stop() {
    try {
      driver.close();
    } finally {
      ActiveContext.closed(this);
    }
  }

  /**
   * An application's final status follows from how its program ends, so {@code exitCode} is not
   * used.
   */
  public void stop(int exitCode) {
    stop();
  }

  private <A extends AccumulatorV2<?, ?>> A registered(A accumulator, @Nullable String name) {
    register(accumulator, name);
    return accumulator;
  }
}
