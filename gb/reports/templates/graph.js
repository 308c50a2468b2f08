// Who quoted whom, or who mentioned which name. Shows as many as the screen has room for; the menu reaches the rest.
"use strict";

const COLOURS = {{ style.PALETTE | length }};
const PILL = 30;
// Arrows bend, so that the two of a pair lie apart. Each takes the first of these that is least in the way.
const BENDS = [0.14, 0.07, 0.22, 0.3, -0.07, -0.22];
const MOST_PEOPLE = 50;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function add(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  element.textContent = text;
  return set(element, attributes);
}

const touches = ([a, b], focus) => focus < 0 || a === focus || b === focus;

/** Up to `most` people, around `focus` if there is one, and the arrows worth drawing between them. */
function choose(arrows, focus, most) {
  const own = arrows.filter((arrow) => touches(arrow, focus));
  const people = new Set();
  const chosen = new Set();
  // First the arrows that bring somebody in, so that nobody stands alone.
  for (const arrow of own) {
    const fresh = arrow.slice(0, 2).filter((person) => !people.has(person));
    if (!fresh.length || people.size + fresh.length > most) continue;
    fresh.forEach((person) => people.add(person));
    chosen.add(arrow);
  }
  const among = own.filter(([a, b]) => people.has(a) && people.has(b));
  const room = Math.max(20, people.size * (focus < 0 ? 1.6 : 2));
  for (const arrow of among) if (chosen.size < room) chosen.add(arrow);
  return [[...people], among.filter((arrow) => chosen.has(arrow))];
}

/** Fruchterman and Reingold's method, from a spiral, so that a file always opens the same. */
function settle(nodes, links, width, height) {
  nodes.forEach((node, i) => {
    node.x = Math.sqrt(i + 0.5) * Math.cos(i * 2.4);
    node.y = Math.sqrt(i + 0.5) * Math.sin(i * 2.4);
  });
  for (let heat = 1.5; heat > 0.01; heat *= 0.98) {
    for (const node of nodes) {
      // The pull to the middle keeps separate circles of friends together.
      let [x, y] = [-0.4 * node.x, -0.4 * node.y];
      for (const other of nodes) {
        const [dx, dy] = [node.x - other.x, node.y - other.y];
        x += dx / (dx * dx + dy * dy + 1e-6);
        y += dy / (dx * dx + dy * dy + 1e-6);
      }
      [node.fx, node.fy] = [x, y];
    }
    for (const { from, to, share } of links) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const pull = Math.hypot(dx, dy) * (0.15 + 0.35 * Math.sqrt(share));
      from.fx += dx * pull; from.fy += dy * pull;
      to.fx -= dx * pull; to.fy -= dy * pull;
    }
    for (const node of nodes) {
      const step = Math.min(1, heat / Math.hypot(node.fx, node.fy));
      node.x += node.fx * step; node.y += node.fy * step;
    }
  }
  for (const [axis, size] of [["x", width], ["y", height]]) {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    for (const node of nodes) node[axis] = size * (0.1 + 0.8 * (node[axis] - low) / (high - low || 1));
  }
}

/** Pushes names apart until there is room for arrows between them. */
function spread(nodes, width, height) {
  const gap = Math.min(90, 0.55 * Math.sqrt(width * height / nodes.length));
  for (let round = 0; round < 120; round++) {
    // The gap shrinks, so a crowd that cannot have it still ends without overlaps.
    const wanted = gap * Math.min(1, 1.6 - round / 80);
    for (const a of nodes) {
      for (const b of nodes) {
        const x = (a.width + b.width) / 2 + wanted - Math.abs(a.x - b.x);
        const y = PILL + wanted - Math.abs(a.y - b.y);
        if (a === b || x <= 0 || y <= 0) continue;
        const axis = x < y ? "x" : "y";
        const push = (a[axis] < b[axis] ? -0.3 : 0.3) * Math.min(x, y);
        a[axis] += push; b[axis] -= push;
      }
    }
    for (const node of nodes) move(node, node.x, node.y, width, height);
  }
}

function move(node, x, y, width, height) {
  node.x = clamp(x, node.width / 2 + 6, width - node.width / 2 - 6);
  node.y = clamp(y, PILL / 2 + 6, height - PILL / 2 - 6);
}

