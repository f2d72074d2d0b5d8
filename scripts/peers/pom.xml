<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- CoreNLP is under the GPL. It is only a peer in benchmark.py, and no part of the build. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.longcoref</groupId>
  <artifactId>corenlp-peer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>4.5.10</version>
    </dependency>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>4.5.10</version>
      <classifier>models</classifier>
    </dependency>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>4.5.10</version>
      <classifier>models-english</classifier>
    </dependency>
  </dependencies>
</project>
