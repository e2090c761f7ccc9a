<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>citadel</groupId>
    <artifactId>citadel</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>citadel-cli</artifactId>
  <name>Citadel command line</name>
  <description>The commands, and the one jar that holds them all</description>

  <properties>
    <citadel.javadoc>citadel/cli/*.java</citadel.javadoc>
  </properties>

  <dependencies>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-lua</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-console</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>citadel</groupId>
      <artifactId>citadel-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- For `citadel init`. The levels are named, so that those which a user puts beside them stay out of the jar. -->
        <directory>..</directory>
        <targetPath>citadel/starter</targetPath>
        <includes>
          <include>game/**/*.lua</include>
          <include>maps/courtyard.*</include>
          <include>maps/keep.*</include>
          <include>maps/tower.*</include>
          <include>maps/watermill.*</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- Unlike outputFile, this renames the finished jar into place, so a running server keeps its own. -->
              <finalName>citadel</finalName>
              <outputDirectory>${citadel.jar.directory}</outputDirectory>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/*/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Only what the pages import. PackagedPagesIT fails if a file is missing or unused. -->
                  <artifact>org.webjars.npm:three</artifact>
                  <includes>
                    <include>META-INF/resources/webjars/three/*/LICENSE</include>
                    <include>META-INF/resources/webjars/three/*/build/three.core.min.js</include>
                    <include>META-INF/resources/webjars/three/*/build/three.module.min.js</include>
                    <include>META-INF/resources/webjars/three/*/examples/jsm/controls/OrbitControls.js</include>
                    <include>META-INF/resources/webjars/three/*/examples/jsm/loaders/GLTFLoader.js</include>
                    <include>META-INF/resources/webjars/three/*/examples/jsm/utils/BufferGeometryUtils.js</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>citadel.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/io.netty.versions.properties</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
