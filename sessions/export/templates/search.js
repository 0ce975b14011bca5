const { states, rounds, subtrees } = search;
const byId = (id) => document.getElementById(id);

// Text only ever enters the page through append, which makes no markup of it.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(document.querySelector("#trees svg").namespaceURI, tag), attributes, children);

// Derivations

// A state's heir is the child whose line stays in the beam longest. Children come after their parents.
for (const state of states) {
  state.parent = states[state.parent];
  state.lasts = state.cut ? -1 : state.round;
}
for (const state of states.toReversed()) {
  const parent = state.parent;
  if (parent && (!parent.heir || state.lasts >= parent.heir.lasts)) {
    parent.heir = state;
    parent.lasts = Math.max(parent.lasts, state.lasts);
  }
}
for (const round of rounds) round.states = round.states.map((index) => states[index]);
const winner = states.filter((state) => state.winning);
const gold = states.filter((state) => state.gold);

function pathThrough(state) {
  if (state.winning) return winner;
  if (state.gold) return gold;
  const path = [];
  for (let at = state; at; at = at.parent) path.unshift(at);
  for (let at = state.heir; at; at = at.heir) path.push(at);
  return path;
}

// ranked returns the state, or the last before it that has a place in a round.
const ranked = (state) => (state.rank ? state : ranked(state.parent));
const arrival = (path, round) => path.find((state) => state.round >= round) ?? path.at(-1);

let path = winner;
let current = winner[0];
let playing = null;

function show(state, along = path === gold && state.gold ? gold : pathThrough(state)) {
  [current, path] = [state, along];
  showHeader();
  showStack();
  showBeam();
  showCursor();
  showFeatures();
  showReadings();
}

// following returns the next state. Where the beam dropped a derivation, that is the winner's.
function following() {
  const deadEnd = path !== gold && current.round < rounds.length - 1;
  return path[current.step + 1] ?? (deadEnd ? arrival(winner, current.round + 1) : null);
}

function forward() {
  const next = following();
  if (next) show(next, path[next.step] === next ? path : winner);
}
const back = () => show(current.parent ?? current);
const goToWord = (read) => show(path.find((state) => state.next >= read) ?? path.at(-1), path);
const follow = (other) => other.length && show(arrival(other, current.round), other);

function select(offset) {
  const listed = rounds[current.round].states;
  show(listed[listed.indexOf(ranked(current)) + offset] ?? current);
}

function togglePlay() {
  if (!playing && !following()) show(path[0]);
  playing = playing ? clearInterval(playing) : setInterval(() => (following() ? forward() : togglePlay()), 800);
  byId("play").textContent = playing ? "Pause" : "Play";
}

// The sentence, the controls and the queue

function showHeader() {
  [...byId("sentence").children].forEach((word, i) => (word.className = i < current.next ? "read" : i === current.next ? "next" : ""));
  [...byId("queue").children].forEach((row, i) => (row.hidden = i < current.next));
  Object.assign(byId("slider"), { max: path.length - 1, value: current.step });
  byId("step").textContent = "step " + current.step + " of " + (path.length - 1);
  const dropped = current === path.at(-1) && following() ? " The beam keeps nothing that follows from it." : "";
  byId("description").textContent = current.description + (current.cut ? " This is gold, which the beam has cut." : dropped);
  byId("note").textContent = search.notes[current.step] ? "✎ " + search.notes[current.step] : "";
  byId("back").disabled = !current.parent;
  byId("forward").disabled = !following();
  byId("winner").setAttribute("aria-pressed", path === winner);
  byId("gold").setAttribute("aria-pressed", path === gold);
}

// The stack

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "bold 15px Helvetica, Arial, sans-serif";
const level = 42;

