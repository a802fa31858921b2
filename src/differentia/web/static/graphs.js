// Direct manipulation of graphs: the similarity graph on Cytoscape, and drawing arcs in a local network or a diagram.

import { variableAt } from "./app.js";
import { post, visit } from "./requests.js";
import { folded } from "./search.js";
import cytoscape from "./vendor/cytoscape.min.js";

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const font = { "font-family": "system-ui, sans-serif", color: colour("--ink") };
const measure = document.createElement("canvas").getContext("2d");
measure.font = "15px system-ui, sans-serif";
const lines = (node) => node.data("label").split("\n");

const STYLE = [
  {
    selector: ".disease",
    style: {
      ...font, label: "data(label)", shape: "round-rectangle", "background-color": "data(tint)", "font-size": 15,
      "text-valign": "center", "text-wrap": "wrap", "text-max-width": 118, "border-width": 1, "border-color": "#b4bfca",
      width: (node) => 16 + Math.min(124, Math.max(...lines(node).map((line) => measure.measureText(line).width))),
      height: (node) => 16 + 16 * lines(node).reduce((sum, line) => sum + Math.ceil(measure.measureText(line).width / 118), 0),
    },
  },
  {
    selector: "edge, .hub",
    style: {
      ...font, label: "data(label)", "font-size": 14, "text-background-color": "#fff", "text-background-opacity": 1,
      "text-background-padding": 3, "text-background-shape": "roundrectangle", "text-valign": "center", "text-events": "yes",
    },
  },
  { selector: "edge", style: { width: 3, "line-color": "#9aa8b5", "curve-style": "straight" } },
  { selector: ".hub", style: { width: 26, height: 26, "background-color": "#fff", "border-width": 2, "border-color": "#9aa8b5" } },
  { selector: "edge.empty", style: { "line-style": "dashed" } },
  { selector: ".chosen", style: { "line-color": colour("--accent"), "border-color": colour("--accent"), "border-width": 3 } },
  { selector: ".fault", style: { "line-color": colour("--alert"), "border-color": colour("--alert") } },
  { selector: "edge.chosen, edge.fault", style: { width: 5 } },
  { selector: ".faded", style: { opacity: 0.2 } },
];

function fit(cy, elements = cy.elements()) {
  cy.fit(elements, 30);
  if (cy.zoom() > 1.1) cy.zoom(1.1).center(elements);
}

function choose(diseases) {
  const query = new URLSearchParams([["tab", "graph"], ...diseases.map((name) => ["disease", name])]);
  visit(`${location.pathname}?${query}`, { push: false });
}

function create(container, editable) {
  const cy = cytoscape({ container, style: STYLE, layout: { name: "preset" }, autounselectify: true, boxSelectionEnabled: false, autoungrabify: !editable, minZoom: 0.05, maxZoom: 2.5 });
  cy.on("tap", ({ target, originalEvent }) => {
    if (!editable && target === cy) return;
    const own = target === cy ? [] : target.data("diseases");
    const chosen = originalEvent.shiftKey ? cy.nodes(".disease.chosen").map((node) => node.data("name")) : [];
    choose([...chosen.filter((name) => !own.includes(name)), ...own.filter((name) => !chosen.includes(name))]);
  });
  cy.on("dragfree", ".disease", ({ target }) => post([["do", "drag"], ["node", target.data("name")], ["x", target.position("x")], ["y", target.position("y")]]));
  // As when a phone is turned. Other changes of size leave the view as the user has set it.
  let width = innerWidth;
  cy.on("resize", () => {
    if (width !== innerWidth) fit(cy);
    width = innerWidth;
  });
  cy.on("mouseover mouseout", "node, edge", ({ type }) => (container.style.cursor = type === "mouseover" ? "pointer" : ""));
  return cy;
}

function update(container) {
  const { elements, editable } = JSON.parse(container.dataset.graph);
  const cy = (container.cy ??= create(container, editable));
  const positions = (nodes) => nodes.map((node) => `${node.id()} ${Math.round(node.position("x"))} ${Math.round(node.position("y"))}`);
  const before = new Set(positions(cy.nodes(".disease")));
  const ids = new Set(elements.map((element) => element.data.id));
  const height = cy.height();
  cy.resize().batch(() => {
    cy.elements().filter((element) => !ids.has(element.id())).remove();
    for (const element of elements) {
      const known = cy.getElementById(element.data.id);
      if (known.empty()) cy.add(element);
      else if (!known.grabbed()) known.json(element);
    }
  });
  // What the user dragged is already in place. Anything that the server placed should come into view.
  if (cy.height() !== height || positions(cy.nodes(".disease")).some((position) => !before.has(position))) fit(cy);
}

document.addEventListener("input", ({ target }) => {
  const cy = target.matches("[data-filter]") && document.querySelector("#similarity")?.cy;
  if (!cy) return;
  const found = cy.nodes(".disease").filter((node) => folded(node.data("words")).includes(folded(target.value)));
  cy.nodes(".disease").addClass("faded");
  found.removeClass("faded");
  if (found.nonempty()) fit(cy, found.closedNeighborhood());
});

document.addEventListener("click", ({ target }) => {
  const factor = target.closest("[data-scale]")?.dataset.scale;
  const cy = factor && target.closest(".card").querySelector("[data-graph]").cy;
  if (factor === "fit") fit(cy);
  else if (cy) cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
});

document.addEventListener("pointerdown", (start) => {
  const nodeAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-arcs] g.node");
  const from = nodeAt(start);
  if (!from || start.button) return;
  const name = variableAt(from); // A reply may redraw the nodes before the drag ends.
  start.preventDefault();
  document.activeElement.blur(); // As any other click would, so that what was being typed is saved.
  const band = document.body.appendChild(Object.assign(document.createElement("div"), { className: "band" }));
  const done = new AbortController();
  addEventListener("pointermove", (event) => {
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    Object.assign(band.style, { left: `${start.clientX}px`, top: `${start.clientY}px`, width: `${Math.hypot(dx, dy)}px`, rotate: `${Math.atan2(dy, dx)}rad` });
  }, done);
  done.signal.addEventListener("abort", () => band.remove());
  addEventListener("pointercancel", () => done.abort(), done);
  addEventListener("pointerup", (event) => {
    done.abort();
    const to = nodeAt(event);
    if (!to) return;
    if (variableAt(to) !== name) post([["do", "draw_arc"], ["parent", name], ["child", variableAt(to)]]);
    else if (to.closest("[data-chosen]")) chooseNode(name);
  }, done);
});

function chooseNode(name) {
  visit(`${location.pathname}?${new URLSearchParams({ tab: "diagram", feature: name })}`, { push: false });
}

function markChosen(drawing) {
  for (const node of drawing.querySelectorAll("g.node")) node.classList.toggle("chosen", variableAt(node) === drawing.dataset.chosen);
}

export function draw() {
  document.querySelectorAll("[data-graph]").forEach(update);
  document.querySelectorAll("[data-chosen]").forEach(markChosen);
}
