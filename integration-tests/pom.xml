<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gluesmith</groupId>
    <artifactId>gluesmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>integration-tests</artifactId>
  <name>Gluesmith integration tests</name>
  <description>Real Maven builds of small projects, against local AWS endpoints.</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- What Glue 5.1 runs. -->
    <scala.version>2.12.18</scala.version>

    <commonmark.version>0.33.0</commonmark.version>
  </properties>

  <dependencies>
    <!-- The cluster that runs a bundle: Spark, the compiler for Glue's script, and S3A with its parts of the SDK. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-compiler</artifactId>
      <version>${scala.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The version that hadoop-aws names. -->
    <dependency>
      <groupId>software.amazon.s3.analyticsaccelerator</groupId>
      <artifactId>analyticsaccelerator-s3</artifactId>
      <version>1.3.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>s3-transfer-manager</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>apache-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>netty-nio-client</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- Glue 5.1's Iceberg, whose AWS classes also name DynamoDB's. -->
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>dynamodb</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- For the builds that fetch them, and for the reference of all transforms. -->
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>extension-phone</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>extension-crypto</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>extension-catalog</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>extension-iceberg</artifactId>
      <scope>test</scope>
    </dependency>

    <!-- Judges the schemas for editors. It runs on Spark's Jackson. -->
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.fasterxml.jackson.dataformat</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- Reads the docs, whose examples the tests run. -->
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>${commonmark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-heading-anchor</artifactId>
      <version>${commonmark.version}</version>
      <scope>test</scope>
    </dependency>

    <!-- For the tests that run jobs in their own JVM. -->
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>transforms-runtime</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>

    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>aws-clients</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <!-- Most tests reach the plugin through Maven. Those of AWS's failures call its classes, to save the start-up. -->
    <dependency>
      <groupId>io.github.gluesmith</groupId>
      <artifactId>glue-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- Spark needs its own version. -->
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>s3-server</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>com.adobe.testing</groupId>
                  <artifactId>s3mock</artifactId>
                  <version>5.2.0</version>
                  <classifier>exec</classifier>
                  <destFileName>s3mock.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Failsafe doesn't heed -DskipTests by itself. -->
          <skipTests>${skipTests}</skipTests>
          <systemPropertyVariables>
            <it.version>${project.version}</it.version>
            <it.checkout>${project.basedir}/..</it.checkout>
            <it.target>${project.build.directory}</it.target>
            <it.maven.home>${maven.home}</it.maven.home>
            <it.maven.settings>${session.request.userSettingsFile.path}</it.maven.settings>
            <it.maven.repository>${settings.localRepository}</it.maven.repository>
            <it.maven.network>offline=${session.offline}</it.maven.network>
            <it.s3mock>${project.build.directory}/dependency/s3mock.jar</it.s3mock>
            <it.spark.options>${spark.jvm.options}</it.spark.options>
          </systemPropertyVariables>
          <argLine>${test.jvm.options} -Dsun.net.httpserver.nodelay=true ${spark.jvm.options}</argLine>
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

  <profiles>
    <!-- The tests see none of the developer's AWS settings. -->
    <profile>
      <id>made-up-account</id>
      <activation>
        <property>
          <name>!glue.it.account</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <aws.accessKeyId>test</aws.accessKeyId>
                <aws.secretAccessKey>test</aws.secretAccessKey>
                <aws.disableEc2Metadata>true</aws.disableEc2Metadata>
                <aws.configFile>${project.build.testOutputDirectory}/aws-config</aws.configFile>
                <aws.sharedCredentialsFile>${project.build.directory}/aws-credentials</aws.sharedCredentialsFile>
              </systemPropertyVariables>
              <excludedEnvironmentVariables>
                AWS_ACCESS_KEY_ID,AWS_SECRET_ACCESS_KEY,AWS_SESSION_TOKEN,AWS_PROFILE,AWS_REGION,AWS_WEB_IDENTITY_TOKEN_FILE,AWS_CONTAINER_CREDENTIALS_FULL_URI,AWS_CONTAINER_CREDENTIALS_RELATIVE_URI
              </excludedEnvironmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- With an account named they do, and only those run that clean up after themselves. See docs/real-account.md. -->
    <profile>
      <id>real-account</id>
      <activation>
        <property>
          <name>glue.it.account</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <groups>real-account</groups>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
