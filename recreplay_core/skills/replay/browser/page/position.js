// Tells when nothing but its position says whose row a control is in, as in an export of Chrome's recorder.

const SHORTEST_TELLING_VALUE = 3;
const isTypedIn = element => isField(element) && !isPressed(element);

/** What a row says, without the words of its buttons and fields. */
function dataIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script, style, label, legend")) return "";
  return roleOf(node) === "button" || isField(node) ? "" : ` ${[...childrenOf(node)].map(dataIn).join("")} `;
}

const textOfRow = row => dataIn(row).replace(/\s+/g, " ").trim();

/** The rows or cards beside this one that hold a control like the element. */
function rowsLike(row, element) {
  const name = each => bare(namesOf(each)[0]);
  const isTwin = each => each.localName === element.localName && roleOf(each) === roleOf(element) && name(each) === name(element);
  const isAlike = each => each.localName === row.localName && (row.matches(ROWS) || each.className === row.className);
  return [...(parentOf(row)?.children ?? [])].filter(each => each !== row && isAlike(each) && everything(each).some(isTwin));
}

/** A digit in an id or a selector may count rows as well as name a record. */
function hasSteadyHandle(element, { identifier, selectors }, syntaxes) {
  const isSteady = selector => syntaxes.includes(selector.syntax) && !/\d|first|last/.test(selector.parts.join(" "));
  const picksIt = selector => select(selector).length === 1 && holds(element, select(selector)[0]);
  return (hasId(element, identifier) && !/\d/.test(identifier)) || selectors.some(each => isSteady(each) && picksIt(each));
}

/** The text of the element's row, if the recording does not say that this is the record meant. */
function rowByPosition(element, wanted) {
  const hasHeadings = !!element.closest("table, [role=grid], [role=table]")?.querySelector("thead, th + th, [role=columnheader]");
  if (!wanted.mayCountRows || wanted.taken.length || (isTypedIn(element) && !hasHeadings)) return "";
  const outward = ancestors(element).slice(0, MAX_CARD_DEPTH);
  const listed = outward.find(each => rowsLike(each, element).length && /\p{L}/u.test(textOfRow(each)));
  // With one row left, its button is the only one of that name, and may still be someone else's.
  const isRowButton = roleOf(element) === "button" && !wanted.entered.some(id => held(id)?.form && held(id).form === element.form);
  const alone = isRowButton ? outward.find(each => each.matches("tr, [role=row]") && !everything(each).some(isTypedIn)) : null;
  const row = listed ?? alone;
  if (!row || hasSteadyHandle(element, wanted, listed ? ["css", "aria", "pierce"] : [])) return "";
  const others = rowsLike(row, element).map(each => plain(textOfRow(each)));
  const text = textOfRow(row);
  // A search for a value has named the row that alone holds it.
  const namesRow = value => value.length >= SHORTEST_TELLING_VALUE && plain(text).includes(value) && !others.some(each => each.includes(value));
  return /\p{L}/u.test(text) && !wanted.earlierValues.map(plain).some(namesRow) ? text : "";
}
