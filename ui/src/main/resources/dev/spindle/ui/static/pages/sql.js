import { card, figures, h, link, title } from "../dom.js";
import { count, duration, plural, shorten, time } from "../format.js";
import { graph } from "../graph.js";
import { table } from "../table.js";
import { jobTable } from "./jobs.js";
import { elapsed, failureCard, links, timingColumns } from "./parts.js";

export function queries(view) {
  const rows = (query) => query.rowsByNode[query.plan.id];
  return card("SQL queries", null, table("queries", [
    { title: "Query", kind: "number", value: (query) => query.queryId },
    { title: "Description", kind: "text", value: (query) => query.description, cell: (query) => link(`sql/${query.queryId}`, shorten(query.description, 200)) },
    ...timingColumns(view),
    rowsColumn("Rows", rows),
    { title: "Jobs", value: (query) => query.jobIds.length, cell: (query) => links("jobs", query.jobIds.slice(0, 10)) },
  ], [...view.page.queries].reverse(), { empty: "This application has run no query." }));
}

export function query(view) {
  const { query, jobs } = view.page;
  const operators = [];
  d3.hierarchy(query.plan).eachBefore(({ data, depth }) => operators.push({ ...data, depth, rows: query.rowsByNode[data.id] }));
  const node = ({ id, name, detail, children, rows }) =>
    ({ id, inputs: children.map((child) => child.id), lines: [name, rows === undefined ? "" : plural(rows, "row"), detail] });
  const indented = (operator) => h("span", { style: { paddingLeft: `${Math.min(operator.depth, 20)}em` } }, operator.name);
  return [
    title(`Query ${query.queryId}`, query.state, `started ${time(query.startTime)}`),
    figures([["Duration", duration(elapsed(view, query))], ["Jobs", count(query.jobIds.length)], ["Operators", count(operators.length)]]),
    failureCard(query),
    card("Plan", query.endTime === 0 && "rows are counted when the query ends", h("pre.query", query.description), graph(operators.map(node), true)),
    card("Operators", null, table("operators", [
      { title: "Operator", value: (operator) => operator.name, cell: indented },
      rowsColumn("Rows out", (operator) => operator.rows),
      { title: "Detail", kind: "text", value: (operator) => operator.detail, cell: (operator) => h("code", operator.detail) },
    ], operators, { pageRows: 200 })),
    jobs.length > 0 && card("Jobs", null, jobTable(view, jobs)),
  ];
}

/** No rows is a count, unlike none taken. */
function rowsColumn(title, value) {
  return { title, kind: "number", value, cell: (row) => (value(row) === undefined ? "" : count(value(row))) };
}
