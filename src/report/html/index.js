// Sorts, searches and filters the class table. It only moves rows, and never builds markup.
"use strict";
{
  // Drawing is the slow part, so a large class shows this many rows until asked for all.
  const FIRST_ROWS = 500;
  const [table, search, count, picked, more] =
    ["class", "search", "count", "picked", "more"].map((id) => document.getElementById(id));
  const headers = [...table.tHead.rows[0].cells];
  const pickers = document.querySelectorAll("[data-pick]");
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
  const fold = (text) => text.normalize("NFC").toLowerCase();
  const rows = [...table.tBodies[0].rows].map((element) => {
    const values = [...element.cells].map((cell) =>
      "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent);
    const words = [...values.filter((value) => typeof value === "string"), element.dataset.words];
    return { element, values, text: fold(words.join(" ")), keys: element.dataset.keys.split(" ") };
  });
  let pick = null;
  let limit = FIRST_ROWS;

  const draw = () => {
    const words = fold(search.value).split(/\s+/);
    const found = rows.filter((row) =>
      (!pick || row.keys.includes(pick.dataset.pick)) && words.every((word) => row.text.includes(word)));
    const body = document.createElement("tbody");
    for (const row of found.slice(0, limit)) body.append(row.element);
    table.tBodies[0].replaceWith(body);
    count.textContent = found.length < rows.length ? `${found.length} of ${rows.length}` : rows.length;
    more.hidden = found.length <= limit;
    more.textContent = `Show all ${found.length}`;
  };

  const choose = (button) => {
    pick = button === pick ? null : button;
    for (const picker of pickers) picker.setAttribute("aria-pressed", picker === pick);
    picked.hidden = !pick;
    picked.textContent = pick?.dataset.label;
    draw();
    if (pick) document.getElementById("students").scrollIntoView();
  };

  const sortBy = (header, column) => {
    const flipped = { ascending: "descending", descending: "ascending" }[header.getAttribute("aria-sort")];
    const order = flipped ?? header.dataset.first ?? "ascending";
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", order);
    const sign = order === "ascending" ? 1 : -1;
    const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
    rows.sort((a, b) => sign * compare(a.values[column], b.values[column]));
    draw();
  };

  const showAll = () => {
    limit = Infinity;
    draw();
  };

  headers.forEach((header, column) => header.addEventListener("click", () => sortBy(header, column)));
  for (const picker of pickers) picker.addEventListener("click", () => choose(picker));
  picked.addEventListener("click", () => choose(null));
  search.addEventListener("input", draw);
  more.addEventListener("click", showAll);
  addEventListener("beforeprint", showAll);
  // Coming back from a student's page, the browser refills the search box after this script.
  addEventListener("pageshow", draw);
  draw();
}
