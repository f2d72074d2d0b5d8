// The groups of --by, or of several runs, a row each in the same order.
"use strict";

function showGroups() {
  const groups = tables.group_sizes;
  const nameOfGroup = text(data.column ?? "Run", (group) => group.value || "(none)");
  const rowsOf = (table, group) => tables[table].filter((row) => row.value === group.value);
  const fill = (id, wanted, ...columns) => fillTable(id, wanted ? groups : [], [nameOfGroup, ...columns]);
  const any = (table, test) => tables[table].some(test);
  byId("groups-heading").textContent = `Side by side, by ${data.column ?? "run"}`;

  fill("group-sizes", true,
    ...["Documents", "Words", "Mentions", "Entities"].map((name) => number(name, (group) => group[name.toLowerCase()])));
  fill("group-misses", true,
    number("Estimated misses", (group) => group.estimated_misses),
    number("Estimated, of mentions", (group) => percent(share(group.estimated_misses, group.mentions), 2)),
    ...only(summary.labelled_documents > 0, number("Gold, of gold mentions",
      (group) => group.gold_mentions && percent(share(group.gold_misses, group.gold_mentions), 2))));

  const genders = ["she", "he", "they"];
  for (const [id, measure, total] of [["group-mentions", "mentions", "Mentions"], ["group-speech", "spoken_words", "Words"]]) {
    const totalOf = (group, wanted) => sum(rowsOf("group_genders", group).filter((row) => wanted.includes(row.gender)), measure);
    fill(id, any("group_genders", (row) => genders.includes(row.gender) && row[measure] > 0),
      ...genders.map((gender) => number(gender,
        (group) => (totalOf(group, genders) === 0 ? "" : percent(share(totalOf(group, [gender]), totalOf(group, genders)))))),
      number(total, (group) => totalOf(group, genders)));
  }

  fill("group-types", any("group_types", () => true), prose("Types", (group) => {
    const types = rowsOf("group_types", group);
    return types.slice(0, 6).map((row) => `${row.type} ${percent(share(row.mentions, sum(types, "mentions")), 0)}`);
  }));
  fill("group-names", any("group_names", () => true), prose("Names",
    (group) => rowsOf("group_names", group).slice(0, 6).map((row) => `${cut(row.name)} (${whole(row.mentions)})`)));
}

showGroups();