/** Where a line from the middle of `node` to `point` leaves its pill. */
function rim(node, point) {
  const [dx, dy] = [point.x - node.x, point.y - node.y];
  const share = Math.min(1, (node.width / 2 + 2) / Math.abs(dx), (PILL / 2 + 3) / Math.abs(dy));
  return { x: node.x + dx * share, y: node.y + dy * share };
}

const control = (from, to, bend) => ({ x: (from.x + to.x) / 2 - bend * (to.y - from.y), y: (from.y + to.y) / 2 + bend * (to.x - from.x) });

function along(start, bend, end, t) {
  const on = (axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * bend[axis] + t * t * end[axis];
  return { x: on("x"), y: on("y") };
}

/** Bends arrows around other people's names: one that passes behind a name seems to start there. */
function route(nodes, links, height) {
  for (const link of links) {
    const { from, to } = link;
    const back = links.find((other) => other.from === to && other.to === from);
    const covers = (node, { x, y }) => node !== from && node !== to
      && Math.abs(x - node.x) < node.width / 2 + 6 && Math.abs(y - node.y) < PILL / 2 + 6;
    const costs = BENDS.map((bend) => {
      if (back && bend + (back.curve ?? 0.14) < 0.1) return Infinity;
      const points = Array.from({ length: 40 }, (_, i) => along(from, control(from, to, bend), to, i / 40));
      return points.filter((point) => point.y < 8 || point.y > height - 8 || nodes.some((node) => covers(node, point))).length;
    });
    link.curve = BENDS[costs.indexOf(Math.min(...costs))];
  }
}

function paint(nodes, links) {
  for (const node of nodes) set(node.element, { transform: `translate(${node.x} ${node.y})` });
  const taken = nodes.map((node) => ({ ...node, height: PILL }));
  for (const { from, to, curve, thickness, shaft, head, label } of links) {
    const bend = control(from, to, curve);
    const [start, tip] = [rim(from, bend), rim(to, bend)];
    const angle = Math.atan2(tip.y - bend.y, tip.x - bend.x);
    const [dx, dy] = [Math.cos(angle) * (8 + thickness), Math.sin(angle) * (8 + thickness)];
    const end = { x: tip.x - dx, y: tip.y - dy };
    set(shaft, { d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}` });
    set(head, { d: `M${tip.x} ${tip.y}L${end.x - dy / 2} ${end.y + dx / 2}l${dy} ${-dx}z` });
    // A number goes as near the middle as there is room. Heavy arrows choose first.
    const spot = [0.5, 0.35, 0.65, 0.2, 0.8]
      .map((t) => ({ ...along(start, bend, end, t), width: 9 * label.textContent.length + 8, height: 18 }))
      .find((a) => taken.every((b) => 2 * Math.abs(a.x - b.x) > a.width + b.width || 2 * Math.abs(a.y - b.y) > a.height + b.height));
    set(label, spot ? { x: spot.x, y: spot.y, display: "inline" } : { display: "none" });
    if (spot) taken.push(spot);
  }
}

function addNode(layer, name, colour, room) {
  const element = add(layer, "g", { class: "node", "data-colour": colour });
  add(element, "title", {}, name);
  const pill = add(element, "rect", { y: -PILL / 2, height: PILL, rx: PILL / 2 });
  const label = add(element, "text", {}, name);
  // Never cut inside a syllable or an emoji.
  const letters = Array.from(new Intl.Segmenter().segment(name), (part) => part.segment);
  for (let keep = Math.min(letters.length - 1, 30); keep > 0 && label.getComputedTextLength() > room; keep--) {
    label.textContent = letters.slice(0, keep).join("").trimEnd() + "…";
  }
  const width = Math.max(40, label.getComputedTextLength() + 20);
  set(pill, { x: -width / 2, width });
  return { element, width, colour };
}

function addLink(layer, labels, from, to, count, share) {
  const element = add(layer, "g", { class: "arrow", "data-colour": from.colour });
  const thickness = 1 + 6 * share;
  const shaft = add(element, "path", { class: "shaft", "stroke-width": thickness, opacity: 0.5 + 0.5 * share });
  const head = add(element, "path", { class: "head" });
  const label = add(labels, "text", { class: "count", "data-colour": from.colour }, count.toLocaleString("en"));
  return { element, from, to, share, thickness, shaft, head, label };
}

/** Lets every node be dragged, and fades what does not touch the one being held. */
function listen(svg, nodes, links, width, height) {
  for (const node of nodes) {
    const others = links.filter((link) => link.from !== node && link.to !== node);
    const fade = (on) => others.forEach((link) => [link.element, link.label].forEach((part) => part.classList.toggle("faint", on)));
    const pointer = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    node.element.onpointerenter = () => fade(true);
    node.element.onpointerleave = () => fade(false);
    node.element.onpointerdown = (event) => {
      const [dx, dy] = [node.x - pointer(event).x, node.y - pointer(event).y];
      node.element.setPointerCapture(event.pointerId);
      node.element.onpointermove = (event) => {
        move(node, pointer(event).x + dx, pointer(event).y + dy, width, height);
        paint(nodes, links);
      };
    };
    node.element.onlostpointercapture = () => { node.element.onpointermove = null; };
  }
}

for (const graph of document.querySelectorAll(".graph")) {
  const [data, svg, menu, slider, output] = ["script", "svg", "select", "input", "output"].map((tag) => graph.querySelector(tag));
  // In a graph of names, the first `names` of `people` are those names, each with a card.
  const { people, arrows, names = 0 } = JSON.parse(data.textContent);
  const cards = graph.querySelectorAll(".name-card");
  const open = (person) => {
    cards.forEach((card, at) => { card.hidden = at !== Math.max(person, 0); });
    const [name, made, got] = people[person] ?? [];
    if (names) {
      const topics = arrows.filter(([from]) => from === person).map(([, topic, count]) => `${people[topic][0]} (${count})`);
      graph.querySelector(".picked").textContent = person < names ? "" : `${name} ki baatein: ${topics.slice(0, 8).join(", ")}`;
      return;
    }
    graph.querySelector(".picked").textContent = person < 0 ? "" : `${name}: ${made} baar quote kiya, ${got} baar quote hua.`;
  };
  const colour = (person) => names ? Number(person >= names) : person % COLOURS;
  const options = people.map(([name], person) => new Option(name, person));
  menu.append(...options.sort((a, b) => a.text.localeCompare(b.text)));
  slider.max = Math.min(people.length, MOST_PEOPLE);
  slider.value = graph.clientWidth < 500 ? 8 : 20;
  let width;

  const draw = () => {
    width = graph.clientWidth;
    const focus = Number(menu.value);
    const [shown, chosen] = choose(arrows, focus, Number(slider.value));
    svg.replaceChildren();
    const [lines, labels, pills] = [add(svg, "g"), add(svg, "g"), add(svg, "g")];
    // Two of the longest names still fit side by side.
    const room = Math.min(190, width / 2 - 32);
    const nodes = shown.map((person) => addNode(pills, people[person][0], colour(person), room));
    // A crowd gets a taller frame, never smaller names.
    const area = nodes.reduce((sum, node) => sum + 105 * (node.width + 40), 0);
    const height = Math.max(Math.min(540, 150 + 55 * shown.length), area / width);
    set(svg, { viewBox: `0 0 ${width} ${height}` });
    const node = (person) => nodes[shown.indexOf(person)];
    const heaviest = Math.max(4, chosen[0][2]);
    const links = chosen.map(([a, b, count]) => addLink(lines, labels, node(a), node(b), count, count / heaviest));
    // Coming up together has no direction.
    chosen.forEach(([a], at) => { if (a < names) links[at].head.remove(); });
    for (const person of shown) node(person).element.onpointerup = () => open(person);
    open(focus);
    settle(nodes, links, width, height);
    spread(nodes, width, height);
    route(nodes, links, height);
    paint(nodes, links);
    listen(svg, nodes, links, width, height);
    output.value = `${shown.length}/${people.length} ${names ? "naam" : "log"}`;
    if (names) return;
    const left = arrows.filter((arrow) => touches(arrow, focus) && !chosen.includes(arrow)).reduce((sum, arrow) => sum + arrow[2], 0);
    graph.querySelector(".hidden-quotes").textContent = left ? `${left.toLocaleString("en")} aur quote nahi samaye.` : "";
  };
  // Names are measured, so the font comes first.
  document.fonts.load("bold 1em Mukta").finally(draw);
  menu.onchange = slider.oninput = draw;
  // Phones also send this when their address bar slides away.
  addEventListener("resize", () => { if (graph.clientWidth && graph.clientWidth !== width) draw(); });
  // A finger on a name drags it, and anywhere else scrolls the page.
  svg.addEventListener("touchstart", (event) => { if (event.target.closest(".node")) event.preventDefault(); }, { passive: false });
}
