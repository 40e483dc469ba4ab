// @ts-check
// Sorting, searching and the drill-down of the class report. Each student's page lies, already escaped, in an inert
// script element, and becomes part of the document only when it is opened.
"use strict";

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

const studentRows = element("#students tbody", HTMLTableSectionElement);
const headings = Array.from(element("#students thead tr", HTMLTableRowElement).cells);
const searchBox = element("#search", HTMLInputElement);
const alphabet = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
}

/**
 * The rule of gradebook/search.h.
 * @param {HTMLTableRowElement} row
 * @param {string} word
 */
function holds(row, word) {
  if (/^(AC|WA|TLE|MLE|OLE|RTE|CE|JE)$/.test(word)) return row.querySelector(`.verdict.${word}`) !== null;
  const text = row.dataset.search ?? "";
  return text.includes(word.toLowerCase()) || text.includes(plain(word));
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = Array.from(studentRows.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, points: Number(cell.dataset.points || -1), text: cell.textContent ?? "" };
  });
  keyed.sort((a, b) => direction * (a.points - b.points || alphabet.compare(a.text, b.text)));
  studentRows.replaceChildren(...keyed.map(({ row }) => row));
}

function filterRows() {
  const words = searchBox.value.split(/\s+/);
  const rows = Array.from(studentRows.rows);
  for (const row of rows) row.hidden = !words.every((word) => holds(row, word));
  element("#shown", HTMLElement).textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
searchBox.addEventListener("input", filterRows);
document.addEventListener("click", ({ target }) => {
  const index = target instanceof Element ? target.closest("[data-student]")?.getAttribute("data-student") : null;
  if (!index) return;
  element("#work", HTMLElement).innerHTML = element(`#student-${index}`, HTMLScriptElement).text;
  element("dialog", HTMLDialogElement).showModal();
});
