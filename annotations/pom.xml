<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twinstar</groupId>
    <artifactId>twinstar-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>twinstar-annotations</artifactId>
  <name>Twinstar annotations</name>
  <description>The annotations that users write.</description>

  <properties>
    <!-- JSpecify is not re-exported, so that users' modules need not have it. -->
    <lint>all,-processing,-exports</lint>
  </properties>
</project>
