import { card, h } from "../dom.js";
import { bytes, count } from "../format.js";
import { amount, table } from "../table.js";
import { executorName } from "./parts.js";

const SIZES = [amount("In memory", (row) => row.memoryBytes, bytes, false), amount("On disk", (row) => row.diskBytes, bytes, false)];

export function cache(view) {
  const { rdds } = view.page;
  const name = ({ rdd }) => `${rdd.operation} at ${rdd.location}`;
  const partitions = (row) => h("span", { class: row.cachedPartitions < row.rdd.partitionCount && "warn" },
    `${count(row.cachedPartitions)} of ${count(row.rdd.partitionCount)}`);
  const shares = rdds.flatMap(({ rdd, executors }) => Object.entries(executors).map(([id, share]) => ({ rdd, executor: Number(id), ...share })));
  const identity = [
    { title: "RDD", kind: "number", value: (row) => row.rdd.id },
    { title: "Made by", kind: "text", value: (row) => `${name(row)} ${row.rdd.name ?? ""}`, cell: (row) => [name(row), h("div.faint", row.rdd.name)] },
  ];
  return [
    card("Cached RDDs", null, table("rdds", [
      ...identity,
      { title: "Level", value: (row) => row.rdd.storageLevel },
      { title: "Partitions cached", kind: "number", value: (row) => row.cachedPartitions, cell: partitions },
      ...SIZES,
    ], rdds, { empty: "Nothing is cached." })),
    shares.length > rdds.length && card("By executor", null, table("shares", [
      ...identity,
      { title: "Executor", value: (row) => executorName(view, row.executor) },
      amount("Partitions", (row) => row.blocks, count),
      ...SIZES,
    ], shares)),
  ];
}
