import { card, figures, h, link, title } from "../dom.js";
import { count, duration, plural, shorten, time } from "../format.js";
import { graph } from "../graph.js";
import { table } from "../table.js";
import { jobTable } from "./jobs.js";
import { adviceCard, elapsed, failureCard, links, timingColumns } from "./parts.js";

const TITLE_CHARACTERS = 80;

export function queries(view) {
  return card("SQL queries", null, table("queries", [
    { title: "Query", kind: "number", value: (query) => query.queryId },
    { title: "Description", kind: "text", value: (query) => query.description, cell: (query) => link(`sql/${query.queryId}`, shorten(query.description, 200)) },
    ...timingColumns(view),
    rowsColumn("Rows"),
    { title: "Jobs", value: (query) => query.jobIds.length, cell: (query) => links("jobs", query.jobIds.slice(0, 10)) },
  ], [...view.page.queries].reverse(), { empty: "This application has run no query." }));
}

export function query(view) {
  const { query, operators, jobs, advice } = view.page;
  const node = ({ id, name, detail, inputs, rows }) => ({ id, inputs, lines: rows === null ? [name, detail] : [name, plural(rows, "row"), detail] });
  const indented = (operator) => h("span", { style: { paddingLeft: `${Math.min(operator.depth, 20)}em` } }, operator.name);
  return [
    title(`Query ${query.queryId}: ${shorten(query.description, TITLE_CHARACTERS)}`, query.state, `started ${time(query.startTime)}`),
    figures([["Duration", duration(elapsed(view, query))], ["Jobs", count(query.jobIds.length)], ["Operators", count(operators.length)]]),
    failureCard(query),
    adviceCard(advice),
    card("Plan", query.endTime === 0 && "rows are counted when the query ends",
      query.description.length > TITLE_CHARACTERS && h("pre.query", query.description), graph(operators.map(node), true)),
    card("Operators", null, table("operators", [
      { title: "Operator", value: (operator) => operator.name, cell: indented },
      rowsColumn("Rows out"),
      { title: "Detail", kind: "text", value: (operator) => operator.detail, cell: (operator) => h("code", operator.detail) },
    ], operators, { pageRows: 200 })),
    jobs.length > 0 && card("Jobs", null, jobTable(view, jobs)),
  ];
}

/** No rows is a count, unlike none taken. */
function rowsColumn(title) {
  return { title, kind: "number", value: (row) => row.rows ?? undefined, cell: (row) => (row.rows === null ? "" : count(row.rows)) };
}
