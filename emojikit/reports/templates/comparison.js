const search = document.getElementById("search");
const matches = document.getElementById("matches");
const MOST_MATCHES = 12;

// ❤ finds ❤️, 👍🏽 finds 👍, and :red_heart: finds "red heart".
const plain = (text) =>
  text.toLowerCase().replace(/[\ufe0f\u{1f3fb}-\u{1f3ff}]/gu, "").replace(/[\s:_-]+/g, " ").trim();

function find(typed) {
  const query = plain(typed);
  if (!query) return data.emoji;
  const exact = data.emoji.filter((entry) => entry.emoji === typed.trim());
  const same = data.emoji.filter((entry) => [entry.emoji, entry.name].map(plain).includes(query));
  const words = query.split(" ");
  const named = data.emoji.filter((entry) => words.every((word) => plain(entry.name).includes(word)));
  return [...new Set([...exact, ...same, ...named])];
}

function verdict({ emoji, name, tested, differs, newSince }) {
  const subject = `${emoji} (${name})`;
  if (!tested && newSince.length) return `${subject} is new since ${[...new Set(newSince)].join(" and ")}.`;
  if (!tested) return `${subject} could not be tested for a difference in meaning.`;
  if (!differs.length) return `${subject} was not found to differ in meaning.`;
  if (differs.length <= 3) return `${subject} differs in meaning between ${differs.join(", and between ")}.`;
  return `${subject} differs in meaning in ${differs.length} of the ${tested} pairs tested.`;
}

function corpusRow(entry, corpus, index) {
  const row = element("div", { className: "profile" });
  const name = element("div", {}, element("b", {}, corpus));
  const found = entry.corpora.find(([place]) => place === index);
  if (!found) {
    const why = entry.newSince.includes(corpus) ? "Released after its last post" : `Used fewer than ${data.fewest} times`;
    row.append(name, element("div", { className: "rare" }, why));
    return row;
  }
  const [, count, share, categories, words, emoji] = found;
  if (count !== null) {
    name.append(element("small", {}, `${(100 * share).toPrecision(2) * 1}% of emoji`));
    name.append(element("small", {}, counted(count, "use")));
  }
  const cell = (title, text) => element("div", {}, element("small", {}, title), text || "–");
  row.append(
    name,
    cell("Categories", categories.join(", ")),
    cell("Nearest words", words.join(", ")),
    cell("Nearest emoji", emoji.join(" ")),
  );
  return row;
}

function showProfile(entry) {
  for (const chip of all("button", matches)) chip.ariaPressed = String(chip.textContent === entry?.emoji);
  const nothing = `No corpus uses such an emoji ${data.fewest} times.`;
  document.getElementById("profile").replaceChildren(
    element("p", { className: "finding" }, entry ? verdict(entry) : nothing),
    ...(entry ? data.corpora.map((corpus, index) => corpusRow(entry, corpus, index)) : []),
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
