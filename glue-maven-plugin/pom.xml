<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gluesmith</groupId>
    <artifactId>gluesmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>glue-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Gluesmith Maven plugin</name>
  <description>Validates, runs, bundles and deploys AWS Glue jobs.</description>

  <prerequisites>
    <maven>3.10.0</maven>
  </prerequisites>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <maven.api.version>3.10.3</maven.api.version>
    <plugin-tools.version>3.16.0</plugin-tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>local-engine</artifactId>
    </dependency>
    <!-- For the protocol. On the engine's side, Spark brings it. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.1</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
    </dependency>

    <!-- Reads the includes and excludes of resources as Maven does. -->
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>4.4.0</version>
    </dependency>

    <!-- The goals that call AWS fetch these for themselves, which spares every other goal a fifth of a second. -->
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>aws-clients</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Maven's own configuration tree. Version 4 is for Maven 4's API. -->
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-xml</artifactId>
      <version>3.2.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.55.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>glue</goalPrefix>
          <requiredJavaVersion>25</requiredJavaVersion>
          <helpPackageName>io.github.gluesmith.plugin.help</helpPackageName>
          <!-- No library holds a goal, so none needs to be scanned. -->
          <mojoDependencies>
            <mojoDependency>none:none</mojoDependency>
          </mojoDependencies>
        </configuration>
        <executions>
          <execution>
            <id>help-goal</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
