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

// A column has a heading, a row's value, and a kind, which only its maker decides.
const text = (heading, valueOf) => ({ heading, valueOf, kind: "text" });
const number = (heading, valueOf) => ({ heading, valueOf, kind: "number" });
/** Its value is a list of phrases. */
const prose = (heading, valueOf) => ({ heading, valueOf, kind: "prose" });
const only = (wanted, column) => (wanted ? [column] : []);
const cut = (words) => ([...words].length > 60 ? `${[...words].slice(0, 60).join("")}…` : words);

function cellOf(value, kind) {
  if (kind === "prose") {
    const cell = element("td", "", kind);
    cell.append(...value.flatMap((phrase, at) => [...only(at > 0, " · "), element("bdi", phrase)]));
    return cell;
  }
  if (kind === "text") return Object.assign(element("td", cut(value), kind), { title: value });
  return element("td", typeof value === "number" ? whole(value) : value, kind);
}

function fillTable(id, rows, columns) {
  if (rows.length === 0) return hideCard(id);
  byId(id).createTHead().insertRow().append(...columns.map(({ heading, kind }) => element("th", heading, kind)));
  const body = byId(id).createTBody();
  for (const row of rows) {
    body.insertRow().append(...columns.map(({ valueOf, kind }) => cellOf(valueOf(row) ?? "", kind)));
  }
}

function showHeader() {
  const name = data.runs.length > 4 ? `${data.runs.length} runs` : data.runs.map((run) => run.name).join(", ");
  const all = (valueOf) => [...new Set(data.runs.map(valueOf))].filter(Boolean).join(", ");
  document.title = `${name}: longcoref report`;
  byId("run").textContent = name;
  byId("settings").textContent = [
    `Model ${all((run) => run.model)}`,
    `cache ${all((run) => run.cache)}`,
    `recall ${all((run) => (run.recall ? "on" : "off"))}`,
    all((run) => run.precision),
    data.runs.length === 1 && `started ${data.runs[0].started}`,
  ].filter(Boolean).join(" · ");
  for (const [label, count] of Object.entries(data.totals)) {
    const tile = element("div");
    tile.append(element("dt", label), element("dd", whole(count)));
    byId("totals").append(tile);
  }
  for (const [id, findings] of [["findings", data.findings], ["cache-findings", data.cache_findings]]) {
    byId(id).append(...findings.map((finding) => element("li", finding)));
  }
}

const REASONS = {
  binary: "Not text",
  broken_row: "A row that cannot be parsed",
  crashed: "The model failed on it",
  damaged_file: "A file that is cut short or corrupt",
  duplicate_id: "The same id and text as another",
  missing_column: "No text column",
  null_text: "A null in place of the text",
  out_of_memory: "Too large for the memory",
  too_large: "Over the limit of bytes",
  too_long: "Over the limit of words",
  unreadable: "May not be read",
  unsplittable: "Could not be split into words",
  unsupported_format: "A kind of file that is not read",
  wrong_encoding: "Not in its character set",
  wrong_quoting: "Quoted in another style",
};

function showLists() {
  const several = summary.documents > 1;
  const documentId = text("Document", (row) => row.doc_id);
  const mentions = number("Mentions", (row) => row.mentions);
  const documents = number("Documents", (row) => row.documents);
  fillTable("top-entities", tables.top_entities, [
    text("Entity", nameOf),
    ...only(tables.entity_types.length > 0, text("Type", (row) => row.type)),
    ...only(several, documentId),
    number("Mentions", (row) => row.mention_count),
    number("Spread", (row) => row.spread),
  ]);
  fillTable("top-names", several ? tables.top_names : [], [text("Name", (row) => row.name), documents, mentions]);
  fillTable("top-speakers", tables.top_speakers, [
    text("Speaker", (row) => row.name ?? "(only pronouns)"),
    ...only(several, documentId),
    number("Speeches", (row) => row.speeches),
    number("Words", (row) => row.words),
  ]);
  fillTable("types", tables.entity_types, [text("Type", (row) => row.type), number("Entities", (row) => row.entities), mentions]);
  fillTable("errors", tables.error_reasons, [
    text("Reason", (row) => `${REASONS[row.reason] ?? "Other"} (${row.reason})`),
    text("For example", (row) => row.example_doc_id),
    documents,
  ]);
  fillTable("document-misses", several ? tables.document_misses : [], [
    documentId,
    mentions,
    number("Estimated misses", (row) => row.estimated_misses),
    number("Estimated ratio", (row) => percent(share(row.estimated_misses, row.mentions))),
    ...only(summary.labelled_documents > 0, number("Gold misses", (row) => row.gold_misses)),
  ]);
}

/** Caches are compared by the labels, if the corpus has them and the run has stored them. */
const byLabels = data.labelled && tables.replay.some((row) => row.gold_miss_percent != null);
const ratioOf = (row) => (byLabels ? row.gold_miss_percent : row.estimated_miss_percent);
tables.replay = tables.replay.filter((row) => ratioOf(row) != null);

/** The replay's rows as [policy, its rows by rising size]. */
function replayByPolicy() {
  const policies = [...new Set(tables.replay.map((row) => row.policy))];
  return policies.map((policy) => [policy, tables.replay.filter((row) => row.policy === policy)]);
}

function showReplayTables() {
  if (tables.replay.length === 0) return hideCard("replay");
  const prefix = byLabels ? "gold_" : "";
  const sample =
    `(${whole(tables.replay[0][`${prefix}sampled_mentions`])} mentions in ` +
    `${whole(tables.replay[0][`${prefix}sampled_documents`])} of ${whole(summary.documents)} documents)`;
  byId("replay-title").textContent = byLabels ? "Miss ratio by cache size, by the labels" : "Estimated miss ratio by cache size";
  byId("replay-basis").textContent =
    (byLabels
      ? `The input's labelled entities, replayed through each cache ${sample}. `
      : `An estimate: the run's own entities, joined where the model saw a miss, replayed through each cache ${sample}. ` +
        `The model's mistakes can put it above or below the true ratio, and can change the order of the policies. `) +
    `A dual cache has half of its slots in each part; optimal knows the future, and no cache of its size does better.`;
  const fill = (id, unit, policies) =>
    fillTable(id, [...policies[0][1].keys()], [
      number(unit, (at) => policies[0][1][at].size),
      ...policies.map(([policy, rows]) => number(policy, (at) => percent(ratioOf(rows[at]), 2))),
    ]);
  fill("replay-slots", "Slots", replayByPolicy().filter(([policy]) => policy !== "distance"));
  fill("replay-distance", "Words", replayByPolicy().filter(([policy]) => policy === "distance"));
}

showHeader();
showLists();
showReplayTables();
