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

// One choice holds for every section that offers it, and the page stays where the reader is.
for (const picker of all("[data-picker]")) {
  picker.addEventListener("change", () => {
    const top = picker.getBoundingClientRect().top;
    for (const other of all("[data-picker]")) {
      const figures = all("figure", other.closest("section"));
      if (!figures.some((figure) => figure.dataset.view === picker.value)) continue;
      other.value = picker.value;
      for (const figure of figures) figure.hidden = figure.dataset.view !== picker.value;
    }
    scrollBy(0, picker.getBoundingClientRect().top - top);
  });
}

// Drawing programs garble colour fonts, so a saved figure has pictures for emoji, as in pictures.py.
function emojiToPictures(text) {
  const runs = text.textContent.split(new RegExp("(\\p{RGI_Emoji})", "v"));
  if (runs.length === 1) return;
  const canvas = element("canvas", { width: 150, height: 150 });
  const pen = canvas.getContext("2d");
  pen.font = `${text.style.fontWeight} 125px ${text.ownerSVGElement.getAttribute("font-family")}`;
  const size = parseFloat(text.style.fontSize);
  const widthOf = (run) => (pen.measureText(run).width * size) / 125;
  const make = (tag, attributes) => {
    const made = document.createElementNS(text.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const group = make("g", { "aria-label": text.textContent, transform: text.getAttribute("transform") ?? "" });
  const y = Number(text.getAttribute("y"));
  let x = text.getAttribute("x") - ({ middle: 0.5, end: 1 }[text.style.textAnchor] ?? 0) * widthOf(text.textContent);
  for (const [at, run] of runs.entries()) {
    if (at % 2) {
      pen.clearRect(0, 0, 150, 150);
      pen.fillText(run, 0, 119, 150);
      const image = make("image", { x, y: y - 0.95 * size, width: 1.2 * size, height: 1.2 * size });
      image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
      group.append(image);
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
    all("text", drawing).forEach(emojiToPictures);
    const file = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
    element("a", { href: URL.createObjectURL(file), download: button.dataset.save }).click();
  });
}