// measure gives a subtree a width, a height, and the offset of its label, which stands midway over its children's.
function measure(index) {
  const node = subtrees[index];
  if (node.width) return node;
  node.text = node.label + (node.head ? "°" : "");
  node.below = (node.children ?? []).map(measure);
  const half = Math.max(ruler.measureText(node.text).width, ruler.measureText(node.word ?? "").width) / 2 + 7;
  const last = node.below.at(-1);
  const width = node.below.reduce((sum, child) => sum + child.width, 0);
  const middle = last ? (node.below[0].stem + width - last.width + last.stem) / 2 : 0;
  node.indent = Math.max(0, half - middle);
  node.stem = middle + node.indent;
  node.width = Math.max(node.indent + width, node.stem + half);
  node.height = Math.max(32, ...node.below.map((child) => child.height + level));
  return node;
}

function paint(node, left, y, into) {
  const x = left + node.stem;
  const fresh = node.fresh ? " fresh" : "";
  into.push(svg("text", { x, y, class: (node.word ? "tag" : node.partial ? "partial" : "") + fresh }, node.text));
  if (node.word) into.push(svg("text", { x, y: y + 19, class: "word" + fresh }, node.word));
  left += node.indent;
  for (const child of node.below) {
    into.push(svg("path", { class: fresh, d: ["M", x, y + 6, "L", left + child.stem, y + level - 15].join(" ") }));
    paint(child, left, y + level, into);
    left += child.width;
  }
}

function showStack() {
  const pane = byId("stack");
  if (!current.stack.length) return pane.replaceChildren(html("p", { class: "faint" }, "Empty. The parser builds its phrases here, one action at a time."));
  const items = current.stack.map(measure);
  const [top, inset, gap] = [44, 6, 6];
  const height = top + Math.max(...items.map((item) => item.height)) + inset;
  const shapes = [];
  let width = 0;
  items.forEach((item, i) => {
    shapes.push(svg("rect", { x: width, y: 0, width: item.width + 2 * inset, height: top + item.height, rx: 8 }));
    shapes.push(svg("text", { x: width + inset + item.stem, y: 18, class: "slot" }, (i === 0 && current.deeper ? "… " : "") + "s" + (items.length - 1 - i)));
    paint(item, width + inset, top, shapes);
    width += item.width + 2 * inset + gap;
  });
  // A large stack shrinks while it stays legible, and then scrolls, with its top in view.
  const scale = Math.max(0.6, Math.min(1.15, (pane.offsetWidth - 1) / width, (pane.offsetHeight - 1) / height));
  pane.replaceChildren(svg("svg", { width: width * scale, height: height * scale, viewBox: [0, 0, width, height].join(" ") }, shapes));
  const topStem = width - gap - inset - items.at(-1).width + items.at(-1).stem;
  pane.scrollLeft = topStem * scale - pane.offsetWidth / 2;
}

// The beam

const number = (text, kind = "") => html("td", { class: "number " + kind }, text);
const decimals = (score) => (Math.round(score * 100) / 100 || 0).toFixed(2).replace("-", "−");

function beamRow(state) {
  const from = state.parent && ranked(state.parent);
  const actions = [];
  for (let at = state; from && at !== from; at = at.parent) actions.unshift(at.action);
  const row = html("tr", { class: state === ranked(current) ? "selected" : "" },
    number(state.rank, "faint"),
    html("td", {}, html("i", { class: "gold" }, state.gold ? "★" : ""), html("i", { class: "winning" }, state.winning ? "●" : "")),
    html("td", { class: "action", title: actions.join(" ") }, html("i", { class: "cut" }, state.cut ? "cut " : ""), actions.join(" ") || "(start)"),
    number(decimals(state.score), "score"),
    search.parts.length > 1 ? state.parts.map((part) => number(decimals(part), "part")) : [],
    number(from && !from.cut ? from.rank : "", "faint"));
  row.onclick = () => show(state);
  return row;
}

function showBeam() {
  const round = rounds[current.round];
  const kept = round.states.filter((state) => !state.cut).length;
  byId("round").textContent = "at " + round.name + " · " + kept + " kept" + (round.pruned ? " · " + round.pruned.toLocaleString("en") + " cut" : "");
  byId("beam").replaceChildren(...round.states.map(beamRow));
  const row = byId("beam").querySelector(".selected");
  const pane = byId("beam").closest(".scrolls");
  pane.scrollTop = Math.max(0, row.offsetTop + row.offsetHeight - pane.clientHeight);
}

