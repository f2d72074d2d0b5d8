// The report's words and tables. Whatever comes from the corpus enters the page through textContent.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const tables = data.tables;
const summary = tables.summary[0];

const byId = (id) => document.getElementById(id);
const whole = (number) => Math.round(number).toLocaleString("en-US");
const percent = (number, digits = 1) => `${number.toFixed(digits)}%`;
const share = (part, all) => (all === 0 ? 0 : (100 * part) / all);
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const nameOf = (entity) => entity.name ?? `(only pronouns, #${entity.cluster_id})`;
const hideCard = (id) => (byId(id).closest("article").hidden = true);

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Columns are [heading, row => value]. Numbers, and text that ends in %, align right. */
function fillTable(id, rows, columns) {
  if (rows.length === 0) return hideCard(id);
  const isNumber = (value) => typeof value === "number" || /^[\d.]+%$/.test(value);
  const classes = columns.map(([, valueOf]) => (rows.some((row) => isNumber(valueOf(row))) ? "number" : ""));
  const headings = columns.map(([heading], at) => element("th", heading, classes[at]));
  byId(id).createTHead().insertRow().append(...headings);
  const body = byId(id).createTBody();
  for (const row of rows) {
    const cells = columns.map(([, valueOf], at) => {
      const value = valueOf(row) ?? "";
      const cell = element("td", typeof value === "number" ? whole(value) : value, classes[at]);
      return Object.assign(cell, { title: classes[at] ? "" : value });
    });
    body.insertRow().append(...cells);
  }
}

function showHeader() {
  const run = data.run;
  document.title = `${run.name}: longcoref report`;
  byId("run").textContent = run.name;
  byId("settings").textContent = [
    `Model ${run.model}`,
    `cache ${run.cache}`,
    `recall ${run.recall ? "on" : "off"}`,
    run.precision,
    `started ${run.started}`,
  ].filter(Boolean).join(" · ");
  for (const [label, number] of Object.entries(data.totals)) {
    const tile = element("div");
    tile.append(element("dt", label), element("dd", whole(number)));
    byId("totals").append(tile);
  }
  byId("findings").append(...data.findings.map((finding) => element("li", finding)));
}

function showLists() {
  const several = summary.documents > 1;
  const only = (wanted, column) => (wanted ? [column] : []);
  fillTable("top-entities", tables.top_entities, [
    ["Entity", nameOf],
    ...only(tables.entity_types.length > 0, ["Type", (row) => row.type]),
    ...only(several, ["Document", (row) => row.doc_id]),
    ["Mentions", (row) => row.mention_count],
    ["Spread", (row) => row.spread],
    ...only(!several, ["Evictions", (row) => row.evictions]),
  ]);
  fillTable("top-names", several ? tables.top_names : [], [
    ["Name", (row) => row.name],
    ["Documents", (row) => row.documents],
    ["Mentions", (row) => row.mentions],
  ]);
  fillTable("top-speakers", tables.top_speakers, [
    ["Speaker", (row) => row.name ?? "(only pronouns)"],
    ...only(several, ["Document", (row) => row.doc_id]),
    ["Speeches", (row) => row.speeches],
    ["Words", (row) => row.words],
  ]);
  fillTable("types", tables.entity_types, [
    ["Type", (row) => row.type],
    ["Entities", (row) => row.entities],
    ["Mentions", (row) => row.mentions],
  ]);
  fillTable("errors", tables.error_reasons, [
    ["Reason", (row) => row.reason],
    ["For example", (row) => row.example_doc_id],
    ["Documents", (row) => row.documents],
  ]);
  fillTable("document-misses", several ? tables.document_misses : [], [
    ["Document", (row) => row.doc_id],
    ["Words", (row) => row.words],
    ["Misses", (row) => row.estimated_misses],
    ["Ratio", (row) => percent(share(row.estimated_misses, row.mentions))],
    ...only(summary.labelled_documents > 0, ["Gold misses", (row) => row.gold_misses]),
  ]);
}

/** The replay's rows as [policy, its rows by rising size]. */
function replayByPolicy() {
  const policies = [...new Set(tables.replay.map((row) => row.policy))];
  return policies.map((policy) => [policy, tables.replay.filter((row) => row.policy === policy)]);
}

function showReplayTables() {
  if (tables.replay.length === 0) return hideCard("replay");
  const { sampled_documents: documents, sampled_mentions: mentions } = tables.replay[0];
  byId("replay-basis").textContent =
    `An estimate: the run's own entities, joined where the model saw a miss, replayed through each cache ` +
    `(${whole(mentions)} mentions in ${whole(documents)} of ${whole(summary.documents)} documents). ` +
    `Entities that the model split without noticing hide their misses, so the true ratios are likely higher. ` +
    `A dual cache has half of its slots in each part; optimal knows the future, and no cache of its size does better.`;
  const fill = (id, unit, policies) =>
    fillTable(id, policies, [
      [unit, ([policy]) => policy],
      ...policies[0][1].map((row, at) => [whole(row.size), ([, rows]) => percent(rows[at].estimated_miss_percent, 2)]),
    ]);
  fill("replay-slots", "Slots", replayByPolicy().filter(([policy]) => policy !== "distance"));
  fill("replay-distance", "Words", replayByPolicy().filter(([policy]) => policy === "distance"));
}

showHeader();
showLists();
showReplayTables();
