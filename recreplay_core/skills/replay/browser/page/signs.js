// What the page says after a step. It only collects; Python judges.

const MARKED = `[role=alert], [role=alertdialog], [role=status], [aria-live], output,
  [class*=error i], [class*=danger i], [class*=invalid i], [class*=fail i], [class*=success i], [id*=error i]`;
const NOT_A_MESSAGE = "a, button, label, select, textarea, input, nav, script, style, noscript, [contenteditable], [role=button], [role=option]";
const MAX_MESSAGE = 400;
const MAX_LINES = 300;
const SCAN_MS = 50;
let seenMessages = new Map();
let invalidField = "";
let changes = 0;
let stores = 0;
let scanIsDue = false;

function toneOf(element) {
  const marks = `${element.getAttribute("class")} ${element.getAttribute("id")}`.replace(/(no|has)[-_]?errors?/gi, "");
  if (/error|danger|invalid|fail/i.test(marks)) return "error";
  if (/success/i.test(marks)) return "success";
  if (/^alert/.test(roleOf(element))) return "alert";
  return element.matches("[role=status], [aria-live], output") ? "status" : "";
}

/** Notes each marked message, since one may be gone again before the step is judged. */
function scan() {
  scanIsDue = false;
  for (const element of everything().filter(each => each.matches(MARKED))) {
    if (element.closest(NOT_A_MESSAGE) || element.querySelector(FIELDS) || !isDrawn(element)) continue;
    const text = element.innerText?.replace(/\s+/g, " ").trim().slice(0, MAX_MESSAGE);
    const tone = toneOf(element);
    const isData = element.closest("td, [role=gridcell]") && !element.closest("form") && tone !== "alert";
    if (tone && !isData && /\p{L}{2}/u.test(text ?? "") && seenMessages.get(text) !== "error") seenMessages.set(text, tone);
  }
}

/** In a table, a word such as "Failed" is a record's. An older app may frame a whole sentence in a table of one cell. */
function isListed(element) {
  const table = element.closest("table");
  return !!table && !(table.querySelectorAll("td, th").length === 1 && /\S\s+\S+\s+\S/.test(table.textContent));
}

const sendsAPost = button =>
  button.type === "submit" && button.form?.getAttribute("method")?.toLowerCase() === "post" && !button.closest("nav, header");

function looseLines() {
  const lines = new Set();
  const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && lines.size < MAX_LINES) {
    const parent = walker.currentNode.parentElement;
    const text = walker.currentNode.data.trim();
    if (text && text.length < MAX_MESSAGE && !parent.closest(NOT_A_MESSAGE) && !isListed(parent) && isDrawn(parent)) lines.add(text);
  }
  return [...lines];
}

new MutationObserver(() => {
  changes += 1;
  if (!scanIsDue) nativeSetTimeout(scan, SCAN_MS);
  scanIsDue = true;
}).observe(document, { childList: true, subtree: true, attributes: true, characterData: true });

// A tick or a choice changes no element.
listen("input", () => { changes += 1; });

// The browser's own validation blocks a submit, and tells only the person.
listen("invalid", ({ target }) => {
  invalidField ||= `${(namesOf(target)[0] ?? target.name).trim()}: ${target.validationMessage}`;
});

// An app may keep its data in the browser, and send nothing.
for (const [owner, names] of [[Storage, ["setItem", "removeItem"]], [IDBObjectStore, ["put", "add", "delete"]]]) {
  for (const name of names) {
    const store = owner.prototype[name];
    owner.prototype[name] = function (...values) {
      stores += 1;
      return store.apply(this, values);
    };
  }
}

/** What the page shows, and has shown since this was last called. */
api.signs = () => {
  scan();
  const shown = everything().filter(each => each.matches("[aria-invalid=true], input[type=password]") && isDrawn(each));
  const signs = {
    document: documentId,
    title: document.title,
    url: location.href,
    text: document.body?.innerText ?? "",
    messages: [...seenMessages].map(([text, tone]) => ({ text, tone })),
    lines: looseLines(),
    invalidField,
    markedFields: shown.filter(each => each.ariaInvalid === "true").map(each => (namesOf(each)[0] ?? "a field").trim()),
    asksForPassword: shown.some(each => each.type === "password"),
    offersToPost: [...document.querySelectorAll("button, input")].some(each => sendsAPost(each) && isDrawn(each)),
    // A script may set a field's value, which changes no element and raises no event.
    values: [...document.querySelectorAll(FIELDS)].map(field => field.type === "password" || field.value).join("\n"),
    changes,
    stores,
  };
  seenMessages = new Map();
  invalidField = "";
  return signs;
};
