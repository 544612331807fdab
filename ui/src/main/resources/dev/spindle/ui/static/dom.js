// Builds elements. Strings only ever become text nodes, so a user's names are never markup.

/** Makes an element. The tag may carry classes, as in "p.faint"; attributes are optional. */
export function h(tagAndClasses, ...rest) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      Object.assign(element.style, value);
    } else if (isShown(value)) {
      element.setAttribute(name, value);
    }
  }
  return fill(element, rest);
}

/** Replaces an element's children, leaving out null, undefined and false. */
export function fill(element, children) {
  element.replaceChildren(...[children].flat(Infinity).filter(isShown));
  return element;
}

function isShown(value) {
  return value !== null && value !== undefined && value !== false;
}

const remembered = new Map();

/** State such as a sort order or a zoom, which outlives each refresh of the current page. */
export function memory(name, initial) {
  const key = `${location.hash} ${name}`;
  if (!remembered.has(key)) {
    remembered.set(key, initial);
  }
  return remembered.get(key);
}

export function link(route, ...children) {
  return h("a", { href: `#/${route}` }, children);
}

/** Addresses come from event logs, which anybody may have written, so only web pages are linked. */
export function externalLink(url, text) {
  return /^https?:\/\//i.test(url) ? h("a", { href: url, rel: "noreferrer" }, text) : text;
}

export function title(text, stateName, ...facts) {
  return h("div.title", h("h1", text), stateName && state(stateName), h("p", facts.filter(Boolean).join("  ·  ")));
}

export function card(heading, note, ...children) {
  return h("section.card", h("div.head", h("h2", heading), note && h("span.faint", note)), children);
}

export function state(name) {
  const word = name.toLowerCase();
  return h(`span.state.${word}`, word);
}

/** Shows [label, value] pairs as large figures. */
export function figures(pairs) {
  return h("dl.figures", pairs.filter(Boolean).map(([label, value]) => h("div.card", h("dt", label), h("dd", value))));
}

export function folded(name, summary, text, open = false) {
  const kept = memory(`folded ${name}`, { open });
  const ontoggle = (event) => (kept.open = event.target.open);
  return h("details", { open: kept.open && "", ontoggle }, h("summary", summary), h("pre", text));
}

/** The room that a chart has inside a card. */
export function cardWidth() {
  const PADDING = 82;
  return Math.max(480, document.getElementById("main").clientWidth - PADDING);
}
