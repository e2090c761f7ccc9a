<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>citadel</groupId>
    <artifactId>citadel</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>citadel-examples</artifactId>
  <name>Citadel examples</name>
  <description>Formats and lints the examples. Each is a project of its own, which .ci/run builds and runs.</description>

  <properties>
    <citadel.unshipped>true</citadel.unshipped>
    <skipTests>true</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>.</sourceDirectory>
    <testSourceDirectory>.</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <includes>*/src/main/**/*.java</includes>
          <testIncludes>*/src/test/**/*.java</testIncludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
