const search = document.getElementById("search");
const matches = document.getElementById("matches");
const MOST_MATCHES = 12;

// ❤ finds ❤️, 👍🏽 finds 👍, and :red_heart: finds "red heart".
const plain = (text) =>
  text.toLowerCase().replace(/[\ufe0f\u{1f3fb}-\u{1f3ff}]/gu, "").replace(/[\s:_-]+/g, " ").trim();

// Each emoji in what was typed is a match, so 💀💀 finds 💀.
function find(typed) {
  const query = plain(typed);
  if (!query) return data.emoji;
  const pieces = [...new Intl.Segmenter().segment(typed)].map(({ segment }) => segment);
  const exact = pieces.flatMap((piece) => data.emoji.filter((entry) => entry.emoji === piece));
  const alike = pieces.flatMap((piece) => data.emoji.filter((entry) => plain(entry.emoji) === plain(piece)));
  const same = data.emoji.filter((entry) => plain(entry.name) === query);
  const words = query.split(" ");
  const named = data.emoji.filter((entry) => words.every((word) => plain(entry.name).includes(word)));
  return [...new Set([...exact, ...alike, ...same, ...named])];
}

function verdict({ emoji, name, tested, differs, newSince }) {
  const subject = `${emoji} (${name})`;
  if (!tested && newSince.length) return `${subject} is new since ${newSince.join(" and ")}.`;
  if (!tested) return `${subject} was not tested for a difference in meaning.`;
  if (!differs.length) return `${subject} was not found to differ in meaning.`;
  if (tested === 1) return `${subject} differs in meaning between ${differs[0]}.`;
  return `${subject} differs in meaning in ${differs.length} of the ${tested} pairs tested: ${differs.join("; ")}.`;
}

function line({ title, remarks, cells }) {
  const small = (words) => element("small", {}, words);
  return element(
    "div",
    { className: "profile" },
    element("div", {}, element("b", {}, title), ...remarks.map(small)),
    ...cells.map(([name, text]) => element("div", {}, small(name), text || "–")),
  );
}

function corpusLine(entry, title) {
  const why = entry.newSince.includes(title) ? "released after its last post" : "rare or absent";
  return line(Object.hasOwn(entry.corpora, title) ? entry.corpora[title] : { title, remarks: [why], cells: [] });
}

function showProfile(entry) {
  for (const chip of all("button", matches)) chip.ariaPressed = String(chip.textContent === entry?.emoji);
  document.getElementById("profile").replaceChildren(
    element("p", { className: "finding" }, entry ? verdict(entry) : "No group uses such an emoji often enough."),
    ...(entry ? [...entry.pairs.map(line), ...data.corpora.map((corpus) => corpusLine(entry, corpus))] : []),
  );
}

function showMatches(found) {
  matches.replaceChildren(
    ...found.slice(0, MOST_MATCHES).map((entry) => {
      const looks = { className: "chip", title: entry.name, ariaLabel: entry.name };
      return element("button", { ...looks, onclick: () => showProfile(entry) }, entry.emoji);
    }),
  );
  showProfile(found[0]);
}

search.addEventListener("input", () => showMatches(find(search.value)));
showMatches([...new Set([...find(data.first ?? "").slice(0, 1), ...data.emoji])]);

document.getElementById("copy").addEventListener("click", async ({ target }) => {
  const paragraph = document.getElementById("methods-text");
  getSelection().selectAllChildren(paragraph);
  try {
    await navigator.clipboard.writeText(paragraph.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: now copy it";
  }
});
