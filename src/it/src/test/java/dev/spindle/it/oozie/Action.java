package dev.spindle.it.oozie;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.hadoop.conf.Configuration;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The one action of an example workflow, in the terms of Oozie's launcher. */
record Action(String type, Element element) {
  private static final Map<String, String> MAIN_CLASSES =
      Map.of("spark", "SparkMain", "java", "JavaMain", "shell", "ShellMain");

  static Action read(Path examples, String type, Map<String, String> parameters) throws Exception {
    String xml = Files.readString(examples.resolve(type).resolve("workflow.xml"));
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      xml = xml.replace("${" + parameter.getKey() + "}", parameter.getValue());
    }
    NodeList actions =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)))
            .getElementsByTagName(type);
    return new Action(type, (Element) actions.item(0));
  }

  void describeIn(Configuration launcher, Configuration action) {
    launcher.set(
        "oozie.launcher.action.main.class",
        "org.apache.oozie.action.hadoop." + MAIN_CLASSES.get(type));
    setList(launcher, "oozie.action.main.arg.", "count", texts("arg"));
    for (String name : List.of("master", "mode", "name", "class", "jar", "spark-opts", "exec")) {
      texts(name).forEach(text -> action.set("oozie." + type + "." + name, text));
    }
    texts("main-class").forEach(name -> action.set("oozie.action.java.main", name));
    setList(action, "oozie.shell.args.", "size", texts("argument"));
    setList(action, "oozie.shell.envs.", "size", texts("env-var"));
  }

  private List<String> texts(String tag) {
    NodeList nodes = element.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }

  private static void setList(
      Configuration target, String prefix, String sizeKey, List<String> items) {
    target.setInt(prefix + sizeKey, items.size());
    for (int i = 0; i < items.size(); i++) {
      target.set(prefix + i, items.get(i));
    }
  }
}
