"use strict";
// The entries come after this script, since an export only ever adds to the end of the page.
addEventListener("DOMContentLoaded", () => {
  const [filter, order, total] = ["filter", "order", "total"].map(id => document.getElementById(id));
  const folded = words => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const entries = [...document.querySelectorAll("body > a")].map((link, place) => ({
    link, place,
    id: link.querySelector("b").textContent,
    words: Number(link.querySelector("small").dataset.words ?? 0),
    text: folded(link.textContent),
  }));
  const collator = new Intl.Collator("en", {numeric: true});
  const orders = {
    input: (a, b) => a.place - b.place,
    id: (a, b) => collator.compare(a.id, b.id),
    length: (a, b) => b.words - a.words,
  };

  function show() {
    const wanted = folded(filter.value.trim());
    entries.forEach(entry => { entry.link.hidden = !entry.text.includes(wanted); });
    const shown = entries.filter(entry => !entry.link.hidden).length.toLocaleString("en");
    const all = `${entries.length.toLocaleString("en")} document${entries.length === 1 ? "" : "s"}`;
    total.textContent = wanted ? `${shown} of ${all}` : all;
  }

  filter.addEventListener("input", show);
  order.addEventListener("change", () => entries.sort(orders[order.value]).forEach(entry => document.body.append(entry.link)));
  show();
});
