"use strict";
// Entities are known by their rank, most mentioned first. A mention's data-e is its entity's rank.
const ROWS_AT_A_TIME = 200;
const byId = id => document.getElementById(id);
const entities = JSON.parse(byId("entity-data").textContent);
const [text, list, filter, strip] = ["text", "entities", "filter", "strip"].map(byId);
const highlight = document.head.appendChild(document.createElement("style"));

const allMentions = text.querySelectorAll(".m:not(.rest)");
entities.forEach((entity, rank) => Object.assign(entity, {rank, places: []}));
allMentions.forEach((mention, place) => entities[mention.dataset.e].places.push(place));
entities.forEach(entity => { entity.colour = allMentions[entity.places[0]].className.replace("m ", ""); });

let followed = null;
let position = 0;
let rowsShown = ROWS_AT_A_TIME;

const number = value => value.toLocaleString("en");
const folded = words => words.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase()
  .replace(/\bdoctor\b/g, "dr").replace(/\bmister\b/g, "mr").replace(/[\s._]+/g, " ").trim();
const bare = words => words.replace(/^the /, "");
const isCharacter = entity => entity.aliases !== undefined;
const listed = [...entities.filter(isCharacter), ...entities.filter(entity => !isCharacter(entity))];
const paragraphs = [...text.querySelectorAll("p")];
const current = () => followed && allMentions[followed.places[position]];

function element(tag, content) {
  return Object.assign(document.createElement(tag), {textContent: content});
}

/** The ways in which an entity is mentioned, the most frequent first. */
function formsOf(entity) {
  if (!entity.forms) {
    const counts = new Map();
    for (const place of entity.places) {
      const form = allMentions[place].textContent;
      const key = form.toLowerCase();
      const seen = counts.get(key) ?? {form, count: 0};
      counts.set(key, {form: form === key ? form : seen.form, count: seen.count + 1});
    }
    entity.forms = [...counts.values()].sort((a, b) => b.count - a.count).map(seen => seen.form);
  }
  return entity.forms;
}

function rowOf(entity) {
  const row = Object.assign(document.createElement("button"), {className: entity.colour, title: entity.name});
  row.dataset.e = entity.rank;
  row.append(element("bdi", entity.name), element("small", entity.type), element("data", number(entity.count)));
  if (isCharacter(entity)) {
    const speeches = entity.speeches > 0 && `${number(entity.speeches)} speech${entity.speeches === 1 ? "" : "es"}`;
    const about = [entity.narrates && "narrator", speeches, ...entity.aliases].filter(Boolean).join(" · ");
    if (about) row.append(Object.assign(element("i", about), {dir: "auto", title: about}));
  }
  return row;
}

const wanted = () => folded(filter.value);

/** 0 if the words are its name, 1 if they are whole words of a mention, 2 if part of one, and 3 if in none. */
function fit(entity, words) {
  entity.foldedForms ??= ` ${[entity.name, ...formsOf(entity)].map(folded).join(" \n ")} `;
  if ([entity.name, ...entity.aliases ?? []].some(name => bare(folded(name)) === bare(words))) return 0;
  return entity.foldedForms.includes(` ${bare(words)} `) ? 1 : entity.foldedForms.includes(words) ? 2 : 3;
}

/** The first of its mentions that has the words searched for. */
function placeOfSearch(entity) {
  const words = bare(wanted());
  return Math.max(0, entity.places.findIndex(place => folded(allMentions[place].textContent).includes(words)));
}

/** Lists the cast and then the rest; or what matches the filter, the best fits first and then by size. */
function showList() {
  const words = wanted();
  const fits = words ? entities.map(entity => fit(entity, words)) : [];
  const found = words ? [0, 1, 2].flatMap(level => entities.filter(entity => fits[entity.rank] === level)) : listed;
  list.replaceChildren(...found.slice(0, rowsShown).map(rowOf));
  byId("more").hidden = found.length <= rowsShown;
  byId("more").textContent = `Show more (${number(found.length - rowsShown)} left)`;
  markList();
}

