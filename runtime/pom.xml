<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twinstar</groupId>
    <artifactId>twinstar-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>twinstar-runtime</artifactId>
  <name>Twinstar runtime</name>
  <description>What users and generated code call. It needs no third-party jar.</description>

  <properties>
    <!-- JSpecify is not re-exported, so that users' modules need not have it. -->
    <lint>all,-processing,-exports</lint>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
