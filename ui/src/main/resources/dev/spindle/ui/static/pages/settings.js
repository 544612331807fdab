import { card } from "../dom.js";
import { table } from "../table.js";

export function settings({ application: { started } }) {
  const columns = [{ title: "Name", value: ([name]) => name }, { title: "Value", kind: "text", value: ([, value]) => value }];
  return [
    card("Settings", "those that were given; secrets are hidden by spark.redaction.regex",
      table("settings", columns, Object.entries(started.settings), { pageRows: 200 })),
    card("Driver", `Spark API ${started.version}`, table("environment", columns, Object.entries(started.environment))),
  ];
}
