// The report's charts, drawn by ECharts from the data and helpers of page.js.
"use strict";

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();


function axis(type, name, more = {}) {
  return {
    type,
    name,
    nameLocation: "middle",
    nameGap: 28,
    axisLine: { lineStyle: { color: colour("muted") } },
    splitLine: { lineStyle: { color: colour("rule") } },
    ...more,
  };
}

const percentAxis = (name, more) => axis("value", name, { nameGap: 42, axisLabel: { formatter: "{value}%" }, ...more });

function groupAxis(id, name, groups) {
  const labelWidth = 6.5 * Math.max(...groups.map((group) => group.label.length));
  const crowded = (byId(id).clientWidth - 64) / groups.length < labelWidth + 6;
  return axis("category", name, {
    data: groups.map((group) => group.label),
    nameGap: crowded ? 24 + 0.6 * labelWidth : 28,
    axisLabel: { interval: 0, fontSize: 11, rotate: crowded ? 35 : 0 },
  });
}

function draw(id, option) {
  const box = byId(id);
  const chart = echarts.getInstanceByDom(box) ?? echarts.init(box, null, { renderer: "svg" });
  chart.setOption(
    {
      animation: false,
      textStyle: { fontFamily: "system-ui, sans-serif" },
      grid: { left: 46, right: 18, top: 44, bottom: option.xAxis.nameGap + 16 },
      legend: { textStyle: { color: colour("ink") }, itemHeight: 11 },
      tooltip: { trigger: "axis", confine: true, valueFormatter: (value) => percent(value ?? 0, 2) },
      ...option,
    },
    true,
  );
  chart.resize();
}

/** Where a browser prints without a redrawing, the charts can at least shrink to fit. */
function makeScalable(box) {
  const chart = echarts.getInstanceByDom(box);
  chart?.resize();
  box.querySelector("svg")?.setAttribute("viewBox", `0 0 ${chart.getWidth()} ${chart.getHeight()}`);
}

/** Ranges that grow by a factor, from the least value to the greatest, each with its rows. */
function ranges(rows, column, factor) {
  const greatest = Math.max(...rows.map((row) => row[column]));
  const all = [];
  for (let from = 0, next = 1; from <= greatest; from = next, next *= factor) {
    const label = next - from === 1 ? `${from}` : `${whole(from)}–${whole(next - 1)}`;
    all.push({ label, rows: rows.filter((row) => row[column] >= from && row[column] < next) });
  }
  return all.slice(all.findIndex((range) => range.rows.length > 0));
}

function drawShares(id, rows, column, factor, axisName, measures) {
  if (rows.length === 0) return hideCard(id);
  const groups = ranges(rows, column, factor);
  draw(id, {
    color: [colour("grey"), colour("blue")],
    xAxis: groupAxis(id, axisName, groups),
    yAxis: percentAxis(""),
    series: measures.map((measure) => ({
      type: "bar",
      name: measure,
      barGap: "10%",
      barMaxWidth: 48,
      data: groups.map((group) => share(sum(group.rows, measure), sum(rows, measure))),
    })),
  });
}

function drawOutcomes(id, axisName, groups) {
  if (tables.outcomes.length === 0) return hideCard(id);
  const hits = data.dual ? [["hit in L", "orange", "local"], ["hit in G", "blue", "global"]] : [["in the cache", "blue", "local", "global"]];
  const outcomes = [...hits, ["recalled", "red", "recall"], ["new entity", "grey", "new"]];
  draw(id, {
    color: outcomes.map(([, shade]) => colour(shade)),
    xAxis: groupAxis(id, axisName, groups),
    yAxis: percentAxis("", { max: 100 }),
    series: outcomes.map(([name, , ...counted]) => ({
      type: "bar",
      stack: "all",
      name,
      barMaxWidth: 64,
      data: groups.map(({ rows }) => share(sum(rows.filter((row) => counted.includes(row.outcome)), "mentions"), sum(rows, "mentions"))),
    })),
  });
}

function drawConcentration() {
  const rows = [...tables.entity_frequency].reverse();
  if (sum(rows, "estimated_misses") === 0) return hideCard("concentration");
  const upTo = (end, column) => share(sum(rows.slice(0, end), column), sum(rows, column));
  const curve = (column) => [[0, 0], ...rows.map((_, at) => [upTo(at + 1, "entities"), upTo(at + 1, column)])];
  draw("concentration", {
    color: ["red", "blue", "ink"].map(colour),
    tooltip: {
      trigger: "axis",
      confine: true,
      formatter: (points) =>
        element("div", `The top ${percent(points[0].value[0])} of entities: ` +
          points.map((point) => `${percent(point.value[1])} of ${point.seriesName}`).join(", ")),
    },
    xAxis: percentAxis("share of entities, the most mentioned first", { nameGap: 28, max: 100 }),
    yAxis: percentAxis("", { max: 100 }),
    series: [
      { type: "line", name: "estimated misses", showSymbol: false, data: curve("estimated_misses") },
      { type: "line", name: "mentions", showSymbol: false, data: curve("mentions") },
      { type: "scatter", name: "misses in the paper", symbol: "diamond", data: [[6, 97]] },
    ],
  });
}

