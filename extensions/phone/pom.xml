<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.gluesmith</groupId>
    <artifactId>gluesmith-extensions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>extension-phone</artifactId>
  <name>Gluesmith phone extension</name>
  <description>FormatPhoneNumber, on libphonenumber.</description>

  <dependencies>
    <dependency>
      <groupId>com.googlecode.libphonenumber</groupId>
      <artifactId>libphonenumber</artifactId>
      <version>9.0.46</version>
    </dependency>
  </dependencies>
</project>
