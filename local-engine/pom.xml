<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gluesmith</groupId>
    <artifactId>gluesmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>local-engine</artifactId>
  <name>Gluesmith local engine</name>
  <description>Checks jobs and runs them on samples, in a JVM that the Maven plugin forks.</description>

  <properties>
    <spark4.phase>integration-test</spark4.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>transforms-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>extension-iceberg</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- Only the report looks into Spark's plans, and only the agent uses Spark's ASM. -->
          <execution>
            <id>spark-4</id>
            <configuration>
              <includes>
                <include>**/JobReportTest.java</include>
                <include>**/Java17AgentTest.java</include>
              </includes>
              <classpathDependencyExcludes>
                <exclude>org.apache.iceberg:iceberg-spark-runtime-3.5_2.12</exclude>
              </classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
