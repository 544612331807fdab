<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.spindle</groupId>
    <artifactId>spindle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>spindle-executor</artifactId>
  <description>The executor process and both ends of its protocol with the driver.</description>

  <dependencies>
    <dependency>
      <groupId>dev.spindle</groupId>
      <artifactId>spindle-hdfs-io</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.spindle</groupId>
      <artifactId>spindle-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-layout-template-json</artifactId>
    </dependency>
  </dependencies>
</project>
