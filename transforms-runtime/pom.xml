<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gluesmith</groupId>
    <artifactId>gluesmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>transforms-runtime</artifactId>
  <name>Gluesmith runtime</name>
  <description>Glue's transforms as a plain Spark library, and the job runner that ships to Glue.</description>

  <properties>
    <spark4.phase>integration-test</spark4.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>${auto-service.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests mostly plan queries, which keeps only one core busy. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- Leaves the supported API, which LayersTest keeps free of the other packages. -->
          <excludePackageNames>
            *.gluesmith.io,*.gluesmith.io.*,*.run,*.run.*,*.spec.*,*.transform.support,*.rows.check,*.rows.convert,*.rows.csv,*.rows.json,*.rows.order,*.rows.reconcile,*.rows.repeats,*.rows.schema,*.rows.spark,*.rows.values
          </excludePackageNames>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The extensions' tests use the same harness. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutation testing of the code that decides where each row goes. It is too slow for CI. -->
    <profile>
      <id>mutation</id>
      <properties>
        <targetClasses>*.transform.split.*,*.transform.duplicates.*,*.rows.repeats.*,*.rows.reconcile.*,*.io.sink.*</targetClasses>
        <targetTests>*.transform.split.*,*.transform.duplicates.*,*.rows.repeats.*,*.io.sink.*,*Reconcil*,*.SinksTest</targetTests>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <!-- The first test of each JVM also starts Spark. -->
              <timeoutConstant>30000</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
