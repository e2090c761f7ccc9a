<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>citadel</groupId>
    <artifactId>citadel</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>citadel-engine</artifactId>
  <name>Citadel engine</name>
  <description>Sessions, rooms, worlds and replication, and the Java API for game logic</description>

  <properties>
    <citadel.javadoc>citadel/api/**/*.java</citadel.javadoc>
  </properties>

  <dependencies>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-spatial</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.joml</groupId>
      <artifactId>joml</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
