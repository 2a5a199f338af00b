// Finds the one control that a step means: by its name within its context, then by what was recorded of it.

const ROWS = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const GROUPS = "fieldset, [role=group], [role=radiogroup], [role=region], section";
const OPTION_ROLES = ["option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem", "radio"];
const MAX_CARD_DEPTH = 5;
const WIDENING_WORDS = ["and", "&", "all", "not", "don't", "without", "as"];

const isField = element => FIELD_ROLES.includes(roleOf(element));
const isPressed = element => PRESSED_ROLES.includes(roleOf(element));
const isComposite = element => roleOf(element) === "group" && !!element.querySelector("[role=spinbutton]");

/** By a step's kind, the elements that it could act on. The first test that any pass decides. */
function familiesFor({ kind, role }) {
  const sameRole = element => roleOf(element) === role;
  switch (kind) {
    case "fill": case "paste": return [element => isField(element) || isComposite(element), isBox];
    case "choose": return [isField, element => isComposite(element) || roleOf(element) === "radiogroup", isPressed];
    case "check": return [isBox, element => element.hasAttribute("aria-pressed")];
    case "attach": return [element => roleOf(element) === "file", isPressed];
    case "option": return [element => OPTION_ROLES.includes(roleOf(element)) && element.localName !== "option"];
    case "press": case "copy": return [element => role && sameRole(element), isField, isPressed];
    default: return [element => role && sameRole(element), isPressed, isField];
  }
}

function isBox(element) {
  return BOX_ROLES.includes(roleOf(element));
}

/** Whether the link ends in a count: a number in an element of its own, which its address does not hold. */
function hasBadge(link) {
  const number = /\d+$/.exec(link.textContent.trim())?.[0];
  const isApart = [...link.querySelectorAll("*")].some(part => part.textContent.trim() === number);
  return isApart && !(link.getAttribute("href") ?? "").split(/\D+/).includes(number);
}

/** Lists of elements that bear the label, from the surest match to the least. */
function* named(all, wanted) {
  const { nearby, forRecord } = wanted;
  // The text beside a dressed-up field may be the label of the real one, which the recorder did not see.
  const label = wanted.label || (["fill", "choose"].includes(wanted.kind) ? nearby : "");
  // A count such as "Inbox (3)" changes by itself, but in a record's name it tells one from another.
  const loose = text => (forRecord ? bare(text) : bare(text).replace(/\s?\(\d+\)$/, ""));
  const exact = name => plain(name) === plain(label);
  const near = name => !!loose(label) && loose(name) === loose(label);
  const badged = name => !forRecord && wanted.kind === "click" && bare(name).replace(/ \d+$/, "") === bare(label);
  const families = familiesFor(wanted).map(belongs => all.filter(belongs));
  if (label) {
    for (const family of families) {
      const names = new Map(family.map(element => [element, namesOf(element)]));
      const bearing = matches => family.filter(element => names.get(element).some(matches));
      yield forRecord && bearing(exact).length ? bearing(exact) : bearing(name => exact(name) || near(name));
    }
  }
  // The same count as a badge, "Issues 7". Only a link has one: "Delete 7" may be another button than "Delete".
  if (label) yield all.filter(link => roleOf(link) === "link" && namesOf(link).some(badged) && hasBadge(link));
  if (wanted.kind === "option") yield families[0].filter(option => piecesOf(option).has(plain(label)));
  const beside = bare(nearby || label);
  const unlabelled = families.flat().filter(element => isField(element) || isBox(element) || nearby);
  if (beside) yield [...new Set(unlabelled)].filter(element => bare(besideOf(element)) === beside);
  if (label && ["click", "hover", "option", "expect", "copy", "menu"].includes(wanted.kind)) {
    yield withText(all, text => text.length < 4 * label.length + 500 && (exact(text) || near(text)));
  }
  if (label && wanted.kind === "expect") yield withText(all, text => text.replace(/\s+/g, " ").includes(label));
}

