const byId = (id) => document.getElementById(id);
const [tags, search, documents, legend, places, more] = ["tags", "search", "document", "legend", "places", "more"].map(byId);
const [runs, topics, order, moreWaiting] = ["run", "topic", "order", "more-waiting"].map(byId);
const waiting = all("#waiting-posts > li");
const BATCH = data.places.some((place) => place.kind === "thread") ? 15 : 150;
const WAITING_BATCH = 10;

// All that the reader has chosen. The browser's history keeps it, so that Back restores it.
const START = {
  evidence: document.querySelector("[data-evidence]").dataset.evidence,
  label: null, word: "", document: 0, limit: BATCH, open: [], revealed: null,
  run: "", topic: "", order: "", waitingLimit: WAITING_BATCH,
};
let shown = { ...START, ...history.state };

function remember() {
  // A page inside a notebook may have no history of its own.
  try { history.replaceState(shown, ""); } catch {}
}

// The chosen label may go by another name in the other evidence: in a group, or as what is watched.
function chosenLabel() {
  const { labels, watched } = data.evidence[shown.evidence];
  const names = labels.map(([name]) => name);
  if (names.length === 1) return names[0];
  if (shown.label === null || names.includes(shown.label)) return shown.label;
  const members = shown.label.split("+");
  const isWatched = Object.values(data.evidence).some((each) => each.watched.includes(shown.label));
  return names.find((name) => name.split("+").some((member) => members.includes(member)))
    ?? (isWatched ? watched[0] : null) ?? null;
}

const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const swatch = (colour) => element("span", { className: "swatch", style: `background: ${colour}` });

// A place's posts, and its labels from the commonest; `chosen` are those that the filter leaves.
function tallyOf(index, wanted) {
  const { labels, tallies } = data.evidence[shown.evidence];
  const [posts, cells] = tallies[index] ?? [0, []];
  const counts = cells.map(([number, count, ...quotes]) => {
    const [label, , colour] = labels[number];
    return { number, label, colour, count, quotes: quotes.map((quote) => data.quotes[quote]) };
  });
  const chosen = counts.filter(({ label }) => wanted === null || label === wanted);
  // Four imagined posts without the label keep one post out of one from being the darkest.
  return { posts, chosen, density: chosen.length ? chosen[0].count / (posts + 4) : 0 };
}

function examples({ posts, chosen }) {
  const post = ({ text, day, url }) =>
    element("li", { className: "post" }, element("p", { dir: "auto" }, text),
      element("small", {}, day, day && url && " · ", url && element("a", { href: url }, "Open the post")));
  return element("div", { className: "examples" },
    ...chosen.flatMap(({ label, colour, count, quotes }) => [
      element("h4", {}, swatch(colour), `${label}: ${whole(count)} of ${counted(posts, "post")}`),
      element("ul", { className: "posts" }, ...quotes.map(post)),
    ]));
}

function margin({ posts, chosen }) {
  const segments = [...chosen].sort((a, b) => a.number - b.number).map(({ label, colour, count }) =>
    element("span", { title: label, style: `background: ${colour}; width: ${(100 * count) / posts}%` }));
  const lead = chosen.length ? `${chosen[0].label} ${percent(chosen[0].count / posts)}` : "";
  return element("span", { className: "margin" },
    lead && element("b", {}, lead),
    lead && element("span", { className: "track" }, ...segments),
    element("small", {}, counted(posts, "post")));
}

function row({ place, index, tally }, densest) {
  if (place.kind === "heading" && !tally.posts) return element("h3", {}, place.text);
  const name = place.url ? element("a", { href: place.url }, place.name) : place.name;
  const text = element("span", { className: "text", dir: "auto" }, element("b", {}, name), place.text);
  const looks = { className: `place ${place.kind}`, id: `place-${index}` };
  if (!tally.chosen.length) {
    return element("div", looks, element("div", { className: "row" }, text, tally.posts && margin(tally)));
  }
  const strength = Math.round(8 + (100 * tally.density) / densest).toString(16).padStart(2, "0");
  text.style = `--colour: ${tally.chosen[0].colour}; --shade: ${tally.chosen[0].colour}${strength}`;
  if (tally.chosen.length === 1 && !tally.chosen[0].quotes.length) {
    return element("div", looks, element("div", { className: "row" }, text, margin(tally)));
  }
  const details = element("details", looks, element("summary", {}, text, margin(tally)));
  details.classList.toggle("quoted", tally.chosen.some(({ quotes }) => quotes.length));
  details.addEventListener("toggle", () => {
    shown.open = [...shown.open.filter((other) => other !== index), ...(details.open ? [index] : [])];
    remember();
    if (details.children.length === 1) details.append(examples(tally));
  });
  details.open = shown.open.includes(index);
  return details;
}