/** The list is one stop for the Tab key, and the arrows move within it. */
function markList() {
  const chosen = followed && list.querySelector(`[data-e="${followed.rank}"]`);
  for (const row of list.children) {
    row.setAttribute("aria-pressed", row === chosen);
    row.tabIndex = row === (chosen ?? list.firstChild) ? 0 : -1;
  }
  chosen?.scrollIntoView({block: "nearest"});
}

function drawStrip() {
  if (!followed) return;
  const width = strip.width = strip.clientWidth * devicePixelRatio;
  const height = strip.height = strip.clientHeight * devicePixelRatio;
  const pen = strip.getContext("2d");
  const tick = (place, thickness) =>
    pen.fillRect(Math.round((place + 0.5) / allMentions.length * width - thickness / 2), 0, thickness, height);
  pen.fillStyle = getComputedStyle(strip).color;
  pen.globalAlpha = followed.count > width / 2 ? 0.3 : 0.8;
  followed.places.forEach(place => tick(place, (followed.count > width / 8 ? 1 : 2) * devicePixelRatio));
  pen.fillStyle = getComputedStyle(text).color;
  pen.globalAlpha = 1;
  tick(followed.places[position], 4 * devicePixelRatio);
}

function inView(mention) {
  const box = mention.getBoundingClientRect();
  const view = text.getBoundingClientRect();
  return box.top >= view.top && box.bottom <= view.bottom;
}

/** Scrolls again after the sections nearby are laid out, since their heights were estimates. */
function reveal(mention, framesLeft = 3) {
  if (mention !== current()) return;
  if (!inView(mention)) mention.scrollIntoView({block: "center"});
  if (framesLeft > 0) requestAnimationFrame(() => reveal(mention, framesLeft - 1));
}

/** Follows an entity, or none, from one of its mentions. Positions wrap around. */
function follow(entity, at = 0, scroll = true) {
  current()?.classList.remove("current");
  const changed = entity !== followed;
  followed = entity;
  if (changed) showFollowed();
  if (entity) {
    position = (at % entity.count + entity.count) % entity.count;
    current().classList.add("current");
    byId("position").textContent = `${number(position + 1)} of ${number(entity.count)}`;
    if (scroll) reveal(current());
    drawStrip();
  }
  rememberInAddress();
}

function showFollowed() {
  text.classList.toggle("following", followed !== null);
  byId("hint").hidden = followed !== null;
  byId("following").hidden = followed === null;
  highlight.textContent = followed === null ? "" : `.following .m[data-e="${followed.rank}"] {
    background: hsl(var(--hue) 90% var(--strong)); border-bottom-color: hsl(var(--hue) 65% var(--line)); }`;
  if (followed) {
    byId("following").className = followed.colour;
    byId("name").textContent = followed.name;
    byId("forms").textContent = formsOf(followed).filter(form => form !== followed.name).slice(0, 12).join(" · ");
  }
  markList();
}

// Browsers limit how often the address may change, and a held key repeats faster than that.
let addressTimer;
function rememberInAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const address = followed ? `#${followed.id}:${position + 1}` : "#";
    history.replaceState({paragraph: topParagraph()}, "", address);
  }, 300);
}

function topParagraph() {
  const {top} = text.getBoundingClientRect();
  const section = [...text.children].find(candidate => candidate.getBoundingClientRect().bottom > top);
  return paragraphs.indexOf([...section?.children ?? []].find(paragraph => paragraph.getBoundingClientRect().bottom > top + 1));
}

function scrollToTop(target, framesLeft = 3) {
  target.scrollIntoView({block: "start"});
  if (framesLeft > 0) requestAnimationFrame(() => scrollToTop(target, framesLeft - 1));
}

function fold(open) {
  document.body.classList.toggle("unfolded", open);
  byId("fold").setAttribute("aria-expanded", open);
}