function drawTimeline(entities) {
  const cells = entities.flatMap((entity, row) =>
    entity.hundredths.map((cell) => ({ entity, cell, value: [cell.percent, row, Math.sqrt(cell.mentions)] })));
  const words = entities[0].words;
  const wordAt = (hundredth) => whole((hundredth * words) / 100);
  const describe = ({ entity, cell }) =>
    `${nameOf(entity)}, words ${wordAt(cell.percent)} to ${wordAt(cell.percent + 1)}: ` +
    `mentions ${cell.mentions}, evictions ${cell.evictions}`;
  const labelWidth = Math.min(170, byId("timeline").clientWidth / 4);
  byId("timeline").style.height = `${26 * entities.length + 64}px`;
  draw("timeline", {
    grid: { left: labelWidth + 12, right: 16, top: 14, bottom: 44 },
    legend: { show: false },
    // A string would be taken for HTML, and these hold names from the corpus.
    tooltip: { confine: true, formatter: (point) => element("div", describe(point.data)) },
    xAxis: axis("category", "word", {
      data: Array.from({ length: 100 }, (_, hundredth) => wordAt(hundredth)),
      axisLabel: { interval: labelWidth < 170 ? 24 : 9 },
    }),
    yAxis: axis("category", "", {
      data: entities.map((_, row) => row),
      inverse: true,
      axisTick: { show: false },
      splitLine: { show: true, lineStyle: { color: colour("rule") } },
      axisLabel: {
        interval: 0,
        color: colour("ink"),
        width: labelWidth,
        overflow: "truncate",
        formatter: (row) => nameOf(entities[row]).replace(/\s+/g, " "),
      },
    }),
    visualMap: {
      show: false,
      seriesIndex: 0,
      min: 0,
      max: Math.max(...cells.map(({ value }) => value[2])),
      inRange: { color: [colour("pale"), colour("blue")] },
    },
    series: [
      {
        type: "heatmap",
        progressive: 0,
        itemStyle: { borderColor: colour("card"), borderWidth: 1 },
        data: cells.filter(({ cell }) => cell.mentions > 0),
      },
      {
        type: "scatter",
        symbol: "triangle",
        symbolRotate: 180,
        symbolSize: 9,
        z: 3,
        itemStyle: { color: colour("red"), opacity: 1, borderColor: colour("card"), borderWidth: 0.5 },
        data: cells.filter(({ cell }) => cell.evictions > 0),
      },
    ],
  });
}

/** The timeline's entities by document. Ids may be cut short, so a rank of 1 marks the next. */
const timelines = [];
for (const entity of tables.timeline) {
  if (entity.rank === 1) timelines.push([]);
  timelines.at(-1).push(entity);
}

function drawReplay() {
  if (tables.replay.length === 0) return;
  const styles = {
    lru: ["orange", "solid"],
    lfu: ["green", "solid"],
    dual: ["blue", "solid"],
    "dual-lfirst": ["purple", "dotted"],
    optimal: ["muted", "dashed"],
  };
  const policies = replayByPolicy().filter(([policy]) => policy in styles);
  const sizes = policies[0][1].map((row) => `${row.size}`);
  const suggested = tables.replay.find((row) => row.cache === data.suggested_cache);
  const suggestion = suggested && {
    symbol: "none",
    silent: true,
    lineStyle: { color: colour("ink"), type: "dashed" },
    label: { formatter: `suggested: ${suggested.cache}`, color: colour("ink"), textBorderWidth: 0 },
    data: [{ xAxis: `${suggested.size}` }],
  };
  draw("replay", {
    grid: { left: 64, right: 16, top: 60, bottom: 44 },
    xAxis: axis("category", "slots", { data: sizes, axisTick: { alignWithLabel: true } }),
    yAxis: percentAxis(`${byLabels ? "gold" : "estimated"} misses, of all mentions`, { nameGap: 48 }),
    series: policies.map(([policy, rows]) => ({
      type: "line",
      name: policy,
      color: colour(styles[policy][0]),
      lineStyle: { type: styles[policy][1], width: policy === "dual" ? 3 : 2 },
      data: rows.map(ratioOf),
      markLine: policy === "dual" ? suggestion : undefined,
    })),
  });
}

function drawAll() {
  drawShares("frequency", tables.entity_frequency, "min_mentions", 2, "mentions of the entity", ["entities", "mentions"]);
  drawShares("spread", tables.entity_spread, "min_spread", 4, "spread in words", ["entities", "mentions"]);
  const lengths = summary.documents > 1 ? tables.document_lengths : [];
  drawShares("lengths", lengths, "min_words", 2, "words in the document", ["documents", "words"]);
  const ofKind = (kind) => ({ label: kind, rows: tables.outcomes.filter((row) => row.kind === kind) });
  const all = { label: "all", rows: tables.outcomes };
  drawOutcomes("outcomes-by-kind", "kind of mention", [all, ...["name", "nominal", "pronoun"].map(ofKind)]);
  drawOutcomes("outcomes-by-spread", "spread in words", ranges(tables.outcomes, "min_spread", 4));
  byId("tiers").hidden = !data.dual;
  drawConcentration();
  drawReplay();
  if (timelines.length === 0) hideCard("timeline");
  else drawTimeline(timelines[byId("timeline-document").selectedIndex]);

  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
  // A card that was hidden has left its room to its neighbours.
  document.querySelectorAll(".chart").forEach(makeScalable);
}

const choice = byId("timeline-document");
choice.append(...timelines.map(([first]) => element("option", `${first.doc_id} (${whole(first.words)} words)`)));
choice.closest("label").hidden = summary.documents === 1;
choice.addEventListener("change", drawAll);
addEventListener("resize", drawAll);
// Paper has its own width and colours, and only its media query tells when they apply.
for (const medium of ["(prefers-color-scheme: dark)", "print"]) matchMedia(medium).addEventListener("change", drawAll);
drawAll();
