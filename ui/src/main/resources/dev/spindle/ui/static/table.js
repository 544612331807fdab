// Tables that sort, filter and page. A column is {title, value, cell, kind, optional}: `value`
// gives what is sorted and searched, `cell` what is shown, and an optional column is left out
// while all of its values are empty.

import { fill, h, memory } from "./dom.js";
import { count } from "./format.js";

const PAGE_ROWS = 25;
const FEWEST_ROWS_TO_FILTER = 12;

/** A column of amounts, in which zero is a dash. */
export function amount(title, value, format, optional = true) {
  const cell = (row) => (value(row) ? format(value(row)) : h("span.faint", "–"));
  return { title, value, cell, kind: "number", optional };
}

export function table(name, allColumns, rows, { empty = "None.", pageRows = PAGE_ROWS } = {}) {
  if (rows.length === 0) {
    return h("p.faint", empty);
  }
  const columns = allColumns.filter((column) => !column.optional || rows.some(column.value));
  const view = memory(`table ${name}`, { filter: "", page: 0, sortedBy: null, descending: false });
  const pager = h("span.tools");
  const body = h("div.scroll");

  function change(changes) {
    Object.assign(view, { page: 0 }, changes);
    draw();
  }

  function header(column) {
    const sorted = view.sortedBy === column.title;
    const onclick = () => change({ sortedBy: column.title, descending: sorted ? !view.descending : column.kind === "number" });
    const direction = sorted && (view.descending ? "descending" : "ascending");
    return h("th", { class: column.kind, "aria-sort": direction }, h("button", { onclick }, column.title));
  }

  function draw() {
    const chosen = arrange(rows, columns, view);
    const lastPage = Math.max(0, Math.ceil(chosen.length / pageRows) - 1);
    const page = Math.min(view.page, lastPage);
    const first = page * pageRows;
    const shown = chosen.slice(first, first + pageRows);
    const turn = (label, step, disabled) => h("button", { disabled: disabled && "", onclick: () => change({ page: page + step }) }, label);
    fill(pager, lastPage > 0 && [
      h("span.faint", `${count(first + 1)}–${count(first + shown.length)} of ${count(chosen.length)}`),
      turn("Previous", -1, page === 0),
      turn("Next", 1, page === lastPage),
    ]);
    const cells = (row) => columns.map((column) => h("td", { class: column.kind }, (column.cell ?? column.value)(row)));
    fill(body, h("table", h("thead", h("tr", columns.map(header))), h("tbody", shown.map((row) => h("tr", cells(row))))));
  }

  draw();
  const oninput = (event) => change({ filter: event.target.value });
  const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": `Filter ${name}`, value: view.filter, oninput });
  return h("div", { "data-table": name }, (rows.length >= FEWEST_ROWS_TO_FILTER || view.filter !== "") && h("div.tools", filter, pager), body);
}

function arrange(rows, columns, view) {
  const wanted = view.filter.toLowerCase();
  const searched = columns.filter((column) => column.kind !== "number");
  const matches = (row) => searched.some((column) => String(column.value(row) ?? "").toLowerCase().includes(wanted));
  const chosen = wanted ? rows.filter(matches) : rows;
  const sortedBy = columns.find((column) => column.title === view.sortedBy);
  if (!sortedBy) {
    return chosen;
  }
  const sorted = d3.sort(chosen, (row) => sortedBy.value(row));
  return view.descending ? sorted.reverse() : sorted;
}
