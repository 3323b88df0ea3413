// Hides the requests that do not match. Without scripts they are all shown, and the browser's own search works.
const PAGE = 25;
const [form, words, flagged, count, more] = ["search", "words", "flagged", "count", "more"].map((id) =>
  document.getElementById(id),
);
const rows = [...document.querySelectorAll(".request")];
let texts, limit;

function show(upTo) {
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (wanted.length) texts ??= rows.map((row) => row.textContent.toLowerCase());
  let found = 0;
  limit = upTo;
  rows.forEach((row, index) => {
    const matches = (!flagged.checked || "flagged" in row.dataset) && wanted.every((w) => texts[index].includes(w));
    row.hidden = !matches || ++found > limit;
  });
  const which = (flagged.checked ? " flagged" : "") + (wanted.length ? ` matching “${words.value.trim()}”` : "");
  count.textContent = `Showing ${Math.min(found, limit).toLocaleString("en")} of ${found.toLocaleString("en")}${which}.`;
  more.hidden = found <= limit;
}

form.hidden = false;
form.addEventListener("input", () => show(PAGE));
more.addEventListener("click", () => show(limit + 4 * PAGE));
show(PAGE);
