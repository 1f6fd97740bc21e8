<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.optweave</groupId>
    <artifactId>optweave</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>optweave-capture</artifactId>
  <dependencies>
    <dependency>
      <groupId>dev.optweave</groupId>
      <artifactId>optweave-binary</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.optweave</groupId>
      <artifactId>optweave-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
