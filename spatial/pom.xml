<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>citadel</groupId>
    <artifactId>citadel</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>citadel-spatial</artifactId>
  <name>Citadel spatial</name>
  <description>Collision and navigation on a map</description>

  <properties>
    <citadel.javadoc>citadel/spatial/*.java,citadel/spatial/*/*.java</citadel.javadoc>
  </properties>

  <dependencies>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-map-format</artifactId>
    </dependency>
    <dependency>
      <groupId>org.recast4j</groupId>
      <artifactId>recast</artifactId>
    </dependency>
    <dependency>
      <groupId>org.recast4j</groupId>
      <artifactId>detour</artifactId>
    </dependency>
    <dependency>
      <groupId>org.locationtech.jts</groupId>
      <artifactId>jts-core</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-cookers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
