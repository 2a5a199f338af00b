"use strict";

const { entries, scenarios } = JSON.parse(document.getElementById("data").textContent);
const [list, search, statusFilter, main, viewer] = ["list", "search", "status", "scenario", "viewer"].map((id) =>
  document.getElementById(id),
);
const MARKS = { held: "✓", failed: "✕", undecided: "?", waived: "–" };
const NO_VIEW = { title: "", truth: "", tags: [], warnings: [], timeline: [], rows_left_out: 0, images: {} };

// Text is only ever added as text, so nothing recorded can become markup.
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.className = classes.join(" ");
  node.append(...children.flat().filter(Boolean));
  return node;
}

function withStatus(node, status) {
  node.dataset.status = status;
  return node;
}

function button(name, onclick, ...children) {
  return Object.assign(el(`button${name}`, ...children), { onclick });
}

const card = (title, ...children) => el("section.card", el("h3", title), ...children);
const viewOf = ({ outcome }) => (Object.hasOwn(scenarios, outcome.id) ? scenarios[outcome.id] : NO_VIEW);
const anchorOf = (entry) => `#${encodeURIComponent(entry.profile)}/${encodeURIComponent(entry.outcome.id)}`;

function clock(seconds) {
  if (seconds === null) return "";
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function buildList() {
  const counts = new Map();
  for (const entry of entries) {
    const { id, status } = entry.outcome;
    const facts = [entry.profile, status, entry.score].filter(Boolean).join(" · ");
    entry.link = withStatus(el("a.entry", el("span", id), el("span.quiet", facts)), status);
    entry.link.href = anchorOf(entry);
    entry.words = [id, entry.profile, viewOf(entry).title, ...viewOf(entry).tags].join(" ").toLowerCase();
    list.append(entry.link);
    counts.set(status, (counts.get(status) ?? 0) + 1);
  }
  for (const [status, count] of counts) statusFilter.append(new Option(`${status} (${count})`, status));
  list.append(Object.assign(el("p.quiet", "No scenario matches."), { hidden: true }));
}

function filterList() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const entry of entries) {
    const hasStatus = !statusFilter.value || entry.outcome.status === statusFilter.value;
    entry.link.hidden = !(hasStatus && words.every((word) => entry.words.includes(word)));
  }
  list.lastChild.hidden = entries.some((entry) => !entry.link.hidden);
}

function showChosen() {
  const entry = entries.find((one) => anchorOf(one) === location.hash) ?? entries[0];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry.link.setAttribute("aria-current", "true");
  entry.link.scrollIntoView({ block: "nearest" });
  const worstFirst = [...entry.outcome.trials].sort((a, b) => a.passed - b.passed || a.fraction - b.fraction);
  showScenario(entry, worstFirst[0]);
  main.scrollTop = 0;
}

function showScenario(entry, trial) {
  const { outcome } = entry;
  const view = viewOf(entry);
  const badge = withStatus(el("span.badge", outcome.status), outcome.status);
  const parts = [
    el("div.heading", el("h2", view.title || outcome.id), badge, view.tags.map((tag) => el("span.tag", tag))),
    view.truth && el("p.truth", view.truth),
    verdictBanner(outcome, view),
    entry.diff.some((line) => line[0] !== " ") && card("Steps before (−) and after (+)", entry.diff.map(diffLine)),
    outcome.trials.length > 1 && trialPicker(entry, trial),
    evidence(view, trial),
  ];
  main.replaceChildren(...parts.filter(Boolean));
}

function verdictBanner(outcome, view) {
  const cause = outcome.causes.length ? [`Cause: ${outcome.causes.join(" and ")}.`] : [];
  const lines = [...outcome.reasons, ...cause, ...outcome.notes, ...view.warnings];
  return lines.length > 0 && withStatus(el("div.banner", lines.map((line) => el("p", line))), outcome.status);
}

function diffLine(line) {
  return el({ "+": "div.diff.good", "-": "div.diff.bad", " ": "div.diff" }[line[0]], line);
}

function trialPicker(entry, chosen) {
  const buttons = entry.outcome.trials.map((trial, index) => {
    const status = trial.passed ? "held" : "failed";
    const node = button(".trial", () => showScenario(entry, trial), `${MARKS[status]} Trial ${index + 1}`);
    node.setAttribute("aria-pressed", trial === chosen);
    return withStatus(node, status);
  });
  return el("div.heading", buttons);
}

