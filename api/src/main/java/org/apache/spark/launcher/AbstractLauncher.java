package org.apache.spark.launcher;

import dev.spindle.api.launcher.SubmitArguments;
import java.io.IOException;

/** Describes an application, as the flags of {@code yarn-submit} do. */
public abstract class AbstractLauncher<T extends AbstractLauncher<T>> {
  final SubmitArguments command = new SubmitArguments();

  AbstractLauncher() {}

  abstract T self();

  /** Reads settings from this file in place of the defaults. */
  public T setPropertiesFile(String path) {
    command.set("--properties-file", path);
    return self();
  }

  /** Gives one setting, whose key starts with {@code spark.} or {@code spindle.}. */
  public T setConf(String key, String value) {
    command.setSetting(key, value);
    return self();
  }

  public T setAppName(String appName) {
    command.set("--name", appName);
    return self();
  }

  public T setMaster(String master) {
    command.set("--master", master);
    return self();
  }

  /** Spindle has no Connect server, so the submit is refused. */
  public T setRemote(String remote) {
    command.set("--remote", remote);
    return self();
  }

  public T setDeployMode(String mode) {
    command.set("--deploy-mode", mode);
    return self();
  }

  /** Names the application's jar. */
  public T setAppResource(String resource) {
    command.setApplication(resource);
    return self();
  }

  public T setMainClass(String mainClass) {
    command.set("--class", mainClass);
    return self();
  }

  /** Adds a flag of {@code yarn-submit} that takes no value. */
  public T addSparkArg(String arg) {
    command.addWords(arg);
    return self();
  }

  /** Adds a flag of {@code yarn-submit} and its value. */
  public T addSparkArg(String name, String value) {
    command.addFlag(name, value);
    return self();
  }

  public T addAppArgs(String... args) {
    command.addArguments(args);
    return self();
  }

  public T addJar(String jar) {
    command.append("--jars", jar);
    return self();
  }

  public T addFile(String file) {
    command.append("--files", file);
    return self();
  }

  /** Spindle runs no Python, so the submit is refused. */
  public T addPyFile(String file) {
    command.append("--py-files", file);
    return self();
  }

  public T setVerbose(boolean verbose) {
    command.setVerbose(verbose);
    return self();
  }

  /** Starts the application without waiting for it. */
  public abstract SparkAppHandle startApplication(SparkAppHandle.Listener... listeners)
      throws IOException;
}