function followAddress() {
  const [, id, at] = location.hash.match(/^#(\d+)(?::(\d{1,9}))?$/) ?? [];
  const entity = entities.find(candidate => candidate.id === Number(id));
  const remembered = paragraphs[history.state?.paragraph];
  follow(entity ?? null, entity ? Math.min(Math.max(at ?? 1, 1), entity.count) - 1 : 0, !remembered);
  if (remembered) scrollToTop(remembered);
}

function step(by) {
  if (followed) follow(followed, position + by);
  else if (entities.length > 0) follow(entities[0]);
}

function stop() {
  if (byId("following").contains(document.activeElement)) text.focus();
  follow(null);
}

function followNearest(entity, place) {
  const distances = entity.places.map(other => Math.abs(other - place));
  follow(entity, distances.indexOf(distances.reduce((a, b) => Math.min(a, b))));
}

text.addEventListener("click", event => {
  const mention = event.target.closest(".m");
  if (!mention || !getSelection().isCollapsed) return;
  const entity = entities[mention.dataset.e];
  if (mention === current()) return step(1);
  // The second part of a mention that crosses another is not listed; its first part precedes it.
  const follows = place => allMentions[place].compareDocumentPosition(mention) & Node.DOCUMENT_POSITION_PRECEDING;
  const exact = entity.places.findIndex(place => allMentions[place] === mention);
  follow(entity, exact >= 0 ? exact : entity.places.findLastIndex(place => !follows(place)));
});
text.addEventListener("mouseover", event => {
  const mention = event.target.closest(".m");
  if (mention) mention.title = entities[mention.dataset.e].name;
});
list.addEventListener("click", event => {
  const entity = entities[event.target.closest("button")?.dataset.e];
  if (!entity) return;
  fold(false);
  follow(entity, entity === followed && !wanted() ? position + 1 : placeOfSearch(entity));
  text.focus({focusVisible: false});
});
list.addEventListener("keydown", event => {
  const row = event.target;
  const to = {
    ArrowDown: row.nextSibling ?? byId("more"), ArrowUp: row.previousSibling ?? filter,
    Home: list.firstChild, End: list.lastChild,
  }[event.key];
  if (!to) return;
  event.preventDefault();
  to.focus();
});
filter.addEventListener("input", () => {
  rowsShown = ROWS_AT_A_TIME;
  showList();
  list.scrollTop = 0;
});
filter.addEventListener("keydown", event => {
  if (event.key === "Escape" && !filter.value) text.focus();
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  list.firstChild?.focus();
  if (event.key === "Enter") list.firstChild?.click();
});
byId("more").addEventListener("click", () => {
  const firstNew = rowsShown;
  rowsShown += ROWS_AT_A_TIME;
  showList();
  list.children[firstNew].focus();
});
strip.addEventListener("click", event => followNearest(followed, event.offsetX / strip.clientWidth * allMentions.length - 0.5));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("stop").addEventListener("click", stop);
document.addEventListener("keydown", event => {
  const action = {
    n: () => step(1), ArrowRight: () => step(1), p: () => step(-1), ArrowLeft: () => step(-1),
    Escape: stop, "/": () => { fold(true); filter.focus(); filter.select(); },
  }[event.key];
  if (!action || event.target === filter || event.target === byId("chapters") || network.open || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
text.addEventListener("scroll", rememberInAddress);
byId("fold").addEventListener("click", () => fold(!document.body.classList.contains("unfolded")));


const chapters = [...text.querySelectorAll(".chapter")];
byId("chapters").hidden = chapters.length < 2;
byId("chapters").append(element("option", "Chapters"), ...chapters.map(chapter => element("option", chapter.dataset.title)));
byId("chapters").addEventListener("change", ({target}) => {
  scrollToTop(chapters[target.selectedIndex - 1].parentElement);
  target.selectedIndex = 0;
  text.focus({focusVisible: false});
});

const network = byId("network");
byId("show-network").hidden = !network.querySelector("svg");
byId("show-network").addEventListener("click", () => network.showModal());
for (const kind of ["click", "keydown"]) {
  network.addEventListener(kind, event => {
    const entity = entities[event.target.closest("g")?.dataset.e];
    if (!entity || (kind === "keydown" && event.key !== "Enter")) return;
    event.preventDefault();
    network.close();
    follow(entity);
  });
}

addEventListener("resize", drawStrip);
addEventListener("hashchange", followAddress);

showList();
text.focus({focusVisible: false});
followAddress();