// The features and the linearizations

const notKept = "This page does not have them for this hypothesis. The debugger does.";
const remark = (text) => html("p", { class: "faint" }, text);
const signed = (score) => (score > 0 ? "+" : "") + decimals(score);

// A state has the weights of the action that led to it, so those of the next action are in the next state.
function showFeatures() {
  const next = path[current.step + 1];
  const details = next?.details;
  byId("weighed").textContent = next ? "next, " + next.action + (details?.versus ? " against " + details.versus : "") : "";
  if (!details?.weights) return byId("features").replaceChildren(remark(!next ? "No action follows." : details ? "None here." : notKept));
  const heaviest = Math.max(0.01, ...details.weights.map(({ delta }) => Math.abs(delta)));
  const rows = details.weights.map(({ fact, delta }) => {
    const { template, value, meaning } = search.features[fact];
    const bar = html("i", { class: "bar " + (delta < 0 ? "against" : "for"), style: "width: " + (50 * Math.abs(delta)) / heaviest + "%" });
    return html("tr", {}, html("td", { class: "template" }, template), html("td", { class: "value" }, value),
      number(signed(delta), "weight"), html("td", { class: "bars" }, bar), html("td", { class: "action faint", title: meaning }, meaning));
  });
  const total = html("tr", { class: "faint" }, html("td", { colspan: 2 }, "all " + details.count + " together"), number(signed(details.sum), "sum"));
  byId("features").replaceChildren(html("table", {}, rows, details.sum === null ? [] : total));
}

function readingRow(reading, index) {
  const tokens = [];
  for (let at = current; at.parent && at.details && tokens.length < 12; at = at.parent) {
    const { token, logprob } = at.details.readings[index].last;
    const weight = html("i", { class: logprob < -Math.LN2 ? "cut" : "faint" }, token ? " " + decimals(logprob) : "");
    tokens.push(html("span", { class: "token" }, token || "■", weight));
  }
  const likely = (reading.next ?? []).filter(({ logprob }, i) => i === 0 || (i < 3 && Math.exp(logprob) >= 0.005));
  const next = likely.map(({ token, logprob }) => token + " " + Math.round(100 * Math.exp(logprob)) + "%");
  return html("tr", {}, html("td", { class: "name" }, reading.name), html("td", { class: "faint" }, "λ " + Number(reading.lambda.toPrecision(3))),
    number(decimals(reading.sum), "sum"), html("td", { class: "action" }, html("div", { class: "tokens" }, tokens)),
    html("td", { class: "next", title: next.join(", ") }, next.join(", ")));
}

function showReadings() {
  const readings = current.details?.readings;
  if (!readings) return byId("readings").replaceChildren(remark(current.details ? "This parser uses no network." : notKept));
  const titles = html("tr", {}, ["", "", "sum", "latest tokens", "likeliest next"].map((title, i) => html("th", { class: i === 2 || i === 3 ? "number" : "" }, title)));
  byId("readings").replaceChildren(html("table", {}, titles, readings.map(readingRow)));
}

// The lattice

const widest = Math.max(...rounds.map((round) => round.states.filter((state) => !state.cut).length));
const rowHeight = Math.max(6, Math.min(18, 150 / widest));
let columnWidth, band, followed, ring;
const xOf = (state) => 44 + state.round * columnWidth;
const yOf = (state) => 28 + (state.cut ? widest + 0.6 : state.rank - 1) * rowHeight;

// links returns the curves that lead to states, each from its place in the round before.
const links = (some) => some.filter((state) => state.rank && state.parent).map((state) => {
  const from = ranked(state.parent);
  const middle = xOf(state) - columnWidth / 2;
  return ["M", xOf(from), yOf(from), "C", middle, yOf(from), middle, yOf(state), xOf(state), yOf(state)].join(" ");
}).join(" ");

