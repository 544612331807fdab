// Draws stages, RDDs and query operators as boxes, with arrows the way that the data flows.

import { h } from "./dom.js";
import { count, shorten } from "./format.js";

const WIDTH = 216;
const UPRIGHT_WIDTH = 340;
const LINE = 17;
const GAP = 40;
const CHARACTER = 6.9;
const MOST_NODES = 300;
const ROOT = "root";

/**
 * Takes nodes {id, inputs, lines, tone, route}, each listed before its inputs. Data flows to the
 * right, or upwards if `upright`.
 */
export function graph(allNodes, upright = false) {
  const nodes = allNodes.slice(0, MOST_NODES);
  const height = 14 + LINE * d3.max(nodes, (node) => node.lines.length);
  const width = upright ? UPRIGHT_WIDTH : WIDTH;
  const corners = layOut(nodes, width, height, upright);
  const svg = d3.create("svg").attr("role", "img")
    .attr("width", d3.max(corners.values(), ([x]) => x) + width + 2)
    .attr("height", d3.max(corners.values(), ([, y]) => y) + height + 2);
  svg.append("marker").attr("id", "arrow").attr("viewBox", "0 -4 8 8").attr("refX", 8)
    .attr("markerWidth", 6).attr("markerHeight", 6).attr("orient", upright ? -90 : 0)
    .append("path").attr("d", "M0,-4L8,0L0,4");

  const point = (id, [right, down]) => [corners.get(id)[0] + right * width, corners.get(id)[1] + down * height];
  const [exit, entry] = upright ? [[0.5, 0], [0.5, 1]] : [[1, 0.5], [0, 0.5]];
  const edges = nodes.flatMap((node) => node.inputs.filter((input) => corners.has(input))
    .map((input) => ({ source: point(input, exit), target: point(node.id, entry) })));
  svg.append("g").selectAll("path").data(edges).join("path").attr("class", "edge")
    .attr("marker-end", "url(#arrow)").attr("d", upright ? d3.linkVertical() : d3.linkHorizontal());

  const boxes = svg.append("g").selectAll("a").data(nodes).join("a")
    .attr("href", (node) => (node.route ? `#/${node.route}` : null))
    .attr("class", (node) => `node ${node.tone?.toLowerCase() ?? ""}`)
    .attr("transform", (node) => `translate(${corners.get(node.id)})`);
  boxes.append("title").text((node) => node.lines.join("\n"));
  boxes.append("rect").attr("width", width).attr("height", height).attr("rx", 7);
  boxes.selectAll("text").data((node) => node.lines).join("text")
    .attr("class", (line, index) => (index > 1 ? "faint" : null))
    .attr("x", 10).attr("y", (line, index) => 19 + index * LINE)
    .text((line) => shorten(line, Math.floor(width / CHARACTER)));

  const leftOut = allNodes.length - nodes.length;
  return h(upright ? "div.graph.upright" : "div.graph", leftOut > 0 && h("p.faint", `The earliest ${count(leftOut)} are not drawn.`), svg.node());
}

/** Lays out a spanning tree. Each node hangs from its farthest consumer, so no arrow runs back. */
function layOut(nodes, width, height, upright) {
  const places = new Map(nodes.map((node) => [node.id, { id: node.id, consumer: ROOT, depth: 0 }]));
  for (const node of nodes) {
    const depth = places.get(node.id).depth + 1;
    for (const input of node.inputs.map((id) => places.get(id))) {
      if (input && input.depth < depth) {
        Object.assign(input, { consumer: node.id, depth });
      }
    }
  }
  const tree = d3.stratify().parentId((place) => place.consumer)([{ id: ROOT }, ...places.values()]);
  const cell = upright ? [width + GAP / 2, height + GAP] : [height + GAP / 2, width + GAP];
  const placed = d3.tree().nodeSize(cell).separation(() => 1)(tree).descendants().slice(1);
  const corners = placed.map(({ x, y }) => (upright ? [x, y] : [-y, x]));
  const [left, top] = [0, 1].map((axis) => d3.min(corners, (corner) => corner[axis]) - 1);
  return new Map(placed.map((node, index) => [node.data.id, [corners[index][0] - left, corners[index][1] - top]]));
}
