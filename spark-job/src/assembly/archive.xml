<?xml version="1.0" encoding="UTF-8"?>
<!-- All that a machine with Java needs. It is mostly jars, so compressing it would gain little. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../scripts/longcoref</source>
      <outputDirectory>scripts</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/longcoref.jar</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>conf/**</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- Spark, for runs without spark-submit. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}-${artifact.version}${dashClassifier?}.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>compile</scope>
      <excludes>
        <exclude>org.longcoref:*</exclude>
        <exclude>ai.djl*:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
