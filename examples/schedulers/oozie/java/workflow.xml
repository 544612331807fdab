<?xml version="1.0" encoding="UTF-8"?>
<!-- A java action whose arguments are those of yarn-submit. The jar goes in lib/. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="word-count">
  <start to="count"/>
  <action name="count">
    <java>
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <main-class>org.apache.spark.deploy.SparkSubmit</main-class>
      <arg>--deploy-mode=${mode}</arg>
      <arg>--num-executors=1</arg>
      <arg>--class=dev.spindle.examples.WordCount</arg>
      <arg>spindle-examples.jar</arg>
      <arg>${input}</arg>
      <arg>${output}</arg>
    </java>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
