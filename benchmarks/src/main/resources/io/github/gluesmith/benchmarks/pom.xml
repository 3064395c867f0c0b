<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>project</artifactId>
  <version>1.0</version>
  <build>
    <plugins>
      <plugin>
        <groupId>io.github.gluesmith</groupId>
        <artifactId>glue-maven-plugin</artifactId>
        <version>@version@</version>
      </plugin>
    </plugins>
  </build>
</project>
