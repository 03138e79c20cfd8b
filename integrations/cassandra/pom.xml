<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twinstar</groupId>
    <artifactId>twinstar-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>twinstar-cassandra</artifactId>
  <name>Twinstar for Cassandra</name>
  <description>The engine that runs CQL.</description>

  <properties>
    <heap>1g</heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>java-driver-core</artifactId>
      <version>4.19.4</version>
    </dependency>
    <!-- The driver's classes refer to these, and javac warns of their absence. -->
    <dependency>
      <groupId>com.github.spotbugs</groupId>
      <artifactId>spotbugs-annotations</artifactId>
      <version>4.8.6</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.github.stephenc.jcip</groupId>
      <artifactId>jcip-annotations</artifactId>
      <version>1.0-1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-processor</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-cassandra-node</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-tests</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.twinstar.cassandra</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.twinstar</groupId>
              <artifactId>twinstar-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Xmx${heap} -Duser.timezone=Europe/Paris</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