function drawPlaces() {
  const [word, label] = [shown.word.trim().toLowerCase(), chosenLabel()];
  const everything = data.places.map((place, index) => ({ place, index, tally: tallyOf(index, label) }));
  const densest = Math.max(...everything.map(({ tally }) => tally.density));
  const listed = everything.filter(({ place, tally }) => {
    if (shown.document && place.document !== shown.document - 1) return false;
    // A reading keeps its unmarked paragraphs, but a list of threads only the ones asked for.
    if (place.kind === "thread" && label !== null && !tally.chosen.length) return false;
    const quoted = tally.chosen.flatMap(({ quotes }) => quotes.map(({ text }) => text));
    return [place.name, place.text, ...quoted].some((text) => text.toLowerCase().includes(word));
  });
  if (label !== null && listed.every(({ place }) => place.kind === "thread")) {
    listed.sort((a, b) => b.tally.chosen[0].count - a.tally.chosen[0].count || b.tally.density - a.tally.density);
  }
  const paragraphs = Math.min(150, listed.filter(({ place }) => place.kind !== "thread").length);
  const limit = Math.max(shown.limit, paragraphs, 1 + listed.findIndex(({ index }) => index === shown.revealed));
  places.replaceChildren(...listed.slice(0, limit).map((entry) => row(entry, densest)));
  more.hidden = listed.length <= limit;
  more.textContent = `Show more (${whole(Math.max(0, listed.length - limit))} left)`;
  legend.textContent = !listed.length ? "Nothing matches."
    : label === null ? "The colour is that of the commonest label there, and is stronger the greater its share of the posts. Each bar has the labels in the order of the buttons. Pick one to see it alone."
    : `The stronger the colour, the greater the share of the posts there that ${label === "needs-help" ? "need help" : `have ${label}`}.`;
}

function drawTags() {
  const { labels } = data.evidence[shown.evidence];
  const focused = [...tags.children].indexOf(document.activeElement);
  const chip = (label, ...content) => {
    const isPressed = label === chosenLabel();
    const onclick = () => change({ label: isPressed ? null : label });
    return element("button", { className: "chip", ariaPressed: String(isPressed), onclick }, ...content);
  };
  tags.hidden = labels.length < 2;
  tags.replaceChildren(chip(null, "All"),
    ...labels.map(([label, count, colour]) => chip(label, swatch(colour), `${label} · ${whole(count)}`)));
  tags.children[focused]?.focus();
}

function drawTopics() {
  for (const size of all(".topics .size")) size.hidden = size.dataset.run !== shown.run;
  for (const topic of all(".topics > li")) topic.hidden = !topic.querySelector(".size:not([hidden])");
}

// Posts beyond the limit are hidden on the screen only, so that all of them are printed.
function drawWaiting() {
  if (!waiting.length) return;
  const isWanted = ({ dataset }) => ["run", "topic"].every((key) => ["", dataset[key]].includes(shown[key]));
  const sorted = shown.order ? [...waiting].sort((a, b) => b.dataset.time.localeCompare(a.dataset.time)) : waiting;
  const list = byId("waiting-posts");
  if (sorted.some((post, at) => list.children[at] !== post)) sorted.forEach((post) => list.append(post));
  let count = 0;
  for (const post of sorted) {
    post.hidden = !isWanted(post);
    post.classList.toggle("later", !post.hidden && ++count > shown.waitingLimit);
  }
  byId("waiting-count").textContent = count < waiting.length ? `${whole(count)} of ${whole(waiting.length)}` : "";
  moreWaiting.hidden = count <= shown.waitingLimit;
  moreWaiting.textContent = `Show more (${whole(Math.max(0, count - shown.waitingLimit))} left)`;
}

function draw() {
  for (const part of all("[data-evidence]")) part.hidden = part.dataset.evidence !== shown.evidence;
  for (const button of all("#switch button")) button.ariaPressed = String(button.value === shown.evidence);
  for (const [menu, key] of [[runs, "run"], [topics, "topic"], [order, "order"], [search, "word"]]) {
    if (menu && menu.value !== shown[key]) menu.value = shown[key];
  }
  documents.selectedIndex = shown.document;
  drawTopics();
  drawWaiting();
  drawTags();
  drawPlaces();
}

function change(choices) {
  Object.assign(shown, choices);
  remember();
  draw();
}

function focusOn(part) {
  const target = part.querySelector(":scope > summary") ?? Object.assign(part, { tabIndex: -1 });
  target.focus({ preventScroll: true });
  return target;
}

// A link within the page is a step in the history, from which Back returns.
function follow(links, choices, target) {
  for (const link of all(links)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      try { history.pushState(shown, ""); } catch {}
      change(choices(link.dataset));
      focusOn(target(link.dataset)).scrollIntoView();
    });
  }
}

follow("a[data-topic]", ({ topic }) => ({ topic, waitingLimit: WAITING_BATCH }), () => byId("waiting"));
follow("a[data-place]", ({ place }) => {
  const [index, { watched }] = [Number(place), data.evidence[shown.evidence]];
  const label = watched.length === 1 ? watched[0] : null;
  return { word: "", document: data.places[index].document + 1, label, revealed: index, open: [...shown.open, index] };
}, ({ place }) => byId(`place-${place}`));

documents.append(...["All", ...data.documents].map((name) => element("option", {}, name || "No document")));
documents.parentElement.hidden = data.documents.length < 2;
documents.addEventListener("change", () => change({ document: documents.selectedIndex }));
search.addEventListener("input", () => change({ word: search.value }));
for (const menu of [runs, topics, order]) {
  menu?.addEventListener("change", () => change({ [menu.id]: menu.value, waitingLimit: WAITING_BATCH }));
}
more.addEventListener("click", () => {
  const last = places.children.length;
  change({ limit: last + 4 * BATCH });
  focusOn(places.children[last]);
});
moreWaiting?.addEventListener("click", () => {
  const next = document.querySelector("#waiting-posts > .later");
  change({ waitingLimit: 4 * shown.waitingLimit });
  focusOn(next);
});
for (const button of all("#switch button")) button.addEventListener("click", () => change({ evidence: button.value }));
// A plain link to a section has no state of its own, and keeps the reader's choices.
addEventListener("popstate", () => change(history.state ?? {}));
// A browser fills in its menus anew after Back, later than this script runs.
addEventListener("pageshow", draw);
change({});
