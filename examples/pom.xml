<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.spindle</groupId>
    <artifactId>spindle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>spindle-examples</artifactId>
  <description>Programs on the public API.</description>

  <dependencies>
    <dependency>
      <groupId>dev.spindle</groupId>
      <artifactId>spindle-sql</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
