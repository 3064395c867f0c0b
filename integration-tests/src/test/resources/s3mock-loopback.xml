<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans https://www.springframework.org/schema/beans/spring-beans.xsd">
  <!-- Replaces S3Mock's own factory, which adds a second port that listens on every interface. -->
  <bean id="webServerFactory" class="org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory"/>
</beans>