/** Lists of elements that the recorded id, name or selectors give, when no element bears the label. */
function* recorded(all, wanted) {
  const { label, identifier, name, selectors, kind, role } = wanted;
  const families = familiesFor(wanted);
  const takesAny = !["fill", "paste", "choose", "check"].includes(kind);
  const fits = element => takesAny || families.some(belongs => belongs(element));
  const words = text => plain(text.replace(/(?<=[a-z])(?=[A-Z\d])|[-_.]/g, " "));
  if (!(wanted.forRecord && label && !wanted.row)) {
    const byId = all.filter(element => hasId(element, identifier) && fits(element));
    yield byId.filter(element => mayBeRenamed(element, wanted, identifier));
    yield all.filter(each => hasName(each, name) && fits(each) && mayBeRenamed(each, wanted, name));
    // Older skills give a field that has only an id the words of that id as its label.
    if (label) yield all.filter(element => fits(element) && words(element.getAttribute("id") ?? "") === plain(label));
  }
  if (!wanted.forRecord) {
    const isPart = element => selectors.some(each => each.syntax === "text") && element.textContent.includes(label);
    const keepsName = element => !label || !namesOf(element).length || (isPart(element) && !/\d/.test(label));
    const lists = selectors.filter(each => each.syntax !== "text").map(each => select(each).filter(fits));
    yield* [...lists.filter(list => list.length === 1), ...lists].map(list => list.filter(keepsName));
  }
  if (!label && !takesAny && /\d/.test(identifier)) {
    // The id was made up for one visit. The field had no name, so only a field with none can be it.
    yield all.filter(element => families[0](element) && !namesOf(element).length);
  }
  if (!label && !wanted.nearby && (wanted.row || !(identifier || name || selectors.length))) {
    const hasRole = role ? each => roleOf(each) === role : isPressed;
    const family = all.filter(takesAny && (role || wanted.row) && role !== "text" ? hasRole : families[0]);
    if (kind === "choose") yield family.filter(list => list.options && optionsFor(list, wanted.value).length);
    yield family;
  }
}

/** Whether an element with the recorded id or name is the same control under other words. */
function mayBeRenamed(element, { label, kind }, handle) {
  const names = namesOf(element).map(bare);
  if (!label || !names.length) return true;
  if (kind === "expect") return false;
  // An id with a number in it counts fields or rows, and moves to another when one is added.
  if (/\d/.test(handle)) return false;
  if (isField(element)) return true;
  // "Follow" and "Unfollow" are often one element, so a button must keep the words that it had.
  const [old, now] = [bare(label).split(" "), names[0].split(" ")];
  const changed = [...old, ...now].filter(word => !old.includes(word) || !now.includes(word));
  const keepsWords = old.every(word => now.includes(word)) || now.every(word => old.includes(word));
  return keepsWords && !changed.some(word => WIDENING_WORDS.includes(word) || /\d/.test(word));
}

/** The rows and cards round an element that hold none of its rivals of the same name. */
function rowsOf(element, rivals) {
  const outward = [element, ...ancestors(element)];
  const rows = outward.filter(each => each.matches(ROWS));
  const isOwn = row => !rivals.some(rival => rival !== element && holds(row, rival));
  if (rows.length) return [rows[0], ...rows.slice(1, 2).filter(row => isOwn(row) && rows[0].localName !== "tr")];
  return outward.slice(0, MAX_CARD_DEPTH).filter(each => !each.matches("html, body, main") && isOwn(each)
    && !each.querySelector("h1, input[type=search]"));
}

function isInRow(element, rivals, row) {
  const cells = row.split("\t").map(plain).filter(Boolean);
  return rowsOf(element, rivals).some(each => {
    const text = plain(each.textContent).replaceAll(" ", "");
    const mayHold = each.querySelector("input, img, [aria-label]") || cells.every(cell => text.includes(cell.replaceAll(" ", "")));
    if (!mayHold) return false;
    const pieces = piecesOf(each);
    return cells.every(cell => pieces.has(cell));
  });
}

function columnOf(element) {
  const cell = element.closest("td, th, [role=cell], [role=gridcell]");
  const table = cell?.closest("table, [role=grid], [role=table]");
  const headings = table?.querySelector("tr, [role=row]")?.children;
  return headings ? bare(headings[[...cell.parentElement.children].indexOf(cell)]?.innerText) : "";
}

const isUnder = (element, name) => ancestors(element).some(each => headingsOf(each).some(own => bare(own) === bare(name)));

/** Leaves out what is certainly another control: one in another row, dialog or group. */
function inContext(elements, wanted) {
  const { row, dialog, group, column } = wanted;
  let found = row ? elements.filter(element => isInRow(element, elements, row)) : elements;
  if (row && column) found = preferring(found, element => columnOf(element) === bare(column));
  if (dialog) found = found.filter(element => ancestors(element).some(each => each.matches(DIALOGS)));
  if (!group) return found;
  const inGroup = found.filter(element => isUnder(element, group));
  const isElsewhere = element => ancestors(element).some(each => each.matches(GROUPS) && headingsOf(each).length);
  if (inGroup.length || wanted.groupIsRecord) return inGroup;
  return found.filter(element => !isElsewhere(element) || hasId(element, wanted.identifier));
}

