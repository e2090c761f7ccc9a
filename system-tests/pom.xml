<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>citadel</groupId>
    <artifactId>citadel</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>citadel-system-tests</artifactId>
  <name>Citadel system tests</name>
  <description>Tests of several modules together. Not shipped.</description>

  <properties>
    <citadel.unshipped>true</citadel.unshipped>
    <!-- These tests mostly wait for sockets and files. -->
    <forkCount>${citadel.system.forks}</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>de.javagl</groupId>
      <artifactId>jgltf-model</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- The longest, that of the cluster, starts first and runs beside the rest. -->
          <runOrder>reversealphabetical</runOrder>
          <systemPropertyVariables>
            <citadel.jar>${citadel.jar.directory}/citadel.jar</citadel.jar>
            <citadel.version>${project.version}</citadel.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