// A step lights up its events, and an event leads back to its step.
function evidence(view, trial) {
  const analysis = trial?.analysis ?? { steps: [] };
  const rows = new Map();
  const steps = analysis.steps.map((step, index) => stepButton(step, index, () => choose(index, true)));
  const events = timeline(view, analysis, rows, (index) => choose(index, false));

  function choose(index, scroll) {
    const isOn = steps[index].getAttribute("aria-pressed") !== "true";
    steps.forEach((node, other) => node.setAttribute("aria-pressed", isOn && other === index));
    const cited = new Set(isOn ? analysis.steps[index].events : []);
    for (const [number, row] of rows) row.classList.toggle("lit", cited.has(number));
    const first = events.querySelector(".lit");
    if (first && scroll) events.scrollTop = first.offsetTop - 60;
  }

  const cards = trial ? [analysisCard(analysis, steps), judgeCard(trial.judgement), checksCard(trial.checks)] : [];
  const side = view.timeline.length > 0 && el("section.card.timeline", el("h3", "Timeline"), events);
  return el("div.columns", side, el("div.stack", cards));
}

function timeline(view, analysis, rows, choose) {
  const reasons = new Map();
  const citedBy = new Map();
  for (const { events = [], reason } of analysis.dropped ?? []) {
    for (const number of events) reasons.set(number, reason || "dropped");
  }
  analysis.steps.forEach(({ events = [] }, index) => events.forEach((number) => citedBy.set(number, index)));
  const box = el("div.events");
  let place = "\n";
  for (const [number, seconds, app, title, text, frame] of view.timeline) {
    if ((app || title) && place !== `${app}\n${title}`) {
      place = `${app}\n${title}`;
      box.append(el("div.place", app, el("span.quiet", title)));
    }
    const row = el("div.event", el("span.mono", `#${number}`), el("span.mono", clock(seconds)), el("span.what", text));
    const step = citedBy.get(number);
    if (step !== undefined) {
      row.append(button(".cited", () => choose(step), `step ${step + 1}`));
    } else if (reasons.has(number)) {
      row.classList.add("dropped");
      row.append(el("span.reason", reasons.get(number)));
    }
    if (frame) row.append(frameButton(view.images[frame], number));
    rows.set(number, row);
    box.append(row);
  }
  if (view.rows_left_out) box.append(el("div.place", `${view.rows_left_out} later events are not shown.`));
  return box;
}

function frameButton(jpeg, number) {
  const image = Object.assign(el("img"), { src: `data:image/jpeg;base64,${jpeg}`, alt: `The screen at event ${number}` });
  const enlarge = () => {
    viewer.firstChild.src = image.src;
    viewer.showModal();
  };
  return button(".frame", enlarge, image);
}

function stepButton(step, index, onclick) {
  const tags = [step.repeats && `×${step.repeats}`, step.effect === "write" && "writes"].filter(Boolean);
  const where = [...(step.apps ?? []), !step.events && "cites no events"].filter(Boolean).join(" · ");
  const node = button(
    ".step",
    onclick,
    el("span.ordinal", String(index + 1)),
    el("span", step.title, tags.map((tag) => el("span.tag", tag))),
    step.detail && el("span.quiet", step.detail),
    where && el("span.quiet", where),
  );
  node.setAttribute("aria-pressed", false);
  return node;
}

function analysisCard(analysis, steps) {
  const questions = (analysis.questions ?? []).map((question) => el("p", `Asks: ${question}`));
  const unplaced = (analysis.dropped ?? []).filter(({ events, reason }) => reason && !events);
  const leftOut = unplaced.map(({ reason }) => el("p.quiet", `Left out: ${reason}`));
  return card("Intent and steps", el("p.intent", analysis.intent || "No intent"), questions, steps, leftOut);
}

function judgeCard(verdict) {
  if (!verdict) return null;
  const lines = [
    verdict.explanation,
    ...verdict.missing.map((step) => `Missing: ${step}`),
    ...verdict.invented.map((step) => `Invented: ${step}`),
  ];
  return card(`Judge: ${verdict.score} of 5`, lines.filter(Boolean).map((line) => el("p", line)));
}

function checksCard(checks) {
  const order = ["failed", "waived", "undecided", "held"];
  const rank = (check) => order.indexOf(check.status) + (check.veto && check.status !== "failed" ? 0.5 : 0);
  const rows = [...checks].sort((a, b) => rank(a) - rank(b)).map((check) => {
    const lines = check.status === "held" ? [check.found] : [`Expected ${check.expected}`, `Found: ${check.found}`];
    if (check.status === "waived") lines[0] = `Waived: ${check.reason}`;
    const name = el("span", check.name, check.veto && el("span.tag", "veto"));
    const mark = Object.assign(el("span", MARKS[check.status]), { title: check.status });
    return withStatus(el("div.check", mark, name, lines.map((line) => el("span.quiet", line))), check.status);
  });
  return card("Checks", rows);
}

buildList();
showChosen();
search.oninput = statusFilter.onchange = filterList;
viewer.onclick = () => viewer.close();
addEventListener("hashchange", showChosen);