function preferring(elements, isBetter) {
  const better = elements.length > 1 ? elements.filter(isBetter) : [];
  return better.length ? better : elements;
}

function narrowed(elements, wanted) {
  const isBehind = element => [element, ...ancestors(element)].some(each => each.inert || each.ariaHidden === "true");
  let found = preferring(elements, element => !isBehind(element));
  if (wanted.dialog) found = preferring(found, element => isUnder(element, wanted.dialog));
  found = preferring(found, element => ancestors(element).some(each => each.matches(":modal, [aria-modal=true]")));
  if (wanted.column) found = preferring(found, element => columnOf(element) === bare(wanted.column));
  if (wanted.nearby) found = preferring(found, element => bare(besideOf(element)) === bare(wanted.nearby));
  // A widget that dresses up a list keeps the real one, and follows it.
  if (wanted.kind === "choose") found = preferring(found, element => element.localName === "select");
  if (wanted.kind === "option") found = preferring(found, element => !shownBefore.has(element));
  const taken = wanted.taken.map(held);
  if (found.some(element => taken.includes(element))) {
    // The same step of an earlier row filled that one, so this row's is the next.
    const last = found.findLastIndex(element => taken.includes(element));
    return last + 1 < found.length ? [found[last + 1]] : [found[last]];
  }
  if (!wanted.forRecord) {
    found = preferring(found, element => hasId(element, wanted.identifier));
    found = preferring(found, element => hasName(element, wanted.name));
    const agreed = new Set(wanted.selectors.map(each => matching(found, each)).filter(list => list.length === 1).flat());
    if (agreed.size === 1) found = [...agreed];
  }
  const forms = wanted.entered.map(id => held(id)?.form).filter(Boolean);
  found = preferring(found, element => isPressed(element) && forms.includes(element.form));
  if (wanted.kind === "expect" || found.every(element => doesTheSame(element, found[0]))) return found.slice(0, 1);
  return found;
}

function matching(elements, selector) {
  const selected = elements.length > 1 ? select(selector) : [];
  return elements.filter(element => selected.some(each => holds(element, each)));
}

/** Two links to one page, or a form's Save at its top and at its foot. */
function doesTheSame(one, other) {
  const same = name => one.getAttribute(name) === other.getAttribute(name);
  if (one.localName === "a") return /^[^#]/.test(one.getAttribute("href") ?? "") && one.protocol !== "javascript:" && same("href") && same("onclick");
  const isSubmit = element => element.type === "submit" && element.form && !element.closest(ROWS);
  return isSubmit(one) && isSubmit(other) && one.form === other.form && ["name", "value", "formaction", "onclick"].every(same);
}

function* candidates(wanted, located) {
  const all = everything();
  if (located.length) yield located;
  yield* named(all, wanted);
  yield* recorded(all, wanted);
  if (wanted.kind === "copy" && wanted.row && wanted.column) {
    yield all.filter(each => /cell$/.test(roleOf(each)) && columnOf(each) === bare(wanted.column));
  }
}

function search(wanted, located = []) {
  let hidden = [];
  let elsewhere = false;
  for (const elements of candidates(wanted, located)) {
    const inPlace = inContext(elements, wanted);
    const shown = inPlace.filter(element => isShown(element) || roleOf(element) === "file");
    // While the control itself is only hidden, a lesser match is another control.
    if (shown.length && !(hidden.length && (isPressed(hidden[0]) || isField(hidden[0])) && !roleOf(shown[0]) && wanted.kind !== "option")) {
      return { found: narrowed(shown, wanted), hidden: [] };
    }
    if (!hidden.length) hidden = narrowed(inPlace, wanted);
    elsewhere ||= elements.length > inPlace.length;
    // The label is here, but in another row or group. The recorded id or selector would give that one.
    if (elsewhere && !hidden.length && wanted.label) break;
  }
  return { found: [], hidden, elsewhere };
}

api.find = (wanted, located) => {
  const { found, hidden, elsewhere } = search(wanted, located);
  if (found.length !== 1) {
    return { count: found.length, hidden: hidden.length === 1 ? hold(hidden[0]) : "", elsewhere: !!elsewhere };
  }
  const [element] = found;
  return { count: 1, control: { ...describe(element), id: hold(element, wanted), row: rowByPosition(element, wanted) } };
};
