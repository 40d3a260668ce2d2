"use strict";
document.documentElement.classList.add("scripted");

const data = JSON.parse(document.getElementById("data").textContent);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const whole = (number) => number.toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

// Strings become text nodes, so that nothing in the data is ever read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// One choice holds for every section that offers it.
function showView(view) {
  for (const picker of all("[data-picker]")) {
    if (![...picker.options].some((option) => option.value === view)) continue;
    picker.value = view;
    for (const part of all("[data-view]", picker.closest("section"))) part.hidden = part.dataset.view !== view;
  }
}

// The page stays where the reader is, and the history keeps the choices for Back and Reload.
for (const picker of all("[data-picker]")) {
  picker.addEventListener("change", () => {
    const top = picker.getBoundingClientRect().top;
    showView(picker.value);
    scrollBy(0, picker.getBoundingClientRect().top - top);
    rememberViews();
  });
}
function rememberViews() {
  history.replaceState({ ...history.state, views: all("[data-picker]").map((picker) => picker.value) }, "");
}
history.state?.views?.forEach(showView);
addEventListener("hashchange", rememberViews);

addEventListener("beforeprint", () => all("details.grid").forEach((details) => (details.open = true)));

// Drawing programs garble colour fonts, so a saved figure has pictures for emoji, as in pictures.py.
function emojiToPictures(text, pictures) {
  const runs = text.textContent.split(new RegExp("(\\p{RGI_Emoji})", "v"));
  if (runs.length === 1) return;
  const canvas = element("canvas", { width: 96, height: 96 });
  const pen = canvas.getContext("2d");
  pen.font = `${text.style.fontWeight} 80px ${text.ownerSVGElement.getAttribute("font-family")}`;
  const size = parseFloat(text.style.fontSize);
  const widthOf = (run) => (pen.measureText(run).width * size) / 80;
  const make = (tag, attributes, link) => {
    const made = document.createElementNS(text.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    if (link) made.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", link);
    return made;
  };
  const group = make("g", { "aria-label": text.textContent, transform: text.getAttribute("transform") ?? "" });
  const y = Number(text.getAttribute("y"));
  let x = text.getAttribute("x") - ({ middle: 0.5, end: 1 }[text.style.textAnchor] ?? 0) * widthOf(text.textContent);
  for (const [at, run] of runs.entries()) {
    if (at % 2) {
      if (!pictures.has(run)) {
        pen.clearRect(0, 0, 96, 96);
        pen.fillText(run, 0, 76, 96);
        const image = make("image", { id: `emoji-${pictures.size}`, width: 1, height: 1 }, canvas.toDataURL());
        pictures.set(run, text.ownerSVGElement.querySelector("defs").appendChild(image));
      }
      const transform = `translate(${x} ${y - 0.95 * size}) scale(${1.2 * size})`;
      group.append(make("use", { transform }, `#${pictures.get(run).id}`));
    } else if (run.trim()) {
      const style = `${text.getAttribute("style")}; text-anchor: start`;
      group.appendChild(make("text", { x, y, style, "xml:space": "preserve" })).append(run);
    }
    x += widthOf(run);
  }
  text.replaceWith(group);
}

for (const button of all("[data-save]")) {
  button.addEventListener("click", () => {
    const drawing = button.closest("figure").querySelector(".wide svg").cloneNode(true);
    const pictures = new Map(); // each is stored once, however often it is drawn
    for (const text of all("text", drawing)) emojiToPictures(text, pictures);
    const file = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
    element("a", { href: URL.createObjectURL(file), download: button.dataset.save }).click();
  });
}