function showLattice() {
  columnWidth = Math.max(rounds.length > 100 ? 28 : 22, (byId("lattice").offsetWidth - 62) / (rounds.length - 1));
  const kept = states.filter((state) => state.rank && !state.cut);
  const lost = gold.find((state) => state.cut);
  const height = yOf({ cut: true }) + (lost ? 12 : 0);
  const label = (x, y, text, kind = "") => svg("text", { x, y: y + 4, class: kind }, text);
  const picture = svg("svg", { width: xOf(winner.at(-1)) + 16, height },
    band = svg("rect", { y: 0, width: 22, height, rx: 6 }),
    rounds.map((_, round) => label(xOf({ round }), 10, round < rounds.length - 1 || search.unit === "step" ? round : "end")),
    [...new Set([1, Math.ceil(widest / 2), widest])].map((rank) => label(12, yOf({ rank }), rank)),
    lost ? label(12, yOf(lost), "cut") : [],
    svg("path", { class: "links", d: links(kept) }),
    svg("path", { class: "dots", d: kept.map((state) => ["M", xOf(state), yOf(state), "h 0"].join(" ")).join(" ") }),
    followed = svg("path", { class: "followed" }),
    svg("path", { class: "winning", d: links(winner) }),
    svg("path", { class: "gold", d: links(gold.filter((state) => !state.cut && !state.winning)) }),
    svg("path", { class: "gold off", d: links(gold.filter((state) => state.cut)) }),
    gold.filter((state) => state.rank && !state.cut).map((state) => label(xOf(state), yOf(state), "★", "gold")),
    lost ? label(xOf(lost), yOf(lost) + 1, "×", "cut") : [],
    ring = svg("circle", { r: 8 }));
  picture.onclick = (event) => {
    const frame = picture.getBoundingClientRect();
    const distance = (state) => Math.hypot(frame.left + xOf(state) - event.clientX, frame.top + yOf(state) - event.clientY);
    show(states.filter((state) => state.rank).reduce((best, state) => (distance(state) < distance(best) ? state : best)));
  };
  byId("lattice").replaceChildren(picture);
}

function showCursor() {
  const at = ranked(current);
  fill(ring, { cx: xOf(at), cy: yOf(at) }, []);
  fill(band, { x: xOf(at) - 11 }, []);
  fill(followed, { d: path === gold ? "" : links(path) }, []);
  byId("lattice").scrollLeft = xOf(at) - byId("lattice").offsetWidth / 2;
}

// Keys and clicks

const keys = {
  ArrowRight: forward, l: forward, ArrowLeft: back, h: back,
  ArrowDown: () => select(1), j: () => select(1), ArrowUp: () => select(-1), k: () => select(-1),
  "]": () => goToWord(current.next + 1),
  "[": () => goToWord(current.next - (current.parent?.next === current.next ? 0 : 1)),
  Home: () => show(path[0]), End: () => show(path.at(-1), path), g: () => keys.Home(), G: () => keys.End(),
  " ": togglePlay, w: () => follow(winner), o: () => follow(path === gold ? winner : gold),
};
document.onkeydown = (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
};
byId("back").onclick = back;
byId("forward").onclick = forward;
byId("play").onclick = togglePlay;
byId("winner").onclick = () => follow(winner);
byId("gold").onclick = () => follow(gold);
byId("slider").oninput = (event) => show(path[event.target.value], path);
[...byId("sentence").children].forEach((word, i) => (word.onclick = () => goToWord(i + 1)));
byId("sentence").classList.toggle("long", byId("sentence").children.length > 20);
const finished = document.querySelector("#trees svg");
finished.style.minWidth = finished.getAttribute("width") * 0.6 + "px";

// A link that ends in #6 opens at step 6.
function start() {
  showLattice();
  show(winner[Number(location.hash.slice(1))] ?? winner[0], winner);
}
window.onhashchange = start;
window.onresize = () => {
  showLattice();
  show(current, path);
};
start();
