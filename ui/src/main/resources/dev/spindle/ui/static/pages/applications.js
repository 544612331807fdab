import { card, h, state } from "../dom.js";
import { duration, time } from "../format.js";
import { amount, table } from "../table.js";

export function applications(view) {
  const rows = view.applications.flatMap((attempts) =>
    attempts.map((attempt, index) => ({ ...attempt, number: attempts.length > 1 ? index + 1 : 0 })).reverse());
  const address = (row) => `history/${encodeURIComponent(row.applicationId)}/${row.number ? `${row.number}/` : ""}`;
  const progress = (row) => (row.endTime ? "finished" : "incomplete");
  return card("Applications", null, table("applications", [
    { title: "Name", kind: "text", value: (row) => row.name, cell: (row) => h("a", { href: address(row) }, row.name || "(unnamed)") },
    { title: "Id", value: (row) => row.applicationId },
    amount("Attempt", (row) => row.number, String),
    { title: "User", value: (row) => row.user },
    { title: "State", value: progress, cell: (row) => state(progress(row)) },
    { title: "Started", value: (row) => time(row.startTime) },
    amount("Duration", (row) => row.endTime && Math.max(0, row.endTime - row.startTime), duration, false),
  ], rows, { empty: "There is no event log that you may see.", pageRows: 50 }));
}
