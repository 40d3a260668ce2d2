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

for (const button of all("[data-save]")) {
  button.addEventListener("click", () => {
    const drawing = button.closest("figure").querySelector(".wide svg");
    const file = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
    element("a", { href: URL.createObjectURL(file), download: button.dataset.save }).click();
  });
}
