<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/spindle</directory>
      <outputDirectory/>
      <excludes>
        <exclude>**/bin/*</exclude>
        <exclude>examples/**/*.sh</exclude>
        <exclude>conf/*</exclude>
        <!-- These fit only the JDK and folder of this build. `spindle tune` makes them anew. -->
        <exclude>lib/*.jsa</exclude>
        <exclude>lib/driver.fit</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/spindle</directory>
      <outputDirectory/>
      <includes>
        <include>**/bin/*</include>
        <include>examples/**/*.sh</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <!-- Not the build's own conf folder, to which its user may have added secrets. -->
    <fileSet>
      <directory>../conf</directory>
      <outputDirectory>conf</outputDirectory>
      <includes>
        <include>*.template</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
