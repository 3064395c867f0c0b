<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- This project has no parent, so a copy of its folder is a start for your own. -->
  <groupId>com.example</groupId>
  <artifactId>orders</artifactId>
  <version>1.0.0-SNAPSHOT</version>

  <name>Gluesmith example</name>

  <properties>
    <!-- Glue runs Java 17. -->
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <!-- Only for the project's own transform. A project of job files alone needs no dependencies. -->
  <dependencies>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>transforms-runtime</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.6</version>
      <scope>provided</scope>
      <exclusions>
        <!-- Annotations for documentation, whose POM makes Maven print a warning in every build. -->
        <exclusion>
          <groupId>org.apache.yetus</groupId>
          <artifactId>audience-annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.gluesmith</groupId>
        <artifactId>glue-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <executions>
          <execution>
            <id>build</id>
            <goals>
              <goal>validate</goal>
              <goal>test</goal>
              <goal>bundle</goal>
            </goals>
          </execution>
          <execution>
            <id>run-on-samples</id>
            <phase>test</phase>
            <goals>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- An environment is a profile: mvn -Pdev glue:deploy. Put in your own bucket and role. -->
    <profile>
      <id>dev</id>
      <properties>
        <glue.namePrefix>dev-</glue.namePrefix>
        <glue.bucket>example-dev-artifacts</glue.bucket>
        <glue.role>example-dev-glue</glue.role>
        <glue.param.data>s3://example-dev-lake</glue.param.data>
      </properties>
    </profile>
  </profiles>
</project>
