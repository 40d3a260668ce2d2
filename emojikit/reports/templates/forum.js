const [tags, search, documents, legend, places, more] =
  ["tags", "search", "document", "legend", "places", "more"].map((id) => document.getElementById(id));
const BATCH = data.places.some((place) => place.kind === "thread") ? 15 : 150;
const shown = { evidence: null, label: null, limit: BATCH, open: new Set() };

const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const swatch = (colour) => element("span", { className: "swatch", style: `background: ${colour}` });

// A place's posts, and its labels from the commonest; `chosen` are those that the filter leaves.
function tallyOf(index) {
  const { labels, tallies } = data.evidence[shown.evidence];
  const [posts, cells] = tallies[index] ?? [0, []];
  const counts = cells.map(([number, count, ...quotes]) => {
    const [label, , colour] = labels[number];
    return { number, label, colour, count, quotes: quotes.map((quote) => data.quotes[quote]) };
  });
  const chosen = counts.filter(({ label }) => shown.label === null || label === shown.label);
  // Two imagined posts without the label keep one post out of one from being the darkest.
  return { posts, chosen, density: chosen.length ? chosen[0].count / (posts + 2) : 0 };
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
  const text = element("span", { className: "text", dir: "auto" }, element("b", {}, place.name), place.text);
  const looks = { className: `place ${place.kind}`, id: `place-${index}` };
  if (!tally.chosen.length) {
    return element("div", looks, element("div", { className: "row" }, text, tally.posts && margin(tally)));
  }
  const strength = Math.round(8 + (100 * tally.density) / densest).toString(16).padStart(2, "0");
  text.style = `--colour: ${tally.chosen[0].colour}; --shade: ${tally.chosen[0].colour}${strength}`;
  const details = element("details", looks, element("summary", {}, text, margin(tally)));
  details.addEventListener("toggle", () => {
    shown.open[details.open ? "add" : "delete"](index);
    if (details.children.length === 1) details.append(examples(tally));
  });
  details.open = shown.open.has(index);
  return details;
}

function drawPlaces() {
  const word = search.value.trim().toLowerCase();
  const everything = data.places.map((place, index) => ({ place, index, tally: tallyOf(index) }));
  const densest = Math.max(...everything.map(({ tally }) => tally.density));
  const listed = everything.filter(({ place, tally }) => {
    if (documents.selectedIndex && place.document !== documents.selectedIndex - 1) return false;
    // A reading keeps its unmarked paragraphs, but a list of threads only the ones asked for.
    if (place.kind === "thread" && shown.label !== null && !tally.chosen.length) return false;
    const quoted = tally.chosen.flatMap(({ quotes }) => quotes.map(({ text }) => text));
    return [place.name, place.text, ...quoted].some((text) => text.toLowerCase().includes(word));
  });
  if (shown.label !== null && listed.every(({ place }) => place.kind === "thread")) {
    listed.sort((a, b) => b.tally.density - a.tally.density);
  }
  shown.limit = Math.max(shown.limit, 1 + listed.findIndex(({ index }) => index === shown.revealed));
  places.replaceChildren(...listed.slice(0, shown.limit).map((entry) => row(entry, densest)));
  more.hidden = listed.length <= shown.limit;
  more.textContent = `Show more (${whole(Math.max(0, listed.length - shown.limit))} left)`;
  legend.textContent = !listed.length ? "Nothing matches."
    : shown.label === null ? "The colour is that of the commonest label there, and is stronger the greater its share of the posts. Each bar has the labels in the order of the buttons. Pick one to see it alone."
    : `The stronger the colour, the greater the share of ${shown.label} among the posts there.`;
}

function drawTags() {
  const { labels } = data.evidence[shown.evidence];
  if (!labels.some(([label]) => label === shown.label)) shown.label = null;
  tags.hidden = labels.length < 2;
  if (labels.length === 1) [[shown.label]] = labels;
  const chip = (label, ...content) => {
    const button = element("button", { className: "chip", ariaPressed: String(label === shown.label) }, ...content);
    button.addEventListener("click", () => {
      shown.label = label === shown.label ? null : label;
      const pressed = shown.label === null ? tags.firstChild : button;
      for (const other of tags.children) other.ariaPressed = String(other === pressed);
      drawPlaces();
    });
    return button;
  };
  tags.replaceChildren(chip(null, "All"),
    ...labels.map(([label, count, colour]) => chip(label, swatch(colour), `${label} · ${whole(count)}`)));
}

function showEvidence(id) {
  const { headline } = document.querySelector(`[data-evidence="${id}"]`).dataset;
  if (shown.evidence !== null) document.querySelector("h1").textContent = headline;
  shown.evidence = id;
  for (const part of all("[data-evidence]")) part.hidden = part.dataset.evidence !== id;
  for (const button of all("#switch button")) button.ariaPressed = String(button.value === id);
  drawTags();
  drawPlaces();
}

// From the ranking to the passage itself, with the posts that put it there.
function reveal(index) {
  search.value = "";
  documents.selectedIndex = data.places[index].document + 1;
  shown.label = data.evidence[shown.evidence].watched;
  shown.revealed = index;
  shown.open.add(index);
  showEvidence(shown.evidence);
  const summary = document.querySelector(`#place-${index} summary`);
  summary.focus({ preventScroll: true });
  summary.scrollIntoView();
}

documents.append(...["All", ...data.documents].map((name) => element("option", {}, name || "No document")));
documents.parentElement.hidden = data.documents.length < 2;
documents.addEventListener("change", drawPlaces);
search.addEventListener("input", drawPlaces);
more.addEventListener("click", () => {
  const last = places.children.length;
  shown.limit += 4 * BATCH;
  drawPlaces();
  places.children[last].querySelector("summary")?.focus();
});
for (const button of all("#switch button")) button.addEventListener("click", () => showEvidence(button.value));
for (const link of all("[data-place]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    reveal(Number(link.dataset.place));
  });
}
showEvidence(document.querySelector("[data-evidence]").dataset.evidence);
