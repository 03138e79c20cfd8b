<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>pets</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <kotlin.version>2.4.21</kotlin.version>
    <!-- A daemon would outlive the test. -->
    <kotlin.compiler.daemon>false</kotlin.compiler.daemon>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.twinstar</groupId>
      <artifactId>twinstar-runtime</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>${kotlin.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>${kotlin.version}</version>
        <configuration>
          <jvmTarget>17</jvmTarget>
          <sourceDirs><dir>src/main/kotlin</dir></sourceDirs>
        </configuration>
        <executions>
          <execution>
            <id>kapt</id>
            <phase>generate-sources</phase>
            <goals><goal>kapt</goal></goals>
            <configuration>
              <annotationProcessorPaths>
                <annotationProcessorPath>
                  <groupId>dev.twinstar</groupId>
                  <artifactId>twinstar-processor</artifactId>
                  <version>0.1.0-SNAPSHOT</version>
                </annotationProcessorPath>
              </annotationProcessorPaths>
              <annotationProcessorArgs>
                <arg>twinstar.resources=${project.basedir}/src/main/resources</arg>
              </annotationProcessorArgs>
            </configuration>
          </execution>
          <execution>
            <id>compile</id>
            <phase>process-sources</phase>
            <goals><goal>compile</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>

    <pluginManagement>
      <plugins>
        <!-- Stands for a library whose interfaces are compiled as Kotlin did it before 2.2. -->
        <plugin>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>kotlin-maven-plugin</artifactId>
          <executions>
            <execution>
              <id>legacy</id>
              <phase>initialize</phase>
              <goals><goal>compile</goal></goals>
              <configuration>
                <sourceDirs><dir>src/legacy/kotlin</dir></sourceDirs>
                <output>${project.build.directory}/legacy</output>
                <args><arg>-jvm-default=disable</arg></args>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <!-- The versions that Twinstar's own build has fetched already. -->
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
