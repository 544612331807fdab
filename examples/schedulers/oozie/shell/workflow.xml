<?xml version="1.0" encoding="UTF-8"?>
<!-- A shell action, for nodes on which Spindle is installed. The jar goes in lib/. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="word-count">
  <start to="count"/>
  <action name="count">
    <shell xmlns="uri:oozie:shell-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <configuration>
        <!-- Unlike the other actions, a second attempt would leave the first's application running. -->
        <property>
          <name>oozie.launcher.max.attempts</name>
          <value>1</value>
        </property>
      </configuration>
      <exec>${spindleHome}/bin/yarn-submit</exec>
      <argument>--deploy-mode=${mode}</argument>
      <argument>--num-executors=1</argument>
      <argument>--class=dev.spindle.examples.WordCount</argument>
      <argument>spindle-examples.jar</argument>
      <argument>${input}</argument>
      <argument>${output}</argument>
      <!-- Without Kerberos, a script would act as the NodeManager's account. -->
      <env-var>HADOOP_USER_NAME=${wf:user()}</env-var>
    </shell>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
