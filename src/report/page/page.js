"use strict";

function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  const names = new Intl.Collator(undefined, { numeric: true });
  const isBlank = (cell) => cell.classList.contains("number") && !cell.dataset.value;
  const order = (a, b) =>
    a.dataset.value ? a.dataset.value - b.dataset.value : names.compare(a.textContent, b.textContent);
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const blanksLast = (a, b) => isBlank(a) - isBlank(b) || sign * order(a, b);
      const rows = [...table.tBodies[0].rows];
      table.tBodies[0].append(...rows.sort((a, b) => blanksLast(a.cells[column], b.cells[column])));
      table.parentElement.scrollTop = 0;
    });
  });
}

// "30%" is 0.3. Anything but a number or a percentage gives NaN.
const asNumber = (word) => (word.endsWith("%") ? word.slice(0, -1) / 100 : Number(word));

// "64 × 64" becomes "64x64", and "30 %" becomes "30%".
const normalised = (text) => text.toLowerCase().replace(/(\d)\s*[×x]\s*(?=\d|$)/g, "$1x").replace(/\s+%/g, "%");

// A name matches any part of itself. A number must match whole, so that 16 does not find 160.
function matches(cell, word) {
  const text = normalised(cell.textContent);
  if (!cell.classList.contains("number")) return text.includes(word);
  const equals = (number) => Math.abs(number - asNumber(word)) < 1e-9;
  const sides = text.split("x");
  if (sides.length === 2) return word === text || word === `${sides[0]}x` || sides.map(Number).some(equals);
  // A density that is shown as 33.3% is found by 33.3%, 0.333 and 33.3, and by its exact value.
  return [asNumber(text), parseFloat(text), Number(cell.dataset.value)].some(equals);
}

// A row stays if every word matches one of the cells that name the row. Measurements are not searched.
function makeFilter(box) {
  const [input, counter, table] = ["input", "output", "table"].map((tag) => box.querySelector(tag));
  const filter = () => {
    const words = normalised(input.value).match(/\S+/g) ?? [];
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      const names = [...row.cells].slice(0, Number(table.dataset.nameColumns));
      row.hidden = !words.every((word) => names.some((cell) => matches(cell, word)));
    }
    counter.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
    table.parentElement.scrollTop = 0;
  };
  input.addEventListener("input", filter);
  filter();
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
document.querySelectorAll(".long").forEach(makeFilter);
