<?xml version="1.0" encoding="UTF-8"?>
<!-- An ordinary spark action. job.properties chooses Spindle's sharelib. The jar goes in lib/. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="word-count">
  <start to="count"/>
  <action name="count">
    <spark xmlns="uri:oozie:spark-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <master>yarn</master>
      <mode>${mode}</mode>
      <name>word count</name>
      <class>dev.spindle.examples.WordCount</class>
      <jar>spindle-examples.jar</jar>
      <spark-opts>--num-executors 1 --executor-memory 512m --driver-memory 512m</spark-opts>
      <arg>${input}</arg>
      <arg>${output}</arg>
    </spark>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
