package org.apache.spark.launcher;

import dev.spindle.api.launcher.SubmitProcess;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs {@code yarn-submit} in a process of its own. */
public class SparkLauncher extends AbstractLauncher<SparkLauncher> {
  public static final String SPARK_MASTER = "spark.master";
  public static final String SPARK_REMOTE = "spark.remote";
  public static final String SPARK_API_MODE = "spark.api.mode";
  public static final String DEPLOY_MODE = "spark.submit.deployMode";
  public static final String DRIVER_MEMORY = "spark.driver.memory";
  public static final String DRIVER_DEFAULT_EXTRA_CLASS_PATH = "spark.driver.defaultExtraClassPath";
  public static final String DRIVER_DEFAULT_EXTRA_CLASS_PATH_VALUE = "";
  public static final String DRIVER_EXTRA_CLASSPATH = "spark.driver.extraClassPath";
  public static final String DRIVER_DEFAULT_JAVA_OPTIONS = "spark.driver.defaultJavaOptions";
  public static final String DRIVER_EXTRA_JAVA_OPTIONS = "spark.driver.extraJavaOptions";
  public static final String DRIVER_EXTRA_LIBRARY_PATH = "spark.driver.extraLibraryPath";
  public static final String EXECUTOR_MEMORY = "spark.executor.memory";
  public static final String EXECUTOR_DEFAULT_EXTRA_CLASS_PATH =
      "spark.executor.defaultExtraClassPath";
  public static final String EXECUTOR_DEFAULT_EXTRA_CLASS_PATH_VALUE = "";
  public static final String EXECUTOR_EXTRA_CLASSPATH = "spark.executor.extraClassPath";
  public static final String EXECUTOR_DEFAULT_JAVA_OPTIONS = "spark.executor.defaultJavaOptions";
  public static final String EXECUTOR_EXTRA_JAVA_OPTIONS = "spark.executor.extraJavaOptions";
  public static final String EXECUTOR_EXTRA_LIBRARY_PATH = "spark.executor.extraLibraryPath";
  public static final String EXECUTOR_CORES = "spark.executor.cores";
  public static final String CHILD_PROCESS_LOGGER_NAME = "spark.launcher.childProcLoggerName";
  public static final String NO_RESOURCE = "spark-internal";
  public static final String DEPRECATED_CHILD_CONNECTION_TIMEOUT =
      "spark.launcher.childConectionTimeout";
  public static final String CHILD_CONNECTION_TIMEOUT = "spark.launcher.childConnectionTimeout";

  private static final Map<String, String> SHARED_CONFIG = new ConcurrentHashMap<>();

  private final SubmitProcess process;

  /** Configures all launchers of this JVM. Only {@link #CHILD_PROCESS_LOGGER_NAME} has effect. */
  public static void setConfig(String name, String value) {
    SHARED_CONFIG.put(name, value);
  }

  public SparkLauncher() {
    this(null);
  }

  /** Adds these variables to the child's environment. */
  public SparkLauncher(@Nullable Map<String, String> env) {
    process = new SubmitProcess(env == null ? Map.of() : env);
  }

  @Override
  SparkLauncher self() {
    return this;
  }

  public SparkLauncher setJavaHome(String javaHome) {
    process.setJavaHome(javaHome);
    return this;
  }

  /** Names Spindle's distribution, in place of {@code SPINDLE_HOME} or {@code SPARK_HOME}. */
  public SparkLauncher setSparkHome(String sparkHome) {
    process.setHome(sparkHome);
    return this;
  }

  public SparkLauncher directory(File dir) {
    process.setWorkingFolder(dir);
    return this;
  }

  /** Sends standard error where standard output goes. */
  public SparkLauncher redirectError() {
    process.mergeOutputs();
    return this;
  }

  public SparkLauncher redirectError(Redirect to) {
    process.redirectError(to);
    return this;
  }

  public SparkLauncher redirectOutput(Redirect to) {
    process.redirectOutput(to);
    return this;
  }

  public SparkLauncher redirectError(File errFile) {
    process.redirectError(Redirect.to(errFile));
    return this;
  }

  public SparkLauncher redirectOutput(File outFile) {
    process.redirectOutput(Redirect.to(outFile));
    return this;
  }

  /** Sends output that goes nowhere else to this {@code java.util.logging} logger. */
  public SparkLauncher redirectToLog(String loggerName) {
    process.logTo(loggerName);
    return this;
  }

  @Override
  public SparkLauncher setPropertiesFile(String path) {
    return super.setPropertiesFile(path);
  }

  @Override
  public SparkLauncher setConf(String key, String value) {
    return super.setConf(key, value);
  }

  @Override
  public SparkLauncher setAppName(String appName) {
    return super.setAppName(appName);
  }

  @Override
  public SparkLauncher setMaster(String master) {
    return super.setMaster(master);
  }

  @Override
  public SparkLauncher setDeployMode(String mode) {
    return super.setDeployMode(mode);
  }

  @Override
  public SparkLauncher setAppResource(String resource) {
    return super.setAppResource(resource);
  }

  @Override
  public SparkLauncher setMainClass(String mainClass) {
    return super.setMainClass(mainClass);
  }

  @Override
  public SparkLauncher addSparkArg(String arg) {
    return super.addSparkArg(arg);
  }

  @Override
  public SparkLauncher addSparkArg(String name, String value) {
    return super.addSparkArg(name, value);
  }

  @Override
  public SparkLauncher addAppArgs(String... args) {
    return super.addAppArgs(args);
  }

  @Override
  public SparkLauncher addJar(String jar) {
    return super.addJar(jar);
  }

  @Override
  public SparkLauncher addFile(String file) {
    return super.addFile(file);
  }

  @Override
  public SparkLauncher addPyFile(String file) {
    return super.addPyFile(file);
  }

  @Override
  public SparkLauncher setVerbose(boolean verbose) {
    return super.setVerbose(verbose);
  }

  /** Starts {@code yarn-submit}. The caller must read any output that is not redirected. */
  public Process launch() throws IOException {
    return process.launch(command, loggerName());
  }

  @Override
  public SparkAppHandle startApplication(SparkAppHandle.Listener... listeners) throws IOException {
    return process.startApplication(command, loggerName(), List.of(listeners));
  }

  private Optional<String> loggerName() {
    return command
        .setting(CHILD_PROCESS_LOGGER_NAME)
        .or(() -> Optional.ofNullable(SHARED_CONFIG.get(CHILD_PROCESS_LOGGER_NAME)));
  }
}
