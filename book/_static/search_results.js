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

// Sphinx keeps the words of the last query in localStorage. A result's link takes them along.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("#search-results a");
  if (link) link.search = new URLSearchParams({ highlight: localStorage.sphinx_highlight_terms });
}, true);

{
  let hasMoved = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const event of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    window.addEventListener(event, () => { hasMoved = true; }, { once: true, passive: true });
  }
  window.addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // typeset formulas move all that is below them
    const article = document.querySelector("article");
    const words = new URLSearchParams(location.search).get("highlight")?.match(/\S+/g) ?? [];
    for (const word of words) _highlightText(article, word.toLowerCase(), "highlighted");
    const marks = [...document.querySelectorAll("article .highlighted:not(script *, .math *)")];
    const mark = marks.find((one) => !one.closest(".cell, details")) ?? marks[0];
    if (hasMoved) return;
    if (location.hash) {
      document.getElementById(location.hash.slice(1))?.scrollIntoView({ behavior: "instant" });
    } else if (mark) {
      for (let fold = mark; (fold = fold.parentElement.closest("details")); ) fold.open = true;
      mark.scrollIntoView({ block: "center", behavior: "instant" });
    }
  });
}
