// Search: readable snippets, and a result that opens at the word that was sought.

document.addEventListener("DOMContentLoaded", () => {
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const part = (anchor && page.getElementById(anchor.slice(1))) || page.querySelector("article");
    part.querySelectorAll(".headerlink, script, style, .answer, .sliders").forEach((e) => e.remove());
    for (const formula of part.querySelectorAll(".math")) {
      const tex = formula.textContent.trim().slice(2, -2);
      formula.replaceWith(/[\\{^_]/.test(tex) ? "[formula]" : tex);
    }
    // Code and folded answers come last, so that they are quoted only if the text lacks the word.
    part.append(...part.querySelectorAll(".cell, details"));
    return part.textContent;
  };
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("#search-results a");
  const query = document.querySelector("dialog[open] [name=q]")
    ?? document.querySelector("main [name=q]");
  if (link && query) link.search = new URLSearchParams({ highlight: query.value.trim() });
}, true);

{
  let hasMoved = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const event of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    window.addEventListener(event, () => { hasMoved = true; }, { once: true, passive: true });
  }
  window.addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // typeset formulas move all that is below them
    const query = new URLSearchParams(location.search).get("highlight");
    const mark = query && markQuery(query);
    if (hasMoved) return;
    if (location.hash) {
      document.getElementById(location.hash.slice(1))?.scrollIntoView({ behavior: "instant" });
    } else if (mark) {
      for (let fold = mark; (fold = fold.parentElement.closest("details")); ) fold.open = true;
      mark.scrollIntoView({ block: "center", behavior: "instant" });
    }
  });
}

/** Marks the whole query in the page, or else its words. Returns the best place to start reading. */
function markQuery(query) {
  const article = document.querySelector("article"), phrase = query.toLowerCase();
  const marks = () => [...article.querySelectorAll(".highlighted:not(script *, .math *)")];
  _highlightText(article, phrase, "highlighted");
  for (const word of marks().length ? [] : phrase.match(/[\p{L}\d]{3,}/gu) ?? []) {
    _highlightText(article, word, "highlighted");
  }
  const inText = marks().filter((mark) => !mark.closest(".cell, details"));
  return inText.find((mark) => mark.closest("h2, h3, strong")) ?? inText[0] ?? marks()[0];
}
